import type { Database } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { type Random, shuffled } from '../../analysis/numbers.ts';
import { sql } from '../../files/database.ts';
import { groupBy, sum } from '../statistics/descriptive.ts';
import { readItems, readTopics } from '../store/material.ts';
import { readParticipants, STATUS } from '../store/responses.ts';
import type { Mode, ParticipantRow, Study } from '../store/rows.ts';
import { type Design, type DesignRow, type Holders, makeDesign, pairKey } from './design.ts';

// The hash covers everything that a design is made from.
const designs = new LRUCache<string, Design>({ max: 20 });

/** The design of a study that is frozen. */
export function designOf(db: Database, { name, hash, definition }: Study): Design {
  const design = designs.get(hash!) ?? makeDesign(definition, readTopics(db, name), readItems(db, name));
  designs.set(hash!, design);
  return design;
}

export interface FilledRow extends DesignRow {
  completed: number;
  active: number;
}

/** How many people hold each row of the design. All others have freed theirs. */
export function readBalance(db: Database, study: Study, mode: Mode): FilledRow[] {
  const rows = designOf(db, study).rows.map((row) => ({ ...row, completed: 0, active: 0 }));
  const counts = sql<{ designRow: number; completed: number; active: number }>(
    db,
    `SELECT designRow, total(${STATUS} = 'completed') AS completed, total(${STATUS} = 'active') AS active
     FROM participants p WHERE study = ? AND mode = ? GROUP BY designRow`,
  ).all(study.name, mode);
  for (const { designRow, ...count } of counts) Object.assign(rows[designRow], count);
  return rows;
}

/** The emptiest row of the emptiest group. Chance decides between groups, so that nobody can foresee their own. */
export function emptiestRow(balance: FilledRow[], random: Random): number {
  const held = ({ completed, active }: FilledRow): number => completed + active;
  const groups = shuffled(groupBy(balance, ({ group }) => group ?? '').values(), random);
  const [emptiest] = groups.sort((a, b) => sum(a.map(held)) - sum(b.map(held)));
  return balance.indexOf(emptiest.sort((a, b) => held(a) - held(b))[0]);
}

/** In an assessment, how many people have each pair, done or still to do. Those who dropped out have given theirs back. */
export function readHolders(db: Database, study: Study, mode: Mode): Holders | undefined {
  if (study.definition.kind !== 'assessment' || mode === 'preview') return undefined;
  const counts = sql<{ topic: string; page: string; count: number }>(
    db,
    `SELECT t.topic, t.page, count(*) AS count FROM participants p JOIN trials t ON t.participantId = p.id
     WHERE p.study = ? AND p.mode = ? AND ${STATUS} IN ('active', 'completed') AND t.phase = 'page' GROUP BY 1, 2`,
  ).all(study.name, mode);
  return new Map(counts.map((row) => [pairKey(row), row.count]));
}

export interface StudyProgress {
  /** People, or before the launch the scripts of pilots. */
  mode: Mode;
  participants: ParticipantRow[];
  balance: FilledRow[];
  /** The analysed answers so far, by condition. */
  answers: Map<string, number>;
  /** In an assessment, the pairs that have been dealt to as many people as they need. */
  dealt?: number;
}

export function readProgress(db: Database, study: Study): StudyProgress {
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
