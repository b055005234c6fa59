import type { Database } from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import type { TaskState } from '../../static/study/protocol.d.ts';
import { FAILED_CHECK } from '../store/responses.ts';
import type { Answer, Bit, EventRow, PlannedTrial } from '../store/rows.ts';
import type { EventData, EventType } from './events.ts';

export interface Trial extends PlannedTrial {
  participantId: number;
  position: number;
  attempt: number;
  done: Bit;
  answer: Answer | null;
  givenGrade: number | null;
  rating: number | null;
}

const TRIALS = `SELECT participantId, position, phase, block, topic, page, condition, otherCondition, questionnaire,
  expected, attempt, done, answer, givenGrade, rating FROM trials WHERE participantId = ?`;

export function findTrial(db: Database, participantId: number, position: number): Trial | undefined {
  return sql<Trial>(db, `${TRIALS} AND position = ?`).get(participantId, position);
}

/** The first trial that is not done. */
export function currentTrial(db: Database, participantId: number): Trial | undefined {
  return sql<Trial>(db, `${TRIALS} AND NOT done ORDER BY position LIMIT 1`).get(participantId);
}

export function countTrials(db: Database, participantId: number): number {
  const last = sql<{ count: number }>(db, 'SELECT max(position) AS count FROM trials WHERE participantId = ?');
  return last.get(participantId)!.count;
}

export function countFailedChecks(db: Database, participantId: number): number {
  return sql(db, `SELECT 1 FROM trials t WHERE participantId = ? AND ${FAILED_CHECK}`).all(participantId).length;
}

/** The phase of the last step before this one that was not a questionnaire. */
export function phaseBefore(db: Database, { participantId, position }: Trial): Trial['phase'] | undefined {
  const before = sql<Trial>(
    db,
    `${TRIALS} AND position < ? AND phase != 'questionnaire' ORDER BY position DESC LIMIT 1`,
  );
  return before.get(participantId, position)?.phase;
}

function eventsOf(db: Database, { participantId, position }: Trial, type?: EventType): EventRow[] {
  const source = `SELECT type, elapsedMs, data FROM events
    WHERE participantId = ? AND position = ? AND type = coalesce(?, type) ORDER BY id`;
  return sql<EventRow>(db, source).all(participantId, position, type ?? null);
}

/** Where a search task stood at its last event, so that a reload goes on from there. */
export function taskState(db: Database, trial: Trial): TaskState {
  const state = { elapsedMs: 0, hiddenMs: 0, viewedBytes: 0, queryId: '', query: '', pageNumber: 1 };
  let hiddenSince: number | undefined;
  for (const { type, elapsedMs, data } of eventsOf(db, trial)) {
    state.elapsedMs = Math.max(state.elapsedMs, elapsedMs ?? 0);
    if (type === 'visible') state.hiddenMs += state.elapsedMs - (hiddenSince ?? state.elapsedMs);
    // The time between two loads of the page is on neither's clock.
    if (type === 'visible' || type === 'shown') hiddenSince = undefined;
    if (type === 'hidden') hiddenSince = state.elapsedMs;
    if (type === 'query') Object.assign(state, JSON.parse(data) as EventData['query']);
    if (type === 'viewed') state.viewedBytes += Buffer.byteLength(data);
  }
  return { ...state, marked: markedPages(db, trial) };
}

/** The pages that stand marked as relevant in a task, in whichever tab that was done. */
export function markedPages(db: Database, trial: Trial): string[] {
  const marked = new Set<string>();
  for (const { data } of eventsOf(db, trial, 'mark')) {
    const { page, relevant } = JSON.parse(data) as EventData['mark'];
    marked[relevant ? 'add' : 'delete'](page);
  }
  return [...marked];
}
