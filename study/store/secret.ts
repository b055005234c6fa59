import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import { Signer } from '../../files/signing.ts';
import type { Study } from './rows.ts';

/** Replaces the researcher's secret, which ends every sign-in and preview link made from the old one. */
export function renewSecret(db: Database): void {
  sql(db, `DELETE FROM secrets WHERE name = 'researcher'`).run();
}

/** A secret is made when it is first needed. */
function secret(db: Database, name: string): string {
  const stored = sql<{ value: string }>(db, 'SELECT value FROM secrets WHERE name = ?').get(name);
  if (stored) return stored.value;
  sql(db, 'INSERT OR IGNORE INTO secrets VALUES (?, ?)').run(name, randomBytes(24).toString('base64url'));
  return secret(db, name);
}

export function researcherSecret(db: Database): string {
  return secret(db, 'researcher');
}

/** Recognises an ID that comes again, without holding it. */
export function scrambledId(db: Database, study: string, id: string): string {
  return new Signer(secret(db, 'ids')).sign(study, id);
}

/** Shows that a person's own results listed an address, so that the server fetches no other for them. */
export function listingToken(db: Database, participantId: number, url: string): string {
  return new Signer(secret(db, 'listings')).sign(String(participantId), url);
}

/** A token that is good for one purpose and does not give the secret away. */
export function tokenFor(db: Database, purpose: 'cookie' | 'csrf' | `preview ${string}`): string {
  return new Signer(researcherSecret(db)).sign(purpose, '');
}

/** The link for participants. For Prolific it has the placeholders that Prolific fills in. */
export function participantLink(origin: string, { name, definition }: Study): string {
  if (!definition.prolific) return `${origin}/study/${name}`;
  const { participant, study, session } = definition.prolific.parameters;
  const query = `${participant}={{%PROLIFIC_PID%}}&${study}={{%STUDY_ID%}}&${session}={{%SESSION_ID%}}`;
  return `${origin}/study/${name}?${query}`;
}

/** Opens one study, also a draft, and nothing else: it can be given to a colleague. */
export function previewLink(origin: string, db: Database, { name }: Study): string {
  return `${origin}/study/${name}?preview=${tokenFor(db, `preview ${name}`)}`;
}

export function researcherLink(origin: string, db: Database): string {
  return `${origin}/researcher?secret=${researcherSecret(db)}`;
}
