import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { seededRandom } from '../../analysis/numbers.ts';
import { HttpError } from '../../files/input-error.ts';
import { insert, sql } from '../../files/statements.ts';
import { designOf, readBalance } from '../design/stored.ts';
import { MAX_ACTIVE_SESSIONS } from '../limits.ts';
import { sum } from '../statistics/descriptive.ts';
import { STATUS } from '../store/responses.ts';
import type { Bit, Mode, Status, Study } from '../store/rows.ts';
import { PAUSED, summariserFault } from '../summariser.ts';
import { newWithdrawalCode } from './leaving.ts';

export interface Participant {
  id: number;
  study: string;
  mode: Mode;
  /** The secret in the address of their session. */
  token: string;
  withdrawalCode: string;
  externalId: string | null;
  status: Status;
  reason: string | null;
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

const PARTICIPANTS = `SELECT id, study, mode, token, withdrawalCode, externalId, ${STATUS} AS status, reason,
  briefed, quizTries, eventCount FROM participants p WHERE study = ?`;

const PSEUDONYM_PREFIXES: Record<Mode, string> = { person: 'P', pilot: 'pilot', preview: 'preview' };

export const TOKEN_PATTERN = /^[\w-]{24}$/;

export function newToken(): string {
  return randomBytes(18).toString('base64url');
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
  const participantId = insert(db, 'participants', {
    study: study.name,
    pseudonym,
    mode,
    token,
    withdrawalCode: newWithdrawalCode(),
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
