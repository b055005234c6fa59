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

/** Runs a write in a transaction, and gives its result only once that is on the disk. */
export type Commit = <T>(write: () => T) => Promise<T>;

interface Waiting {
  write: () => unknown;
  resolve: (result: never) => void;
  reject: (error: unknown) => void;
}

/** Writes that arrive together share one commit, and so one wait for the disk. One that fails is undone alone. */
export function groupCommit(db: Database): Commit {
  let waiting: Waiting[] = [];
  const alone = db.transaction((write: () => unknown) => write());
  const together = db.transaction((group: Waiting[]) =>
    group.map(({ write, resolve, reject }) => {
      try {
        const result = alone(write);
        return () => resolve(result as never);
      } catch (error) {
        // After some faults, such as a full disk, SQLite has already undone the others too.
        if (!db.inTransaction) throw error;
        return () => reject(error);
      }
    }),
  );

  function flush(): void {
    const group = waiting;
    waiting = [];
    try {
      for (const settle of together.immediate(group)) settle();
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
  }

  return (write) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ write, resolve, reject }) === 1) setImmediate(flush);
    });
}
