import { tmpdir } from 'node:os';
import Sqlite from 'better-sqlite3';
import { withFaultsExplained } from '../../../files/faults.ts';
import { sql } from '../../../files/statements.ts';
import { ROWS_AT_A_TIME } from '../limits.ts';
import type { Entry } from '../types.ts';

export type Known = Omit<Entry, 'refers'> & {
  /** 1 once this run has met it. */
  seen: number;
};

/** A run's record of what is stored and what is on the disk. It is a temporary file, so memory does not grow with it. */
export class Ledger {
  readonly #database = withFaultsExplained(tmpdir(), () => new Sqlite(''));

  constructor() {
    this.#database.exec(`
      PRAGMA journal_mode = OFF;
      CREATE TABLE known (path TEXT PRIMARY KEY, kind, file, stamp, modified, hash, version, refers, seen);
      CREATE INDEX by_file ON known (file);
      CREATE TABLE listed (file TEXT UNIQUE);
      CREATE TABLE wanted (file TEXT UNIQUE);
      BEGIN`);
  }

  note(entry: Entry, seen: boolean): void {
    const source =
      'REPLACE INTO known VALUES (@path, @kind, @file, @stamp, @modified, @hash, @version, @refers, @seen)';
    this.#statement(source).run({ ...entry, refers: JSON.stringify(entry.refers), seen: Number(seen) });
  }

  get(path: string): Known | undefined {
    return this.#statement('SELECT * FROM known WHERE path = ?').get(path) as Known | undefined;
  }

  see(path: string): void {
    this.#statement('UPDATE known SET seen = 1 WHERE path = ?').run(path);
  }

  forget(path: string): void {
    this.#statement('DELETE FROM known WHERE path = ?').run(path);
  }

  /** How many pages are stored from an archive. */
  countFrom(file: string): number {
    return this.#statement("SELECT count(*) FROM known WHERE file = ? AND kind = 'page'").pluck().get(file) as number;
  }

  /** What is stored, or what is stored from one file. */
  *known(file?: string): Generator<Known & Entry> {
    const rows = this.#rows<Known & { refers: string }>('known', file);
    for (const row of rows) yield { ...row, refers: JSON.parse(row.refers) };
  }

  /** Adds a file, once, to the pages that were found or to the assets that they want. Says whether it was new. */
  add(list: 'listed' | 'wanted', file: string): boolean {
    return this.#statement(`INSERT OR IGNORE INTO ${list} VALUES (?)`).run(file).changes > 0;
  }

  has(list: 'listed' | 'wanted', file: string): boolean {
    return this.#statement(`SELECT 1 FROM ${list} WHERE file = ?`).get(file) !== undefined;
  }

  /** Files that are added meanwhile come too. */
  *files(list: 'listed' | 'wanted'): Generator<string> {
    for (const { file } of this.#rows<{ file: string }>(list)) yield file;
  }

  close(): void {
    this.#database.close();
  }

  *#rows<Row>(table: string, file?: string): Generator<Row> {
    const ofFile = file === undefined ? '' : 'AND file = @file';
    const next = this.#statement(
      `SELECT rowid, * FROM ${table} WHERE rowid > @after ${ofFile} ORDER BY rowid LIMIT ${ROWS_AT_A_TIME}`,
    );
    for (let after: number | undefined = 0; after !== undefined;) {
      const rows = next.all({ after, file }) as (Row & { rowid: number })[];
      yield* rows;
      after = rows.at(-1)?.rowid;
    }
  }

  #statement(source: string): Sqlite.Statement {
    return sql(this.#database, source);
  }
}
