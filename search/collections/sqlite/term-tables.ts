import { type Database, sql } from '../../../files/database.ts';
import { addressOf, isOnSite } from '../../sites.ts';
import { COMMON_WORD_PAGES } from '../limits.ts';
import type { CollectionQuery } from '../ranking/query.ts';
import type { Field } from '../types.ts';

/** Terms are letters and digits, so in quotes they are never syntax. */
export function anyOf(runs: string[]): string {
  return runs.map((run) => `"${run}"`).join(' OR ');
}

/** Questions to the FTS5 tables. */
export class TermTables {
  readonly #database: Database;
  readonly pages: number;
  readonly lastRow: number;

  constructor(database: Database) {
    this.#database = database;
    // SQLite counts a whole table without visiting its rows.
    this.pages = this.#number(
      "SELECT (SELECT count(*) FROM documents) - count(*) FROM documents WHERE kind IN ('empty', 'asset')",
    );
    this.lastRow = this.#number('SELECT max(row) FROM documents');
  }

  /** The pages that have one of these runs of terms, in the order of their rows. */
  rows(field: Field, runs: string[]): number[] {
    return rowsOf(this.#database, `${field}_terms(?)`, anyOf(runs));
  }

  /** About how many pages have a common word, judged by how soon the first of them come. It is 0 for any other word. */
  pagesIfCommon(runs: string[]): number {
    const reached = this.#rowAfter('text', runs, COMMON_WORD_PAGES);
    if (!reached) return 0;
    const first = this.#number('SELECT min(row) FROM documents');
    return Math.min(this.pages, ((COMMON_WORD_PAGES + 1) * (this.lastRow - first + 1)) / (reached - first + 1));
  }

  /** A word that more pages have around their content than in it belongs to the menu, and counts only as a last resort. */
  pagesWith(runs: string[]): { inText: number[]; inClutter: number[] } {
    const inText = this.rows('text', runs);
    if (inText.length > 0 && this.#rowAfter('clutter', runs, inText.length - 1)) return { inText, inClutter: [] };
    let at = 0;
    const isInText = (row: number): boolean => {
      while (inText[at] < row) at++;
      return inText[at] === row;
    };
    return { inText, inClutter: this.rows('clutter', runs).filter((row) => !isInText(row)) };
  }

  /** The BM25 of each matching row in the JSON list `among`, as a share of the best one's. */
  shares(field: Field, match: string, among: string): [row: number, share: number][] {
    // The plus makes SQLite walk the matches once, instead of starting the search again for each row in the list.
    const source = `SELECT rowid, -bm25(${field}_terms) FROM ${field}_terms(?) WHERE +rowid IN (SELECT value FROM json_each(?))`;
    const scores = sql<[number, number]>(this.#database, source).raw().all(match, among);
    const best = Math.max(...scores.map(([, score]) => score));
    return scores.map(([row, score]) => [row, score / best]);
  }

  /** The row of the match that comes after so many others, or 0. */
  #rowAfter(field: Field, runs: string[], others: number): number {
    return this.#number(`SELECT rowid FROM ${field}_terms(?) LIMIT 1 OFFSET ?`, anyOf(runs), others);
  }

  #number(source: string, ...parameters: unknown[]): number {
    const statement = sql<number | null>(this.#database, source).pluck();
    return statement.get(...parameters) ?? 0;
  }
}

/** One JSON text crosses from SQLite several times as fast as many rows do. */
function rowsOf(database: Database, source: string, parameter: string | number): number[] {
  return JSON.parse(sql<string>(database, `SELECT json_group_array(rowid) FROM ${source}`).pluck().get(parameter)!);
}

/** For each row, 1 if it passes the query's phrases, exclusions and filters. */
export function allowedRows(database: Database, tables: TermTables, query: CollectionQuery): Uint8Array {
  let allowed = new Uint8Array(tables.lastRow + 1).fill(1);
  const keep = (rows: number[]): void => {
    const kept = new Uint8Array(allowed.length);
    for (const row of rows) kept[row] = allowed[row];
    allowed = kept;
  };
  const drop = (rows: number[]): void => rows.forEach((row) => (allowed[row] = 0));
  const pagesWhere = (condition: string, value: string | number): number[] =>
    rowsOf(database, `documents WHERE kind = 'page' AND ${condition}`, value);
  const onSite = (site: string): number[] => {
    // SQLite ignores the case of ASCII alone. No host is longer than this, and a pattern may not be of any length.
    const host = /^[ -~]*?(?=[^ -~]|[:/]|$)/.exec(addressOf(site))![0].slice(0, 255);
    const near = sql<[number, string]>(database, 'SELECT row, path FROM documents WHERE path LIKE ?').raw();
    return near.all(`%${host}%`).flatMap(([row, path]) => (isOnSite(path, site) ? row : []));
  };
  const having = (run: string): number[] => {
    const { inText, inClutter } = tables.pagesWith([run]);
    return inText.concat(inClutter);
  };

  for (const phrase of query.phrases) keep(having(phrase));
  for (const terms of query.excluded) drop(having(terms));
  if (query.sites.length > 0) keep(query.sites.flatMap(onSite));
  drop(query.excludedSites.flatMap(onSite));
  if (query.since || query.words.length === 0) keep(pagesWhere('modified >= ?', query.since ?? -Infinity));
  // A language that was chosen for the web must not empty a collection that is all in another.
  const anyInLanguage = sql(database, "SELECT 1 FROM documents WHERE kind = 'page' AND language = ?");
  if (query.language && anyInLanguage.get(query.language))
    for (const other of ["language > '' AND language < ?", 'language > ?']) drop(pagesWhere(other, query.language));
  return allowed;
}
