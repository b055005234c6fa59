import { tmpdir } from 'node:os';
import { sep } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from '../../../files/database.ts';
import { withFaultsExplained } from '../../../files/faults.ts';
import type { Capture } from '../../../files/warc.ts';
import { ROWS_AT_A_TIME } from '../limits.ts';
import type { Entry } from '../types.ts';

export type Known = Omit<Entry, 'refers'> & {
  /** 1 once this run has met it. */
  seen: number;
};

/** The latest capture of a page in the archives that a run reads. */
export interface Latest {
  path: string;
  file: string;
  ordinal: number;
  date: number;
  kind: Capture['kind'];
  /** The JSON of the Capture, unless it is a page. */
  capture: string;
}

/** Files that were found, assets that pages name, and documents that have been read. */
type List = 'listed' | 'wanted' | 'read';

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
      CREATE TABLE read (file TEXT UNIQUE);
      CREATE TABLE latest (path TEXT PRIMARY KEY, file, ordinal, date, kind, capture);
      CREATE INDEX latest_by_file ON latest (file);
      CREATE TABLE sought (payload, path);
      CREATE INDEX by_payload ON sought (payload);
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

  /** Adds a name to a list, once. Says whether it was new. */
  add(list: List, file: string): boolean {
    return this.#statement(`INSERT OR IGNORE INTO ${list} VALUES (?)`).run(file).changes > 0;
  }

  has(list: List, file: string): boolean {
    return this.#statement(`SELECT 1 FROM ${list} WHERE file = ?`).get(file) !== undefined;
  }

  /** Files that are added meanwhile come too. */
  *files(list: List): Generator<string> {
    for (const { file } of this.#rows<{ file: string }>(list)) yield file;
  }

  hasListedIn(folder: string): boolean {
    const source = 'SELECT 1 FROM listed WHERE file > @start AND file < @start || char(1114111) LIMIT 1';
    return this.#statement(source).get({ start: folder.endsWith(sep) ? folder : folder + sep }) !== undefined;
  }

  /** Of two captures in the same second the one that is read last stays, unless it says that the page is gone. */
  propose(latest: Latest): void {
    const source = `
      INSERT INTO latest VALUES (@path, @file, @ordinal, @date, @kind, @capture)
      ON CONFLICT DO UPDATE SET file = @file, ordinal = @ordinal, date = @date, kind = @kind, capture = @capture
      WHERE @date > date OR (@date = date AND @kind != 'gone')`;
    this.#statement(source).run(latest);
  }

  latest(path: string): Latest | undefined {
    return this.#statement('SELECT * FROM latest WHERE path = ?').get(path) as Latest | undefined;
  }

  allLatest(file?: string): Generator<Latest> {
    return this.#rows<Latest>('latest', file);
  }

  /** Notes that the page at `path` needs the bytes of the capture with this name. */
  seek(payload: string, path: string): void {
    this.#statement('INSERT INTO sought VALUES (?, ?)').run(payload, path);
  }

  seekers(payload: string): string[] {
    return this.#statement('SELECT path FROM sought WHERE payload = ?').pluck().all(payload) as string[];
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
