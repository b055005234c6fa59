import type { Database } from 'better-sqlite3';
import { sql } from '../files/statements.ts';
import { type FilledRow, readBalance } from './design/stored.ts';
import { readParticipants } from './store/responses.ts';
import type { Mode, ParticipantRow, Study } from './store/rows.ts';

export interface Progress {
  /** People, or before the launch the scripts of pilots. */
  mode: Mode;
  participants: ParticipantRow[];
  balance: FilledRow[];
  /** The analysed answers so far, by condition. */
  answers: Map<string, number>;
}

export function readProgress(db: Database, study: Study): Progress {
  const mode = study.launchedAt ? 'person' : 'pilot';
  const answers = sql<{ condition: string; count: number }>(
    db,
    `SELECT t.condition, count(*) AS count FROM participants p JOIN trials t ON t.participantId = p.id
     WHERE p.study = ? AND p.mode = ? AND p.status = 'completed' AND t.phase IN ('summary', 'task') GROUP BY 1`,
  ).all(study.name, mode);
  return {
    mode,
    participants: readParticipants(db, study, { pilot: mode === 'pilot' }),
    balance: readBalance(db, study, mode),
    answers: new Map(answers.map(({ condition, count }) => [condition, count])),
  };
}

/** How many of a study's people, or of its scripts, have completed it. */
export function countCompleted(db: Database, { name }: Study, mode: Mode): number {
  return sql(db, `SELECT 1 FROM participants WHERE study = ? AND mode = ? AND status = 'completed'`).all(name, mode)
    .length;
}
