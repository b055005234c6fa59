import { type Database, sql } from '../../../files/database.ts';
import { MAX_COMPLETED_WORDS, MAX_TRIED_LETTERS, SCORED_MATCHES } from '../limits.ts';
import type { CollectionQuery } from '../ranking/query.ts';
import type { Candidates, Index, OfferedPlace, StoredPage, StoredSections } from '../ranking/scope.ts';
import type { Contents, Facts } from '../types.ts';
import { findCandidates } from './candidates.ts';
import { placesWith } from './places.ts';

interface Pages {
  facts(path: string): Facts | undefined;
  contents(path: string, part: keyof Contents): Uint8Array | undefined;
}

/** Sorts after every character. */
const LAST = '\u{10ffff}';

/** The letters that follow `@start` in any word. Each is found by one jump in the table. */
const NEXT_LETTERS = `
  WITH RECURSIVE next (letter) AS (
    SELECT ' ' UNION SELECT (
      SELECT substr(min(word), length(@start) + 1, 1) FROM words
      WHERE word > @start || letter || '${LAST}' AND word < @start || '${LAST}'
    ) FROM next LIMIT ${MAX_TRIED_LETTERS}
  )
  SELECT letter FROM next WHERE letter > ' '`;

/** So many of a mistyped word's first letters may have only one slip, which keeps the words that are read few. */
const START_LETTERS = 4;

/** The ranking's questions, put to a collection's file. */
export class SqliteIndex implements Index {
  readonly #database: Database;
  readonly #pages: Pages;

  constructor(database: Database, pages: Pages) {
    this.#database = database;
    this.#pages = pages;
  }

  candidates(query: CollectionQuery, wanted: number): Candidates {
    return findCandidates(this.#database, query, wanted);
  }

  pagesWithRuns(lists: string[][]): number[] {
    const countIn = (table: string, runs: string[]): number =>
      sql<number>(this.#database, `SELECT count(*) FROM (SELECT 1 FROM ${table}(?) LIMIT ${SCORED_MATCHES})`)
        .pluck()
        .get(runs.map((run) => `"${run}"`).join(' '))!;
    return lists.map((runs) => countIn('text_terms', runs) || countIn('clutter_terms', runs));
  }

  pagesWithWords(words: string[]): number[] {
    const count = sql<number>(this.#database, 'SELECT pages FROM words WHERE word = ?').pluck();
    return words.map((word) => count.get(word) ?? 0);
  }

  /** The words that start as this one does, or as it would without a slip in its first letters. */
  wordsLike(word: string): string[] {
    const letters = [...word];
    const part = (from: number, to: number): string => letters.slice(from, to).join('');
    const mended = letters.slice(0, START_LETTERS).flatMap((own, at) => {
      const start = part(0, at);
      const others = sql<string>(this.#database, NEXT_LETTERS).pluck().all({ start });
      const end = Math.max(START_LETTERS, at + 2);
      // A letter was added, swapped, changed or dropped.
      return [
        part(at + 1, end + 1),
        part(at + 1, at + 2) + own + part(at + 2, end),
        ...others.flatMap((other) => [other + part(at + 1, end), other + part(at, end - 1)]),
      ].map((rest) => start + rest);
    });
    const reach = letters.length > 7 ? 2 : 1;
    // One JSON text crosses from SQLite several times as fast as many rows do.
    const source = `
      SELECT json_group_array(word) FROM (
        SELECT word FROM json_each(@starts) CROSS JOIN words
        WHERE word BETWEEN value AND value || @last AND length(word) BETWEEN @least AND @most
        UNION ALL SELECT * FROM (
          SELECT word FROM words WHERE word BETWEEN @word AND @word || @last ORDER BY pages DESC LIMIT ${MAX_COMPLETED_WORDS}
        )
      )`;
    const found = sql<string>(this.#database, source)
      .pluck()
      .get({
        word,
        last: LAST,
        starts: JSON.stringify([...new Set([part(0, START_LETTERS), ...mended])]),
        least: letters.length - reach,
        most: letters.length + reach,
      });
    return JSON.parse(found!);
  }

  sections(paths: string[]): (StoredSections | undefined)[] {
    const source = `
      SELECT sections, coalesce(inbound, '') AS inbound
      FROM documents LEFT JOIN sections USING (row) LEFT JOIN links USING (row) WHERE path = ?`;
    return paths.map((path) => sql<StoredSections>(this.#database, source).get(path));
  }

  pages(paths: string[], withAnalysis: boolean): (StoredPage | undefined)[] {
    return paths.map((path) => {
      const facts = this.#pages.facts(path);
      return facts && withAnalysis ? { ...facts, analysis: this.#pages.contents(path, 'analysis') } : facts;
    });
  }

  placesWith(starts: string[]): OfferedPlace[] {
    return placesWith(this.#database, starts);
  }
}
