import type { Database } from '../../../files/database.ts';
import { RESULTS_PER_PAGE } from '../../providers/limits.ts';
import type { SearchRequest } from '../../types.ts';
import { COMMON_WORD_PAGES, SCORED_MATCHES } from '../limits.ts';
import {
  asksForNothing,
  type CollectionQuery,
  collectionQuery,
  PAIR_GAP,
  PAIR_WEIGHTS,
  WORD_WEIGHTS,
} from '../query.ts';
import { allowedRows, anyOf, TermTables } from './term-tables.ts';

/** What a word is worth outside the main content. */
const CLUTTER_WEIGHT = 0.05;

/** What a stop word beside its neighbour is worth in a title or heading, against an average word. */
const NAME_WEIGHT = 0.3;

interface Word {
  spellings: string[];
  pages: number;
  /** Its inverse document frequency. FTS5's own is zero for a word in half the pages, as many are in one manual. */
  rarity: number;
}

interface Candidate {
  row: number;
  /** The summed rarity of the query's words that it has. */
  covered: number;
  /** It has fewer of the words than are needed. */
  partial: boolean;
}

/**
 * Ranks in two steps, so that the time hardly grows with the collection. Which words a page has, and in which fields,
 * chooses the candidates; BM25 of each word and each pair in each field then orders them.
 */
export function rankPages(database: Database, request: SearchRequest): { paths: string[]; hasMore: boolean } {
  const query = collectionQuery(request);
  if (asksForNothing(query)) return { paths: [], hasMore: false };
  const tables = new TermTables(database);
  const { words, candidates } = chooseCandidates(tables, query, allowedRows(database, tables, query));
  const scores = scoreCandidates(tables, query, words, candidates);
  const scoreOf = ({ row, covered }: Candidate): number => (CLUTTER_WEIGHT + (scores.get(row) ?? 0)) * covered;
  candidates.sort((a, b) => Number(a.partial) - Number(b.partial) || scoreOf(b) - scoreOf(a));

  // Copies of one page show once.
  const find = database.prepare<[number], { path: string; hash: string }>(
    'SELECT path, hash FROM documents WHERE row = ?',
  );
  const end = query.offset + RESULTS_PER_PAGE;
  const paths = new Map<string, string>();
  for (const { row, partial } of candidates) {
    if (partial && paths.size >= RESULTS_PER_PAGE) break;
    const { path, hash } = find.get(row)!;
    if (!paths.has(hash) && paths.set(hash, path).size > end) break;
  }
  return { paths: [...paths.values()].slice(query.offset, end), hasMore: paths.size > end };
}

function chooseCandidates(
  tables: TermTables,
  query: CollectionQuery,
  allowed: Uint8Array,
): { words: Word[]; candidates: Candidate[] } {
  const counts = new Uint8Array(allowed.length);
  const covered = new Float32Array(allowed.length);
  const rough = new Float32Array(allowed.length);
  const words = query.words.map((spellings) => {
    const { inText, inClutter } = tables.pagesWith(spellings);
    const pages = inText.length || inClutter.length;
    const rarity = Math.log(1.5 + (tables.pages - pages + 0.5) / (pages + 0.5));
    addTo(rough, inText, WORD_WEIGHTS.text * rarity);
    addTo(rough, inClutter, CLUTTER_WEIGHT * rarity);
    addTo(rough, tables.rows('title', spellings), WORD_WEIGHTS.title * rarity);
    addTo(rough, tables.rows('headings', spellings), WORD_WEIGHTS.headings * rarity);
    for (const rows of [inText, inClutter]) {
      addTo(counts, rows, 1);
      addTo(covered, rows, rarity);
    }
    return { spellings, pages, rarity };
  });

  const having = (least: number, most = Infinity): Uint32Array => rowsHaving(counts, allowed, least, most);
  let needed = query.needed;
  let full = having(needed);
  while (full.length === 0 && needed > 1) full = having(--needed);
  const rows = bestOf(full, rough);
  // Pages with only some of the words fill a short first page.
  if (rows.length < RESULTS_PER_PAGE && needed > 1) rows.push(...bestOf(having(1, needed - 1), rough));
  return { words, candidates: rows.map((row) => ({ row, covered: covered[row], partial: counts[row] < needed })) };
}

// The three functions below run over most of a large collection's pages, hence their plain loops and typed arrays.

function addTo(sums: Uint8Array | Float32Array, rows: number[], amount: number): void {
  for (let at = 0; at < rows.length; at++) sums[rows[at]] += amount;
}

function rowsHaving(counts: Uint8Array, allowed: Uint8Array, least: number, most: number): Uint32Array {
  const rows = new Uint32Array(counts.length);
  let found = 0;
  for (let row = 0; row < counts.length; row++) {
    if (allowed[row] && counts[row] >= least && counts[row] <= most) rows[found++] = row;
  }
  return rows.subarray(0, found);
}

function bestOf(rows: Uint32Array, scores: Float32Array): number[] {
  if (rows.length <= SCORED_MATCHES) return [...rows];
  const sorted = new Float32Array(rows.length);
  for (let at = 0; at < rows.length; at++) sorted[at] = scores[rows[at]];
  // Floats that are not negative sort as their bits do, and whole numbers sort several times as fast.
  new Uint32Array(sorted.buffer).sort();
  const least = sorted[rows.length - SCORED_MATCHES];
  let tiesLeft = sorted.lastIndexOf(least) + 1 - (rows.length - SCORED_MATCHES);
  const best: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const score = scores[rows[at]];
    if (score > least || (score === least && tiesLeft-- > 0)) best.push(rows[at]);
  }
  return best;
}

function scoreCandidates(
  tables: TermTables,
  query: CollectionQuery,
  words: Word[],
  candidates: Candidate[],
): Map<number, number> {
  const scores = new Map<number, number>();
  const among = JSON.stringify(candidates.map(({ row }) => row));
  const add = (field: keyof typeof WORD_WEIGHTS, match: string, weight: number): void => {
    for (const [row, share] of tables.shares(field, match, among))
      scores.set(row, (scores.get(row) ?? 0) + weight * share);
  };
  const rarest = Math.min(...words.map((word) => word.pages || Infinity));
  const isTelling = ({ pages }: Word): boolean => pages <= COMMON_WORD_PAGES;
  const averageRarity = words.reduce((sum, word) => sum + word.rarity, 0) / words.length;

  for (const field of ['title', 'headings', 'text'] as const) {
    for (const word of words) {
      if (field !== 'text' || isTelling(word) || word.pages === rarest)
        add(field, anyOf(word.spellings), WORD_WEIGHTS[field] * word.rarity);
    }
    query.pairs.forEach(([first, second], at) => {
      const pair = words.slice(at, at + 2);
      if (field === 'text' && !pair.some(isTelling)) return;
      add(
        field,
        `NEAR("${first}" "${second}", ${PAIR_GAP})`,
        (PAIR_WEIGHTS[field] * (pair[0].rarity + pair[1].rarity)) / 2,
      );
    });
    if (field !== 'text') for (const name of query.names) add(field, `"${name}"`, NAME_WEIGHT * averageRarity);
    if (field === 'text' && !words.some(isTelling)) continue;
    for (const run of query.runs) add(field, `"${run}"`, WORD_WEIGHTS[field] * averageRarity);
  }
  return scores;
}
