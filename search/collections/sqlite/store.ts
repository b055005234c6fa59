import { type Database, openDatabase, readDatabase, restDatabase, sql } from '../../../files/database.ts';
import { explainFault, withFaultsExplained } from '../../../files/faults.ts';
import { ROWS_AT_A_TIME } from '../limits.ts';
import type { Index } from '../ranking/scope.ts';
import { type Contents, type Document, type Entry, FACTS, type Facts, type Notes, type Store } from '../types.ts';
import { SqliteIndex } from './index-reader.ts';
import { IndexWriter } from './index-writer.ts';
import { MIGRATIONS, STAND_INS } from './migrations.ts';

/** Most rows are a few kilobytes long, and would leave more of a larger page unused. */
const PAGE_BYTES = 2048;

type Row = Omit<Facts, 'refers' | 'truncated' | 'url'> & { refers: string; truncated: number; url: string | null };

function factsOf(row: Row): Facts {
  return { ...row, refers: JSON.parse(row.refers), truncated: row.truncated === 1, url: row.url ?? undefined };
}

/** A collection in a file of its own. */
export class SqliteStore implements Store {
  readonly #database: Database;
  #writer?: IndexWriter;

  private constructor(database: Database) {
    this.#database = database;
  }

  static read(file: string): SqliteStore {
    return new SqliteStore(readDatabase(file, MIGRATIONS, STAND_INS));
  }

  /** Opens a file for one question. */
  static ask<T>(file: string, question: (store: SqliteStore) => T): T {
    const store = SqliteStore.read(file);
    try {
      return question(store);
    } finally {
      store.close();
    }
  }

  /** Makes the file if it is missing. */
  static write(file: string): SqliteStore {
    return new SqliteStore(openDatabase(file, MIGRATIONS, PAGE_BYTES));
  }

  count(): number {
    return this.#value("SELECT count(*) FROM documents WHERE kind = 'page'") as number;
  }

  /** Some of its pages are as an earlier release stored them, so they are found less well. */
  isOutdated(): boolean {
    return this.#value("SELECT 1 FROM chores WHERE name = 'outdated'") === 1;
  }

  /** From now until it is closed, the store shows one state of the collection, whatever a run writes. */
  index(): Index {
    this.#database.exec('BEGIN');
    return new SqliteIndex(this.#database, this);
  }

  facts(path: string): Facts | undefined {
    return this.#rows('path = ?', path)[0];
  }

  holds(paths: string[]): string[] {
    const source = 'SELECT json_group_array(path) FROM documents WHERE path IN (SELECT value FROM json_each(?))';
    return JSON.parse(this.#value(source, JSON.stringify(paths)) as string);
  }

  contents(path: string, part: keyof Contents): Uint8Array | undefined {
    const source = `SELECT ${part} FROM contents JOIN documents USING (row) WHERE path = ?`;
    return this.#value(source, path) as Uint8Array | undefined;
  }

  *entries(): Generator<Entry> {
    const after = (path: string): Facts[] => this.#rows(`path > ? ORDER BY path LIMIT ${ROWS_AT_A_TIME}`, path);
    for (let rows = after(''); rows.length > 0; rows = after(rows.at(-1)!.path)) yield* rows;
  }

  notes(): Notes {
    const saved = this.#value('SELECT json_group_object(name, json(value)) FROM notes') as string;
    return { folders: {}, archives: {}, ...JSON.parse(saved) };
  }

  saveNotes(notes: Notes): void {
    this.#together(() => {
      const save = this.#database.prepare('REPLACE INTO notes VALUES (?, ?)');
      for (const [name, value] of Object.entries(notes)) save.run(name, JSON.stringify(value));
    });
  }

  put(documents: Document[]): Map<string, string> {
    this.#together(() => {
      this.remove(documents.map((document) => document.path));
      const database = this.#database;
      const addFacts = database.prepare(`INSERT INTO documents (${FACTS}) VALUES (${FACTS.map((name) => `@${name}`)})`);
      const addContents = database.prepare('INSERT INTO contents VALUES (?, ?, ?)');
      const added = documents.flatMap((document) => {
        const { refers, truncated, url = null, analysis, bytes, searchable } = document;
        const row = addFacts.run({
          ...document,
          refers: JSON.stringify(refers),
          truncated: Number(truncated),
          url,
        }).lastInsertRowid;
        addContents.run(row, analysis, bytes);
        return searchable ? { row: Number(row), ...searchable } : [];
      });
      this.#indexWriter().add(added);
    });
    this.#emptyJournal();
    return new Map();
  }

  remove(paths: string[]): void {
    this.#together(() => {
      const find = this.#database.prepare('SELECT row FROM documents WHERE path = ?').pluck();
      const rows = paths.flatMap((path) => (find.get(path) as number | undefined) ?? []).sort((a, b) => a - b);
      for (const table of ['documents', 'contents'])
        for (const row of rows) sql(this.#database, `DELETE FROM ${table} WHERE row = ?`).run(row);
      this.#indexWriter().remove(rows);
    });
    if (!this.#database.inTransaction) this.#emptyJournal();
  }

  async settle({ renewed }: { renewed: boolean }): Promise<void> {
    try {
      await this.#indexWriter().settle(renewed);
    } catch (error) {
      throw explainFault(error, this.#database.name);
    }
    this.#emptyJournal();
  }

  close(): void {
    restDatabase(this.#database);
  }

  #indexWriter(): IndexWriter {
    return (this.#writer ??= new IndexWriter(this.#database));
  }

  /** After each batch the file holds all that was saved, so a run that is killed leaves little or nothing beside it. */
  #emptyJournal(): void {
    withFaultsExplained(this.#database.name, () => this.#database.pragma('wal_checkpoint(TRUNCATE)'));
  }

  #value(source: string, ...parameters: string[]): unknown {
    return this.#together(() =>
      this.#database
        .prepare(source)
        .pluck()
        .get(...parameters),
    );
  }

  #rows(condition: string, parameter: string): Facts[] {
    const source = `SELECT ${FACTS} FROM documents WHERE ${condition}`;
    return this.#together(() => sql<Row>(this.#database, source).all(parameter)).map(factsOf);
  }

  #together<T>(work: () => T): T {
    const database = this.#database;
    return withFaultsExplained(database.name, database.inTransaction ? work : database.transaction(work));
  }
}
