import { randomBytes, randomInt } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { seededRandom } from '../../../analysis/learning/random.ts';
import { HttpError } from '../../http-error.ts';
import { designOf, readBalance } from '../design/stored.ts';
import { MAX_ACTIVE_SESSIONS } from '../limits.ts';
import { sum } from '../statistics/descriptive.ts';
import { STATUS } from '../store/responses.ts';
import type { Bit, Mode, Status, Study } from '../store/rows.ts';
import { insert, sql } from '../store/statements.ts';
import { PAUSED, summariserFault } from '../summariser.ts';

export interface Participant {
  id: number;
  study: string;
  mode: Mode;
  /** The secret in the address of their session. */
  token: string;
  withdrawalCode: string;
  externalId: string | null;
  status: Status;
  briefed: Bit;
  quizTries: number;
  eventCount: number;
}

/** Who comes to the door. The token is made with the consent page, so that sending that page twice starts once. */
export interface Arrival {
  mode: Mode;
  token: string;
  externalId?: string;
  externalStudy?: string;
  externalSession?: string;
}

const PARTICIPANTS = `SELECT id, study, mode, token, withdrawalCode, externalId, ${STATUS} AS status, briefed, quizTries,
  eventCount FROM participants p WHERE study = ?`;

const PSEUDONYM_PREFIXES: Record<Mode, string> = { person: 'P', pilot: 'pilot', preview: 'preview' };

/** Crockford's alphabet, which has no letter that looks like a digit. */
const CODE_ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const CODE_LENGTH = 12;

export const TOKEN_PATTERN = /^[\w-]{24}$/;

export function newToken(): string {
  return randomBytes(18).toString('base64url');
}

/** A withdrawal code as it is stored and shown, however it was typed. */
function spellCode(typed: string): string {
  const characters = typed
    .toUpperCase()
    .replaceAll(/[^\dA-Z]/g, '')
    .replaceAll('O', '0')
    .replaceAll(/[IL]/g, '1');
  return characters.replaceAll(/(.{4})(?=.)/g, '$1-');
}

export function findParticipant(db: Database, study: string, token: string): Participant | undefined {
  return sql<Participant>(db, `${PARTICIPANTS} AND token = ?`).get(study, token);
}

export function findRecruit(db: Database, study: string, mode: Mode, externalId: string): Participant | undefined {
  return sql<Participant>(db, `${PARTICIPANTS} AND mode = ? AND externalId = ?`).get(study, mode, externalId);
}

/** When a session ends if nothing more is heard of it. */
export function nextExpiry({ definition }: Study): string {
  return new Date(Date.now() + definition.participants.timeoutMinutes * 60_000).toISOString();
}

/** The row of the design for the next to start: the one that the fewest hold. Refuses if nobody may start. */
export function vacantRow(db: Database, study: Study, mode: Mode): number {
  if (study.state === 'freezing' || (mode === 'person' && study.state === 'draft')) {
    throw new HttpError(404, 'This study is not open yet.');
  }
  if (mode === 'person' && study.state === 'closed')
    throw new HttpError(403, 'This study is closed to new participants.');
  if (summariserFault(study)) throw new HttpError(503, PAUSED);
  const balance = readBalance(db, study, mode);
  if (sum(balance.map(({ active }) => active)) >= MAX_ACTIVE_SESSIONS) {
    throw new HttpError(503, 'Too many people are taking part just now. Please try again later.');
  }
  const held = balance.map(({ completed, active }) => completed + active);
  const limit = study.definition.participants.limit ?? Infinity;
  if (mode === 'person' && sum(held) >= limit) {
    throw new HttpError(403, 'This study has all the participants that it needs. Thank you for your interest.');
  }
  return held.indexOf(Math.min(...held));
}

/** Starts a session for someone who has consented, or finds the one that they have. Call it in a transaction. */
export function admit(db: Database, study: Study, arrival: Arrival): Participant {
  const { mode, token, externalId } = arrival;
  const known = externalId ? findRecruit(db, study.name, mode, externalId) : undefined;
  const returning = known ?? findParticipant(db, study.name, token);
  if (returning) return returning;

  const designRow = vacantRow(db, study, mode);
  const { earlier } = sql<{ earlier: number }>(
    db,
    'SELECT count(*) AS earlier FROM participants WHERE study = ? AND mode = ?',
  ).get(study.name, mode)!;
  const pseudonym = PSEUDONYM_PREFIXES[mode] + String(earlier + 1).padStart(3, '0');
  const seed = Math.floor(seededRandom(`${study.definition.seed} ${pseudonym}`)() * 2 ** 31);
  const code = Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]);
  const participantId = insert(db, 'participants', {
    study: study.name,
    pseudonym,
    mode,
    token,
    withdrawalCode: spellCode(code.join('')),
    externalId: externalId ?? null,
    externalStudy: arrival.externalStudy ?? null,
    externalSession: arrival.externalSession ?? null,
    consentVersion: study.definition.consent.version,
    designRow,
    seed,
    status: 'active',
    startedAt: new Date().toISOString(),
    expiresAt: nextExpiry(study),
  });
  for (const [index, trial] of designOf(db, study).plan(designRow, seed).entries()) {
    insert(db, 'trials', { participantId, position: index + 1, ...trial });
  }
  return findParticipant(db, study.name, token)!;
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
    const participant = sql<Participant>(db, `${PARTICIPANTS} AND withdrawalCode = ?`).get(study, spellCode(code));
    if (!participant) return false;
    sql(db, 'DELETE FROM events WHERE participantId = ?').run(participant.id);
    sql(db, 'DELETE FROM trials WHERE participantId = ?').run(participant.id);
    sql(
      db,
      `UPDATE participants SET status = 'withdrawn', reason = NULL, externalId = NULL, externalStudy = NULL,
         externalSession = NULL, quizTries = 0, eventCount = 0, finishedAt = NULL WHERE id = ?`,
    ).run(participant.id);
    return true;
  });
  const found = erase.immediate();
  // Until a checkpoint, the erased rows are still in the log beside the database.
  if (found) db.pragma('wal_checkpoint(TRUNCATE)');
  return found;
}
