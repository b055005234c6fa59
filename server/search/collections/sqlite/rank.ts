import { RESULTS_PER_PAGE } from '../../../providers/limits.ts';
import type { Database } from '../../../storage/database.ts';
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
  candidates.sort((a, b) => scoreOf(b) - scoreOf(a));

  // Copies of one page show once.
  const find = database.prepare<[number], { path: string; hash: string }>(
    'SELECT path, hash FROM documents WHERE row = ?',
  );
  const end = query.offset + RESULTS_PER_PAGE;
  const paths = new Map<string, string>();
  for (const { row } of candidates) {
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
    const add = (rows: number[], weight: number): void => {
      for (let at = 0; at < rows.length; at++) rough[rows[at]] += weight * rarity;
    };
    add(inText, WORD_WEIGHTS.text);
    add(inClutter, CLUTTER_WEIGHT);
    add(tables.rows('title', spellings), WORD_WEIGHTS.title);
    add(tables.rows('headings', spellings), WORD_WEIGHTS.headings);
    for (const rows of [inText, inClutter]) {
      for (let at = 0; at < rows.length; at++) {
        counts[rows[at]]++;
        covered[rows[at]] += rarity;
      }
    }
    return { spellings, pages, rarity };
  });

  let most = 0;
  for (let row = 0; row < allowed.length; row++) if (allowed[row] && counts[row] > most) most = counts[row];
  const needed = words.length > 0 ? Math.max(1, Math.min(query.needed, most)) : 0;
  const rows: number[] = [];
  for (let row = 0; row < allowed.length; row++) if (allowed[row] && counts[row] >= needed) rows.push(row);
  return { words, candidates: bestOf(rows, rough).map((row) => ({ row, covered: covered[row] })) };
}

/** Sorting the scores alone, natively, is several times as fast as sorting the rows by them. */
function bestOf(rows: number[], scores: Float32Array): number[] {
  if (rows.length <= SCORED_MATCHES) return rows;
  const least = new Float32Array(rows.map((row) => scores[row])).sort().at(-SCORED_MATCHES)!;
  const above = rows.filter((row) => scores[row] > least);
  return above.concat(rows.filter((row) => scores[row] === least)).slice(0, SCORED_MATCHES);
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
