import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import { Signer } from '../../files/signing.ts';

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
