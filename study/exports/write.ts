import { existsSync, realpathSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { InputError } from '../../files/input-error.ts';
import { type Content, writeWhole } from '../../files/whole-files.ts';
import { readInputFiles } from '../freezing/draft.ts';
import { listStudies } from '../store/material.ts';

/** What each file that must not be replaced is, by its real path. */
function sourcesOf(db: Database): Map<string, string> {
  const sources = [
    ...['', '-wal', '-shm'].map((suffix) => [db.name + suffix, 'the database of the studies']),
    ...listStudies(db).flatMap(({ name }) =>
      readInputFiles(db, name).map(({ path }) => [path, `a file that the study "${name}" was made from`]),
    ),
  ];
  return new Map(sources.filter(([path]) => existsSync(path)).map(([path, what]) => [realpathSync(path), what]));
}

/** Writes an export or a report, but never over what it came from: an export has a `topics.csv` too. */
export function writeOutput(db: Database, files: Iterable<[string, Content]>): Promise<void> {
  const sources = sourcesOf(db);
  function* checked(): Generator<[string, Content]> {
    for (const [path, content] of files) {
      const what = existsSync(path) && sources.get(realpathSync(path));
      if (what) throw new InputError(`${path} is ${what}. Give --out another place.`);
      yield [path, content];
    }
  }
  return writeWhole(checked());
}
