import { rmSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { InputError } from '../files/input-error.ts';
import { sql } from '../files/statements.ts';
import { indexesFolder } from './search-index.ts';
import { dropUnusedBlobs, getStudy } from './store/material.ts';
import { emptyLog } from './store/open.ts';
import { readParticipants } from './store/responses.ts';

/** What a study holds that no command can make again. */
export interface Losses {
  people: number;
  outlines: number;
  frozenPages: number;
}

/** What deleting a study would erase. It refuses one that people can enter or are in. */
export function lossesOf(db: Database, name: string): Losses {
  const study = getStudy(db, name);
  if (study.state === 'launched')
    throw new InputError(`"${name}" is open. Close it first, with \`skimtree study close\`.`);
  const people = readParticipants(db, study);
  const active = people.filter(({ status }) => status === 'active').map(({ pseudonym }) => pseudonym);
  if (active.length > 0) {
    throw new InputError(
      `"${name}" has sessions under way: ${active.join(', ')}. Let them end, or set them aside on the researcher's page.`,
    );
  }
  const count = (rows: string): number =>
    sql<{ count: number }>(db, `SELECT count(*) AS count FROM ${rows}`).get(name)!.count;
  return {
    people: people.filter(({ status }) => status !== 'withdrawn').length,
    outlines: count('labels WHERE study = ?'),
    frozenPages: count('pages WHERE study = ? AND hash NOT NULL'),
  };
}

/** Erases a study whole. Frozen pages that another study shares stay. */
export function deleteStudy(db: Database, name: string, dataFolder: string): void {
  db.transaction(() => {
    lossesOf(db, name);
    sql(db, 'DELETE FROM studies WHERE name = ?').run(name);
    dropUnusedBlobs(db);
  }).immediate();
  emptyLog(db);
  rmSync(indexesFolder(dataFolder, name), { recursive: true, force: true });
}

/** Erases a study's scripted participants and previews, and gives their number. */
export function deleteRehearsals(db: Database, name: string): number {
  return sql(db, `DELETE FROM participants WHERE study = ? AND mode != 'person'`).run(getStudy(db, name).name).changes;
}
