import { Numbering } from '../../../analysis/text/numbering.ts';
import { type Database, sql } from '../../../files/database.ts';
import { MAX_TALLIED_WORDS, ROWS_AT_A_TIME } from '../limits.ts';
import { type GatheredLinks, gatherLinks, type LinkedPage } from '../links.ts';
import { wordsOf } from '../searchable.ts';
import { type SectionedPage, unpack } from '../sections.ts';
import type { Searchable } from '../types.ts';
import { addPlaces, removePlaces } from './places.ts';

const FIELDS = ['title', 'headings', 'text', 'clutter', 'names'] as const;
const TERM_TABLES = [...FIELDS, 'links'].map((field) => `${field}_terms`);

/**
 * `links`: gather them. `words`: some that were tallied are not written yet. `wipe`: a page was removed or replaced.
 * `outdated`: the file was migrated, and not all its pages have been renewed.
 */
type Chore = 'links' | 'words' | 'wipe' | 'outdated';

/** Counts words. As in a `Lexicon`, each is found by two hashes, so a known one is never copied out of its text. */
class Tally {
  readonly words: { word: string; check: number; count: number }[] = [];
  readonly #numbering = new Numbering(10_000);

  /** The words have spaces between them. */
  add(text: string): void {
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      let check = 0;
      for (let code; end < text.length && (code = text.charCodeAt(end)) !== 0x20; end++) {
        hash = Math.imul(hash ^ code, 0x01000193);
        check = (Math.imul(check, 131) + code) & 0x3fffffff;
      }
      let known = this.words[this.#numbering.numberOf(hash)];
      while (known && known.check !== check) known = this.words[this.#numbering.numberOf((hash = (hash + 1) | 0))];
      if (known) known.count++;
      // The word is copied, since a slice would keep its whole page in memory.
      else this.words.push({ word: ` ${text.slice(start, end)}`.slice(1), check, count: 1 });
    }
  }
}

/** Keeps the tables by which a file's pages are found. `add` and `remove` are called within a transaction. */
export class IndexWriter {
  readonly #database: Database;
  /** How many of the added pages have each word. Writing that for each batch would take longer than all the rest. */
  #tally = new Tally();
  /** The stored counts cannot be put right by adding the tally to them. */
  #mustRecount: boolean;

  constructor(database: Database) {
    this.#database = database;
    this.#mustRecount = this.#has('words');
  }

  add(pages: ({ row: number } & Searchable)[]): void {
    if (pages.length === 0) return;
    this.#note('links', 'words');
    for (const { row, terms, sections, outbound, words } of pages) {
      for (const field of FIELDS)
        this.#run(`INSERT INTO ${field}_terms (rowid, terms) VALUES (?, ?)`, BigInt(row), terms[field]);
      this.#run('INSERT INTO sections VALUES (?, ?)', row, sections);
      this.#run("INSERT INTO links VALUES (?, 0, '', ?)", row, outbound);
      if (!this.#mustRecount) this.#count(words);
    }
    addPlaces(this.#database, pages);
  }

  /** The rows are in rising order. */
  remove(rows: number[]): void {
    if (rows.length === 0) return;
    this.#note('links', 'words', 'wipe');
    this.#mustRecount = true;
    for (const table of ['sections', 'links', ...TERM_TABLES])
      for (const row of rows) this.#run(`DELETE FROM ${table} WHERE rowid = ?`, row);
    removePlaces(this.#database, rows);
  }

  async settle(renewed: boolean): Promise<void> {
    if (this.#has('links')) {
      const pages = this.#rows<LinkedPage>('path, outbound, inbound', 'links JOIN documents USING (row)');
      for await (const changed of gatherLinks(pages)) this.#database.transaction(() => this.#saveLinks(changed))();
      this.#done('links');
    }
    if (this.#has('words')) this.#database.transaction(() => this.#saveWords())();
    if (this.#has('wipe')) this.#wipe();
    if (renewed) this.#done('outdated');
  }

  #saveLinks(changed: GatheredLinks[]): void {
    const update = sql<number>(
      this.#database,
      'UPDATE links SET linkedFrom = ?, inbound = ? WHERE row = (SELECT row FROM documents WHERE path = ?) RETURNING row',
    ).pluck();
    for (const { path, linkedFrom, inbound, terms } of changed) {
      const row = update.get(linkedFrom, inbound, path)!;
      this.#run('REPLACE INTO links_terms (rowid, terms) VALUES (?, ?)', BigInt(row), terms);
    }
  }

  #saveWords(): void {
    if (this.#mustRecount) {
      this.#tally = new Tally();
      this.#run('DELETE FROM words');
      for (const { sections } of this.#rows<Pick<Searchable, 'sections'>>('sections', 'sections'))
        this.#count(wordsOf(unpack<SectionedPage>(sections)));
    }
    this.#writeTally();
    this.#done('words');
    this.#mustRecount = false;
  }

  #count(words: string): void {
    this.#tally.add(words);
    if (this.#tally.words.length >= MAX_TALLIED_WORDS) this.#writeTally();
  }

  #writeTally(): void {
    const counts = this.#tally.words.map(({ word, count }) => `${JSON.stringify(word)}:${count}`);
    this.#run(
      `INSERT INTO words SELECT key, value FROM json_each(?) WHERE true ORDER BY key
       ON CONFLICT DO UPDATE SET pages = pages + excluded.pages`,
      `{${counts.join()}}`,
    );
    this.#tally = new Tally();
  }

  /** FTS5 only marks a row's terms as deleted, and SQLite leaves deleted bytes where they are. Both are written anew. */
  #wipe(): void {
    for (const table of [...TERM_TABLES, 'places_terms'])
      this.#run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
    this.#database.exec('VACUUM');
    this.#done('wipe');
  }

  /** A batch at a time, so that the file can be written between them. */
  *#rows<Row>(columns: string, tables: string): Generator<Row> {
    const source = `SELECT row, ${columns} FROM ${tables} WHERE row > ? ORDER BY row LIMIT ${ROWS_AT_A_TIME}`;
    const after = (row: number): (Row & { row: number })[] =>
      sql<Row & { row: number }>(this.#database, source).all(row);
    for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)!.row)) yield* rows;
  }

  #has(chore: Chore): boolean {
    return sql(this.#database, 'SELECT 1 FROM chores WHERE name = ?').get(chore) !== undefined;
  }

  #note(...chores: Chore[]): void {
    for (const chore of chores) this.#run('INSERT OR IGNORE INTO chores VALUES (?)', chore);
  }

  #done(chore: Chore): void {
    if (this.#has(chore)) this.#run('DELETE FROM chores WHERE name = ?', chore);
  }

  #run(source: string, ...parameters: unknown[]): void {
    sql(this.#database, source).run(...parameters);
  }
}
