import { createHash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Study } from './rows.ts';

// The columns are named, so that a column added later leaves the hashes of older studies as they are.
const MATERIAL = [
  'SELECT id, query, description, narrative, practice FROM topics WHERE study = ? ORDER BY position',
  'SELECT topic, page, grade FROM qrels WHERE study = ? ORDER BY topic, page',
  'SELECT id, url, title, hash, viewHash FROM pages WHERE study = ? AND error IS NULL ORDER BY id',
  'SELECT topic, page, rank FROM items WHERE study = ? ORDER BY topic, page',
  'SELECT topic, page, condition, content FROM summaries WHERE study = ? ORDER BY topic, page, condition',
];

/** One hash of the definition and of all that participants can be shown. */
export function materialHash(db: Database, study: Pick<Study, 'name' | 'definition' | 'summariser'>): string {
  const hash = createHash('sha256').update(JSON.stringify(study.definition));
  // A search study's summaries are made as people search, so the summariser is part of its material.
  if (study.definition.kind === 'search') hash.update(study.summariser);
  for (const source of MATERIAL) {
    for (const row of db.prepare(source).raw().iterate(study.name)) hash.update(JSON.stringify(row));
  }
  return hash.digest('hex');
}
