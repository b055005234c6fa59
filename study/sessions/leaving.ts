import { randomInt } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { HttpError } from '../../files/input-error.ts';
import { sql } from '../../files/statements.ts';
import { emptyLog } from '../store/open.ts';

/** Crockford's alphabet, which has no letter that looks like a digit. */
const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LENGTH = 12;

/** A withdrawal code as it is stored and shown, however it was typed. */
function spellCode(typed: string): string {
  const characters = typed
    .toUpperCase()
    .replaceAll(/[^\dA-Z]/g, '')
    .replaceAll('O', '0')
    .replaceAll(/[IL]/g, '1');
  return characters.replaceAll(/(.{4})(?=.)/g, '$1-');
}

export function newWithdrawalCode(): string {
  return spellCode(Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join(''));
}

/**
 * Leaves people out of the analysis and frees their rows, as for a submission that was returned or rejected. Each is
 * named by a pseudonym or an outside id. Their answers stay. If a name is unknown, nothing changes.
 */
export function setAside(db: Database, study: string, names: string[], reason: string): void {
  const named = `study = @study AND mode = 'person' AND @name IN (pseudonym, externalId)`;
  db.transaction(() => {
    for (const name of names) {
      if (!sql(db, `SELECT 1 FROM participants WHERE ${named}`).get({ study, name })) {
        throw new HttpError(400, `No participant is called "${name}", so nobody was set aside.`);
      }
      sql(
        db,
        `UPDATE participants SET status = iif(status = 'active', 'timed-out', 'excluded'), reason = @reason
         WHERE ${named} AND status IN ('active', 'completed')`,
      ).run({ study, name, reason });
    }
  }).immediate();
}

/** Erases what a person gave, and leaves a row that says only that somebody withdrew. False for an unknown code. */
export function withdraw(db: Database, study: string, code: string): boolean {
  const erase = db.transaction(() => {
    const participant = sql<{ id: number }>(
      db,
      'SELECT id FROM participants WHERE study = ? AND withdrawalCode = ?',
    ).get(study, spellCode(code));
    if (!participant) return false;
    sql(db, 'DELETE FROM events WHERE participantId = ?').run(participant.id);
    sql(db, 'DELETE FROM trials WHERE participantId = ?').run(participant.id);
    sql(
      db,
      `UPDATE participants SET status = 'withdrawn', reason = NULL, externalId = NULL, externalStudy = NULL,
         externalSession = NULL, quizTries = 0, eventCount = 0, startedAt = '', expiresAt = '', finishedAt = NULL
       WHERE id = ?`,
    ).run(participant.id);
    return true;
  });
  const found = erase.immediate();
  if (found) emptyLog(db);
  return found;
}
