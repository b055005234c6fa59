import { join } from 'node:path';
import { type Database, openDatabase } from '../../files/database.ts';
import { MIGRATIONS } from './migrations.ts';

export function studiesFile(dataFolder: string): string {
  return join(dataFolder, 'studies.sqlite');
}

/** The database of all studies in a data folder. It is made if it is missing. */
export function openStudies(dataFolder: string): Database {
  const db = openDatabase(studiesFile(dataFolder), MIGRATIONS);
  db.pragma('foreign_keys = ON');
  // A withdrawn person's answers must not linger in the file's free pages.
  db.pragma('secure_delete = ON');
  return db;
}

/** Until this is done, erased rows are still in the log beside the database. */
export function emptyLog(db: Database): void {
  db.pragma('wal_checkpoint(TRUNCATE)');
}
