import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { seededRandom } from '../../analysis/numbers.ts';
import { insert, sql } from '../../files/database.ts';
import { HttpError } from '../../files/input-error.ts';
import { sayerOf } from '../definition/wording.ts';
import { designOf, emptiestRow, readBalance, readHolders } from '../design/stored.ts';
import { MAX_ACTIVE_SESSIONS } from '../limits.ts';
import { sum } from '../statistics/descriptive.ts';
import { summariserFault, summariserInUse } from '../store/material.ts';
import { STATUS } from '../store/responses.ts';
import type { Bit, Mode, PlannedTrial, Status, Study } from '../store/rows.ts';
import { isSpent, newWithdrawalCode, nextExpiry, spellCode } from './leaving.ts';

/**
 * A session has two addresses. Its own is given only to the browser that consented, and shows the withdrawal code. The
 * guest's lets a person from Prolific go on in another browser, and shows no code.
 */
export interface Participant {
  id: number;
  study: string;
  pseudonym: string;
  mode: Mode;
  /** The secret in the address by which the session was found. */
  token: string;
  /** Null for a guest. */
  withdrawalCode: string | null;
  externalId: string | null;
  externalSession: string | null;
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

const PARTICIPANTS = `SELECT id, study, pseudonym, mode, token, withdrawalCode, externalId, externalSession,
  ${STATUS} AS status, briefed, quizTries, eventCount FROM participants p WHERE study = ?`;

const PSEUDONYM_PREFIXES: Record<Mode, string> = { person: 'P', pilot: 'pilot', preview: 'preview' };

export const TOKEN_PATTERN = /^[\w-]{24}$/;

export function newToken(): string {
  return randomBytes(18).toString('base64url');
}

export function findParticipant(db: Database, study: string, token: string): Participant | undefined {
  const own = sql<Participant>(db, `${PARTICIPANTS} AND token = ?`).get(study, token);
  if (own) return own;
  const guest = sql<Participant>(db, `${PARTICIPANTS} AND guestToken = ?`).get(study, token);
  return guest && { ...guest, token, withdrawalCode: null };
}

export function findByCode(db: Database, study: string, code: string): Participant | undefined {
  return sql<Participant>(db, `${PARTICIPANTS} AND withdrawalCode = ?`).get(study, spellCode(code));
}

export function asGuest(db: Database, participant: Participant): Participant {
  const update = sql<{ token: string }>(
    db,
    'UPDATE participants SET guestToken = coalesce(guestToken, ?) WHERE id = ? RETURNING guestToken AS token',
  );
  return { ...participant, token: update.get(newToken(), participant.id)!.token, withdrawalCode: null };
}

/** When the next person takes over a browser, the last one's session moves away from the address in its history. */
export function handOver(db: Database, { token }: Participant): void {
  sql(db, 'UPDATE participants SET formerToken = token, token = ? WHERE token = ?').run(newToken(), token);
}

/** The session that has moved away from this address. Nothing of it may be shown there. */
export function findHandedOver(db: Database, study: string, token: string): Participant | undefined {
  return sql<Participant>(db, `${PARTICIPANTS} AND formerToken = ?`).get(study, token);
}

/** Notes that a person is being shown summaries of this version, which may be their second. */
export function noteSummariser(db: Database, study: Study, { id }: Participant): void {
  sql(
    db,
    `UPDATE participants SET summariser = summariser || ' ' || @version
     WHERE id = @id AND NOT instr(' ' || summariser || ' ', ' ' || @version || ' ')`,
  ).run({ id, version: summariserInUse(study) });
}

export function findRecruit(db: Database, study: string, mode: Mode, externalId: string): Participant | undefined {
  return sql<Participant>(db, `${PARTICIPANTS} AND mode = ? AND externalId = ?`).get(study, mode, externalId);
}

interface Place {
  pseudonym: string;
  designRow: number;
  seed: number;
  plan: PlannedTrial[];
}

/** What the next to start would get. If nobody may start, it refuses in the participant's words. */
export function vacantPlace(db: Database, study: Study, { mode, externalId }: Omit<Arrival, 'token'>): Place {
  const { state, definition } = study;
  const refusal = (status: number, phrase: string): Error => new HttpError(status, sayerOf(definition)(phrase));
  if (state === 'freezing' || (mode === 'person' && state === 'draft')) throw refusal(404, 'notOpen');
  if (mode === 'person' && state === 'closed') throw refusal(403, 'closed');
  if (summariserFault(study)) throw refusal(503, 'paused');
  if (mode === 'person' && definition.prolific) {
    if (!externalId) throw refusal(400, 'badLink');
    if (isSpent(db, study, externalId)) throw refusal(403, 'spent');
  }
  const balance = readBalance(db, study, mode);
  const active = sum(balance.map((row) => row.active));
  if (active >= MAX_ACTIVE_SESSIONS) throw refusal(503, 'busy');
  const limit = (mode === 'person' && definition.participants.limit) || Infinity;
  if (active + sum(balance.map((row) => row.completed)) >= limit) throw refusal(403, 'full');

  const counted = sql<{ earlier: number }>(
    db,
    'SELECT count(*) AS earlier FROM participants WHERE study = ? AND mode = ?',
  );
  const pseudonym = PSEUDONYM_PREFIXES[mode] + String(counted.get(study.name, mode)!.earlier + 1).padStart(3, '0');
  const random = seededRandom(`${definition.seed} ${pseudonym}`);
  const seed = Math.floor(random() * 2 ** 31);
  const designRow = emptiestRow(balance, random);
  const plan = designOf(db, study).plan(designRow, seed, readHolders(db, study, mode));
  if (plan.length === 0) throw refusal(403, 'full');
  return { pseudonym, designRow, seed, plan };
}

/** Starts a session for someone who has consented. Call it in a transaction. */
export function admit(db: Database, study: Study, arrival: Arrival): Participant {
  const { plan, ...place } = vacantPlace(db, study, arrival);
  const participantId = insert(db, 'participants', {
    study: study.name,
    ...place,
    groupName: designOf(db, study).rows[place.designRow].group,
    mode: arrival.mode,
    token: arrival.token,
    withdrawalCode: newWithdrawalCode(),
    externalId: arrival.externalId ?? null,
    externalStudy: arrival.externalStudy ?? null,
    externalSession: arrival.externalSession ?? null,
    consentVersion: study.definition.consent.version,
    summariser: summariserInUse(study),
    status: 'active',
    startedAt: new Date().toISOString(),
    expiresAt: nextExpiry(study),
  });
  for (const [index, trial] of plan.entries()) insert(db, 'trials', { participantId, position: index + 1, ...trial });
  return findParticipant(db, study.name, arrival.token)!;
}
