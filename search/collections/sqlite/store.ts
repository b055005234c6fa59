import { type Database, openDatabase, readDatabase, restDatabase } from '../../../files/database.ts';
import { withFaultsExplained } from '../../../files/faults.ts';
import { ROWS_AT_A_TIME } from '../limits.ts';
import type { Contents, Document, Entry, Facts, Field, Matches, Notes, Store } from '../types.ts';
import { MIGRATIONS } from './migrations.ts';

const FIELDS: Field[] = ['title', 'headings', 'text', 'clutter'];
const COLUMNS = 'path kind modified language file stamp hash version refers contentType truncated url id title'.split(
  ' ',
);

type Row = Omit<Facts, 'refers' | 'truncated' | 'url'> & { refers: string; truncated: number; url: string | null };

function factsOf(row: Row): Facts {
  return { ...row, refers: JSON.parse(row.refers), truncated: row.truncated === 1, url: row.url ?? undefined };
}

/** A collection in a file of its own. */
export class SqliteStore implements Store {
  readonly #database: Database;

  private constructor(database: Database) {
    this.#database = database;
  }

  static read(file: string): SqliteStore {
    return new SqliteStore(readDatabase(file, MIGRATIONS));
  }

  /** Makes the file if it is missing. */
  static write(file: string): SqliteStore {
    return new SqliteStore(openDatabase(file, MIGRATIONS));
  }

  count(): number {
    return this.#value("SELECT count(*) FROM documents WHERE kind = 'page'") as number;
  }

  /** The pages that `rank` chooses, all read from one state of the collection. */
  matches(rank: (database: Database) => { paths: string[]; hasMore: boolean }): Matches {
    return this.#together(() => {
      const { paths, hasMore } = rank(this.#database);
      return {
        pages: paths.map((path) => ({ ...this.facts(path)!, analysis: this.contents(path, 'analysis')! })),
        hasMore,
      };
    });
  }

  facts(path: string): Facts | undefined {
    return this.#rows('path = ?', path)[0];
  }

  holds(paths: string[]): string[] {
    const sql = 'SELECT json_group_array(path) FROM documents WHERE path IN (SELECT value FROM json_each(?))';
    return JSON.parse(this.#value(sql, JSON.stringify(paths)) as string);
  }

  contents(path: string, part: keyof Contents): Uint8Array | undefined {
    const sql = `SELECT ${part} FROM contents JOIN documents USING (row) WHERE path = ?`;
    return this.#value(sql, path) as Uint8Array | undefined;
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
      const addFacts = database.prepare(
        `INSERT INTO documents (${COLUMNS}) VALUES (${COLUMNS.map((name) => `@${name}`)})`,
      );
      const addContents = database.prepare('INSERT INTO contents VALUES (?, ?, ?)');
      const addTerms = FIELDS.map((field) =>
        database.prepare(`INSERT INTO ${field}_terms (rowid, terms) VALUES (?, ?)`),
      );
      for (const document of documents) {
        const { refers, truncated, url = null, analysis, bytes, terms } = document;
        const row = addFacts.run({
          ...document,
          refers: JSON.stringify(refers),
          truncated: Number(truncated),
          url,
        }).lastInsertRowid;
        addContents.run(row, analysis, bytes);
        if (terms) FIELDS.forEach((field, at) => addTerms[at].run(row, terms[field]));
      }
    });
    return new Map();
  }

  remove(paths: string[]): void {
    this.#together(() => {
      const find = this.#database.prepare('SELECT row FROM documents WHERE path = ?').pluck();
      const rows = paths.flatMap((path) => (find.get(path) as number | undefined) ?? []).sort((a, b) => a - b);
      for (const table of ['documents', 'contents', ...FIELDS.map((field) => `${field}_terms`)]) {
        const remove = this.#database.prepare(`DELETE FROM ${table} WHERE rowid = ?`);
        for (const row of rows) remove.run(row);
      }
    });
  }

  close(): void {
    restDatabase(this.#database);
  }

  #value(sql: string, ...parameters: string[]): unknown {
    return this.#together(() =>
      this.#database
        .prepare(sql)
        .pluck()
        .get(...parameters),
    );
  }

  #rows(condition: string, parameter: string): Facts[] {
    const sql = `SELECT ${COLUMNS} FROM documents WHERE ${condition}`;
    return this.#together(() => this.#database.prepare<[string], Row>(sql).all(parameter)).map(factsOf);
  }

  #together<T>(work: () => T): T {
    const database = this.#database;
    return withFaultsExplained(database.name, database.inTransaction ? work : database.transaction(work));
  }
}
