import type { Database } from '../../../files/database.ts';
import { COMMON_WORD_PAGES, SCORED_MATCHES } from '../limits.ts';
import { type Clause, type CollectionQuery, decisiveWord, PAIR_GAP, rarityOf, WORD_WEIGHTS } from '../ranking/query.ts';
import type { Candidate, Candidates } from '../ranking/scope.ts';
import { allowedRows, anyOf, TermTables } from './term-tables.ts';

/** What a word is worth outside the main content. */
const CLUTTER_WEIGHT = 0.05;

/** Which of the query's words each row has, wherever they are in it. */
interface Presence {
  pagesWithWord: number[];
  /** For each row: how many of the words it has, their summed rarity, and a score from the fields that they are in. */
  counts: Uint8Array;
  covered: Float32Array;
  rough: Float32Array;
}

/**
 * Chooses in two steps, so that the time hardly grows with the collection. Which words a page has, and in which fields,
 * picks the best thousand; BM25 of each clause then orders them.
 */
export function findCandidates(database: Database, query: CollectionQuery, wanted: number): Candidates {
  const tables = new TermTables(database);
  const allowed = allowedRows(database, tables, query);
  const { pagesWithWord, counts, covered, rough } = presenceOf(tables, query, allowed);

  let needed = query.needed;
  let full = rowsHaving(counts, allowed, needed, Infinity);
  while (full.length === 0 && needed > 1) full = rowsHaving(counts, allowed, --needed, Infinity);
  const rows = bestOf(full, rough);
  if (rows.length < query.limit && needed > 1) rows.push(...bestOf(rowsHaving(counts, allowed, 1, needed - 1), rough));

  const scores = scoreClauses(tables, query, pagesWithWord, rows);
  const ranked = rows
    .map((row) => ({
      row,
      score: (CLUTTER_WEIGHT + (scores.get(row) ?? 0)) * Math.sqrt(covered[row]),
      partial: counts[row] < needed,
    }))
    .sort((a, b) => Number(a.partial) - Number(b.partial) || b.score - a.score);

  // A page that has no sections yet is read from its analysis.
  const describe = database.prepare<[number], Pick<Candidate, 'path' | 'hash' | 'size'>>(`
    SELECT path, hash, coalesce(length(sections), (SELECT 3 * length(analysis) FROM contents WHERE row = documents.row)) AS size
    FROM documents LEFT JOIN sections USING (row) WHERE row = ?`);
  const found = new Map<string, Candidate>();
  for (const { row, score, partial } of ranked) {
    const page = describe.get(row)!;
    if (!found.has(page.hash) && found.set(page.hash, { ...page, score, partial }).size >= wanted) break;
  }
  return { found: [...found.values()], pages: tables.pages, pagesWithWord };
}

/**
 * A common word says little, and listing its pages would take most of a search's time. So it counts in titles, headings,
 * names and links, but is looked for in the text only while too few pages match without that, and not
 * if it is in a phrase, which every allowed page has.
 */
function presenceOf(tables: TermTables, query: CollectionQuery, allowed: Uint8Array): Presence {
  const { words, clauses, needed, phrases } = query;
  const estimates = words.map((spellings) => tables.pagesIfCommon(spellings));
  const listed = words.map((spellings, word) => (estimates[word] ? undefined : tables.pagesWith(spellings)));
  const pagesWithWord = listed.map((found, word) =>
    found ? found.inText.length || found.inClutter.length : estimates[word],
  );
  const decisive = decisiveWord(pagesWithWord, tables.pages);
  const size = allowed.length;
  const [counts, covered, rough] = [new Uint8Array(size), new Float32Array(size), new Float32Array(size)];
  const wordBits = new Int32Array(size);
  const note = (word: number, rows: ArrayLike<number>, weight: number): void => {
    const rarity = rarityOf(pagesWithWord[word], tables.pages);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      rough[row] += weight * rarity;
      if (wordBits[row] & (1 << word)) continue;
      wordBits[row] |= 1 << word;
      counts[row] += word === decisive ? needed : 1;
      covered[row] += rarity;
    }
  };

  for (const { field, runs, near, weight, words: named } of clauses) {
    const rows = near || field === 'text' ? [] : tables.rows(field, runs);
    for (const word of named) note(word, rows, weight / named.length);
  }
  const rarestFirst = [...words.keys()].sort((a, b) => pagesWithWord[a] - pagesWithWord[b]);
  const rarest = rarestFirst.find((word) => listed[word] && pagesWithWord[word] > 0);
  const hasEnoughMatches = (): boolean => {
    const matches = rowsHaving(counts, allowed, needed, Infinity);
    // Pages with common words in their titles must not shut out those with the rare word, which need a second to match.
    const telling =
      needed > 1 && rarest !== undefined ? matches.filter((row) => wordBits[row] & (1 << rarest)) : matches;
    return telling.length >= SCORED_MATCHES;
  };
  for (const word of rarestFirst) {
    if (!listed[word] && phrases.some((phrase) => ` ${phrase} `.includes(` ${words[word][0]} `))) {
      note(word, rowsHaving(counts, allowed, 0, Infinity), WORD_WEIGHTS.text);
    } else if (listed[word] || !hasEnoughMatches()) {
      const { inText, inClutter } = listed[word] ?? tables.pagesWith(words[word]);
      note(word, inText, WORD_WEIGHTS.text);
      note(word, inClutter, CLUTTER_WEIGHT);
    }
  }
  return { pagesWithWord, counts, covered, rough };
}

// The two functions below run over most of a large collection's pages, hence their plain loops and typed arrays.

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

function scoreClauses(
  tables: TermTables,
  { clauses }: CollectionQuery,
  pagesWithWord: number[],
  rows: number[],
): Map<number, number> {
  const scores = new Map<number, number>();
  const among = JSON.stringify(rows);
  const rarest = Math.min(...pagesWithWord.map((count) => count || Infinity));
  const isWorthItsTime = ({ field, near, words }: Clause): boolean =>
    field !== 'text' || (near ? words.every(isTelling) : isTelling(words[0]) || pagesWithWord[words[0]] === rarest);
  const isTelling = (word: number): boolean => pagesWithWord[word] <= COMMON_WORD_PAGES;
  for (const { field, runs, near, weight, words } of clauses.filter(isWorthItsTime)) {
    const rarity = words.reduce((sum, word) => sum + rarityOf(pagesWithWord[word], tables.pages), 0) / words.length;
    const match = near ? `NEAR("${runs[0]}" "${runs[1]}", ${PAIR_GAP})` : anyOf(runs);
    for (const [row, share] of tables.shares(field, match, among))
      scores.set(row, (scores.get(row) ?? 0) + weight * rarity * share);
  }
  return scores;
}
