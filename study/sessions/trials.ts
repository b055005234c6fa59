import type { Database } from 'better-sqlite3';
import { sql } from '../../files/database.ts';
import { FAILED_CHECK } from '../store/responses.ts';
import type { Answer, Bit, PlannedTrial } from '../store/rows.ts';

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
