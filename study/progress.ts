import type { Database } from 'better-sqlite3';
import { sql } from '../files/database.ts';
import { type FilledRow, readBalance, readHolders } from './design/stored.ts';
import { readParticipants, STATUS } from './store/responses.ts';
import type { Mode, ParticipantRow, Study } from './store/rows.ts';

export interface Progress {
  /** People, or before the launch the scripts of pilots. */
  mode: Mode;
  participants: ParticipantRow[];
  balance: FilledRow[];
  /** The analysed answers so far, by condition. */
  answers: Map<string, number>;
  /** In an assessment, the pairs that have been dealt to as many people as they need. */
  dealt?: number;
}

export function readProgress(db: Database, study: Study): Progress {
  const mode = study.launchedAt ? 'person' : 'pilot';
  const answers = sql<{ condition: string; count: number }>(
    db,
    `SELECT t.condition, count(*) AS count FROM participants p JOIN trials t ON t.participantId = p.id
     WHERE p.study = ? AND p.mode = ? AND ${STATUS} = 'completed' AND t.phase IN ('summary', 'task', 'pair') GROUP BY 1`,
  ).all(study.name, mode);
  const holders = readHolders(db, study, mode);
  return {
    mode,
    participants: readParticipants(db, study, { pilot: mode === 'pilot' }),
    balance: readBalance(db, study, mode),
    dealt: holders && [...holders.values()].filter((count) => count >= (study.definition.assessors ?? 1)).length,
    answers: new Map(answers.map(({ condition, count }) => [condition, count])),
  };
}

/** How many of a study's people, or of its scripts, have completed it. */
export function countCompleted(db: Database, { name }: Study, mode: Mode): number {
  return sql(db, `SELECT 1 FROM participants p WHERE study = ? AND mode = ? AND ${STATUS} = 'completed'`).all(
    name,
    mode,
  ).length;
}
