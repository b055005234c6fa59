import { existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { explainFault, makePrivateFolder, StorageError, withFaultsExplained } from './faults.ts';
import { BUSY_WAIT_MS } from './limits.ts';

export type Database = Sqlite.Database;

/** SQL, or a function, that takes a file from one version to the next. Released steps never change: add new ones. */
export type Migration = string | ((database: Database) => void);

/**
 * Opens a SQLite file, making it and its folder if need be, and brings it to the version `migrations.length`.
 * A commit is on the disk when it returns, and readers in other processes never wait for a writer.
 */
export function openDatabase(file: string, migrations: readonly Migration[], pageBytes = 4096): Database {
  makePrivateFolder(dirname(file));
  // SQLite would let everyone read a new file. Its journals take this file's mode. A file that is there is not touched,
  // since closing any descriptor of it would drop this process's locks.
  if (!existsSync(file)) withFaultsExplained(file, () => writeFileSync(file, '', { flag: 'a', mode: 0o600 }));
  const database = withFaultsExplained(file, () => new Sqlite(file, { timeout: BUSY_WAIT_MS }));
  try {
    const version = versionOf(database, migrations);
    if (version === 0) database.pragma(`page_size = ${pageBytes}`);
    startJournal(database);
    database.pragma('synchronous = FULL');
    if (version < migrations.length) database.transaction(migrate).immediate(database, migrations);
    return database;
  } catch (error) {
    database.close();
    throw explainFault(error, file);
  }
}

/**
 * Opens a file that is there, for reading. It is written to only if it has to be migrated or recovered. A version that
 * has a stand-in is not migrated: that SQL makes temporary tables for what it lacks, so a read-only disk can hold it.
 */
export function readDatabase(
  file: string,
  migrations: readonly Migration[],
  standIns: Record<number, string> = {},
): Database {
  const database = withFaultsExplained(file, () => new Sqlite(file, { timeout: BUSY_WAIT_MS, fileMustExist: true }));
  try {
    const version = versionOf(database, migrations);
    if (standIns[version]) database.exec(`PRAGMA temp_store = MEMORY; ${standIns[version]}`);
    if (version === migrations.length || standIns[version]) return database.exec('PRAGMA query_only = ON');
  } catch (error) {
    database.close();
    throw explainFault(error, file);
  }
  database.close();
  return openDatabase(file, migrations);
}

/** Reads a whole file through without changing it, and throws if it is damaged or too new. */
export function checkDatabase(file: string, migrations: readonly Migration[]): void {
  withFaultsExplained(file, () => {
    const database = new Sqlite(file, { timeout: BUSY_WAIT_MS, fileMustExist: true });
    try {
      versionOf(database, migrations);
      const verdict = database.pragma('quick_check(1)', { simple: true }) as string;
      if (verdict !== 'ok') throw new Sqlite.SqliteError(verdict, 'SQLITE_CORRUPT');
    } finally {
      database.close();
    }
  });
}

/** Closes a file and, if it was open for writing, leaves it without a journal, so that a read-only disk can hold it. */
export function restDatabase(database: Database): void {
  try {
    if (!database.pragma('query_only', { simple: true })) database.pragma('journal_mode = DELETE');
  } catch {
    // Another process is reading, or the disk is full. The journal stays, and the file is as good with it.
  }
  database.close();
}

/** Of two processes that switch one file's journal at the same moment, SQLite turns one away without waiting. */
function startJournal(database: Database): void {
  const deadline = Date.now() + BUSY_WAIT_MS;
  for (;;) {
    try {
      return void database.pragma('journal_mode = WAL');
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
    }
  }
}

function versionOf(database: Database, migrations: readonly Migration[]): number {
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version <= migrations.length) return version;
  throw new StorageError(
    `${database.name} was written by a newer Skimtree (format ${version}; this one reads up to ${migrations.length}), ` +
      'and was left as it is. Upgrade Skimtree to open it.',
  );
}

function migrate(database: Database, migrations: readonly Migration[]): void {
  // Read again under the write lock: another process may have migrated the file meanwhile.
  for (const step of migrations.slice(versionOf(database, migrations))) {
    if (typeof step === 'string') database.exec(step);
    else step(database);
  }
  database.pragma(`user_version = ${migrations.length}`);
}

/**
 * Claims `file` for one long job, and gives the function that lets it go. It is SQLite's lock on an empty file beside
 * it, which the system lifts if the process dies, so there is never a stale one to clear.
 */
export function lockFile(file: string, waitMs = 0): () => void {
  makePrivateFolder(dirname(file));
  const lock = withFaultsExplained(file, () => new Sqlite(`${file}.lock`, { timeout: waitMs }));
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw explainFault(error, file);
  }
  return () => lock.close();
}

const prepared = new WeakMap<Database, Map<string, Sqlite.Statement>>();

/** A statement that is compiled once for each connection. Not for `iterate`, which keeps its statement busy. */
export function sql<Row = unknown>(db: Database, source: string): Sqlite.Statement<unknown[], Row> {
  let statements = prepared.get(db);
  if (!statements) prepared.set(db, (statements = new Map()));
  let statement = statements.get(source);
  if (!statement) statements.set(source, (statement = db.prepare(source)));
  return statement as Sqlite.Statement<unknown[], Row>;
}

/** Inserts a row whose keys are the table's columns. */
export function insert(db: Database, table: string, row: object, onConflict: 'ABORT' | 'REPLACE' = 'ABORT'): number {
  const columns = Object.keys(row);
  const values = columns.map((column) => `@${column}`);
  const source = `INSERT OR ${onConflict} INTO ${table} (${columns.join()}) VALUES (${values.join()})`;
  return Number(sql(db, source).run(row).lastInsertRowid);
}
