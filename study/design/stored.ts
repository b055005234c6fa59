import type { Database } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { sql } from '../../files/statements.ts';
import { readItems, readTopics } from '../store/material.ts';
import { STATUS } from '../store/responses.ts';
import type { Mode, Study } from '../store/rows.ts';
import { type Design, type DesignRow, makeDesign } from './design.ts';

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
    `SELECT designRow, total(p.status = 'completed') AS completed, total(${STATUS} = 'active') AS active
     FROM participants p WHERE study = ? AND mode = ? GROUP BY designRow`,
  ).all(study.name, mode);
  for (const { designRow, ...count } of counts) Object.assign(rows[designRow], count);
  return rows;
}
