import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { Signer } from '../../files/signing.ts';
import { sql } from '../../files/statements.ts';

/** Replaces the researcher's secret, which ends every sign-in and preview link made from the old one. */
export function renewSecret(db: Database): void {
  sql(db, `DELETE FROM secrets WHERE name = 'researcher'`).run();
}

/** The secret of the researcher's pages, made when it is first needed. */
export function researcherSecret(db: Database): string {
  const stored = sql<{ value: string }>(db, `SELECT value FROM secrets WHERE name = 'researcher'`).get();
  if (stored) return stored.value;
  sql(db, `INSERT OR IGNORE INTO secrets VALUES ('researcher', ?)`).run(randomBytes(24).toString('base64url'));
  return researcherSecret(db);
}

/** A token that is good for one purpose and does not give the secret away. */
export function tokenFor(db: Database, purpose: 'cookie' | 'csrf' | `preview ${string}`): string {
  return new Signer(researcherSecret(db)).sign(purpose, '');
}
