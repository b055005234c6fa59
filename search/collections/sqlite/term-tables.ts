import type { Database } from '../../../files/database.ts';
import { addressOf, isOnSite } from '../../sites.ts';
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

  constructor(database: Database) {
    this.#database = database;
    // SQLite counts a whole table without visiting its rows.
    const sql = "SELECT (SELECT count(*) FROM documents) - count(*) FROM documents WHERE kind IN ('empty', 'asset')";
    this.pages = database.prepare(sql).pluck().get() as number;
  }

  /** The pages that have one of these runs of terms. */
  rows(field: Field, runs: string[]): number[] {
    return rowsOf(this.#database, `${field}_terms(?)`, anyOf(runs));
  }

  /** A word that more pages have around their content than in it belongs to the menu, and counts only as a last resort. */
  pagesWith(runs: string[]): { inText: number[]; inClutter: number[] } {
    const inText = this.rows('text', runs);
    const inClutter = this.rows('clutter', runs);
    if (inClutter.length === 0 || (inText.length > 0 && inClutter.length >= inText.length))
      return { inText, inClutter: [] };
    // Both lists are in the order of their rows.
    let at = 0;
    const isInText = (row: number): boolean => {
      while (inText[at] < row) at++;
      return inText[at] === row;
    };
    return { inText, inClutter: inClutter.filter((row) => !isInText(row)) };
  }

  /** The BM25 of each matching row in the JSON list `among`, as a share of the best one's. */
  shares(field: Field, match: string, among: string): [row: number, share: number][] {
    // The plus makes SQLite walk the matches once, instead of starting the search again for each row in the list.
    const sql = `SELECT rowid, -bm25(${field}_terms) FROM ${field}_terms(?) WHERE +rowid IN (SELECT value FROM json_each(?))`;
    const scores = this.#database.prepare(sql).raw().all(match, among) as [number, number][];
    const best = Math.max(...scores.map(([, score]) => score));
    return scores.map(([row, score]) => [row, score / best]);
  }
}

/** One JSON text crosses from SQLite several times as fast as many rows do. */
function rowsOf(database: Database, source: string, ...parameters: (string | number)[]): number[] {
  return JSON.parse(
    database
      .prepare(`SELECT json_group_array(rowid) FROM ${source}`)
      .pluck()
      .get(...parameters) as string,
  );
}

/** For each row, 1 if it passes the query's phrases, exclusions and filters. */
export function allowedRows(database: Database, tables: TermTables, query: CollectionQuery): Uint8Array {
  const size = 1 + Number(database.prepare('SELECT max(row) FROM documents').pluck().get());
  let allowed = new Uint8Array(size).fill(1);
  const keep = (rows: number[]): void => {
    const kept = new Uint8Array(size);
    for (const row of rows) kept[row] = allowed[row];
    allowed = kept;
  };
  const drop = (rows: number[]): void => rows.forEach((row) => (allowed[row] = 0));
  const pagesWhere = (condition: string, value: string | number): number[] =>
    rowsOf(database, `documents WHERE kind = 'page' AND ${condition}`, value);
  const onSite = (site: string): number[] => {
    const sql = 'SELECT row, path FROM documents WHERE instr(lower(path), ?)';
    // SQLite lowers the case of ASCII alone.
    const near = database
      .prepare(sql)
      .raw()
      .all(/^[ -~]*?(?=[^ -~]|[:/]|$)/.exec(addressOf(site))![0]) as [number, string][];
    return near.filter(([, path]) => isOnSite(path, site)).map(([row]) => row);
  };

  for (const phrase of query.phrases) keep(Object.values(tables.pagesWith([phrase])).flat());
  for (const terms of query.excluded) drop(Object.values(tables.pagesWith([terms])).flat());
  if (query.sites.length > 0) keep(query.sites.flatMap(onSite));
  drop(query.excludedSites.flatMap(onSite));
  if (query.since || query.words.length === 0) keep(pagesWhere('modified >= ?', query.since ?? -Infinity));
  // A language that was chosen for the web must not empty a collection that is all in another.
  const inLanguage = query.language ? pagesWhere('language = ?', query.language) : [];
  if (inLanguage.length > 0) keep(inLanguage.concat(pagesWhere('language = ?', '')));
  return allowed;
}
