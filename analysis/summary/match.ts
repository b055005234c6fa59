import { type QueryWord, queryWords } from '../text/query.ts';
import { MOST_QUERY_WORDS } from './limits.ts';
import { CLUTTER, TABLE_ROW, type PageView } from './prepared-page.ts';

/** Where a query's words are in a page. A set of words is a number, with one bit for each of `words`. */
export interface Matches {
  query: string;
  words: QueryWord[];
  /** For each token: the words that it is, ends or abbreviates. */
  ofToken: Int32Array;
  /** For each passage: its words, and those together with the ones that it has in a related form. */
  exact: Int32Array;
  loose: Int32Array;
  /** For each passage: how many times it has a word of the query. */
  hits: Int32Array;
  inTitle: number;
  /** In any form, in the title or the main content; and in those or the clutter. */
  inContent: number;
  inPage: number;
}

const SHORTEST_PREFIX = 4;
const SHARED_LETTERS = 6;

function termAt({ termStarts }: PageView, offset: number): number {
  let low = 0;
  for (let high = termStarts.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (termStarts[middle] <= offset) low = middle;
    else high = middle;
  }
  return low;
}

function indexOfTerm(page: PageView, term: string): number {
  const offset = page.terms.indexOf(` ${term} `);
  return offset < 0 ? -1 : termAt(page, offset + 1);
}

/** The terms that a stemmer leaves apart from this one: derived words, compounds, and what it is derived from. */
function relatedTerms(page: PageView, term: string): number[] {
  if (term.length < SHORTEST_PREFIX || term.charCodeAt(0) <= 0x39) return [];
  const related: number[] = [];
  const part = term.length === SHORTEST_PREFIX ? ` ${term}` : term.slice(0, Math.max(SHARED_LETTERS, term.length - 3));
  for (let at = page.terms.indexOf(part); at >= 0; at = page.terms.indexOf(part, at + 1))
    related.push(termAt(page, at + 1));
  for (let length = Math.max(SHORTEST_PREFIX, term.length - 3); length < Math.min(term.length, part.length); length++) {
    related.push(indexOfTerm(page, term.slice(0, length)));
  }
  return related.filter((index) => index >= 0);
}

function markRuns({ tokens }: PageView, terms: number[], bits: number, ofToken: Int32Array): void {
  const last = terms.length - 1;
  for (let at = last; at < tokens.length; at++) {
    let back = 0;
    while (back <= last && tokens[at - back] >> 1 === terms[last - back]) back++;
    if (back > last) ofToken[at] |= bits;
  }
}

/** An abbreviation that the page defines stands for the words of its long form, and the long form for it. */
function matchAbbreviations(page: PageView, bitsOfToken: Int32Array, ofToken: Int32Array): void {
  const { abbreviations, tokens } = page;
  const typed = bitsOfToken.slice();
  for (let at = 0; at < abbreviations.length; at += 3) {
    const short = abbreviations[at];
    const long = Array.from(tokens.subarray(abbreviations[at + 1], abbreviations[at + 2]));
    if (typed[short])
      markRuns(
        page,
        long.map((token) => token >> 1),
        typed[short],
        ofToken,
      );
    const asked = long.filter((token) => typed[token] !== 0);
    if (asked.length * 2 < long.filter((token) => !(token & 1)).length) continue;
    for (const token of asked) bitsOfToken[short] |= typed[token];
  }
}

export function matchQuery(page: PageView, query: string): Matches {
  const { tokens, passages, count } = page;
  const words = queryWords(query, page.language).slice(0, MOST_QUERY_WORDS);
  const ofToken = new Int32Array(tokens.length);
  const exactBits = new Int32Array(page.termStarts.length * 2);
  const looseBits = new Int32Array(page.termStarts.length * 2);
  words.forEach(({ terms, stop }, word) => {
    const bit = 1 << word;
    const indexes = terms.map((term) => indexOfTerm(page, term));
    if (terms.length > 1) return void (indexes.includes(-1) || markRuns(page, indexes, bit, ofToken));
    if (indexes[0] >= 0) exactBits[indexes[0] * 2 + Number(stop)] |= bit;
    // "who" is typed for "WHO", and "IT" may be written "it".
    if (indexes[0] >= 0) looseBits[indexes[0] * 2 + Number(!stop)] |= bit;
    for (const index of relatedTerms(page, terms[0])) looseBits[index * 2] |= bit;
  });
  if (page.abbreviations.length > 0) matchAbbreviations(page, exactBits, ofToken);

  let inTitle = 0;
  for (let at = 0; at < page.titleTokens; at++) inTitle |= ofToken[at] | exactBits[tokens[at]] | looseBits[tokens[at]];
  const exact = new Int32Array(count);
  const loose = new Int32Array(count);
  const hits = new Int32Array(count);
  let inContent = inTitle;
  let inPage = inTitle;
  for (let passage = 0; passage < count; passage++) {
    let found = 0;
    let related = 0;
    for (let at = passages.firstToken[passage], end = passages.endToken[passage]; at < end; at++) {
      const bits = (ofToken[at] |= exactBits[tokens[at]]);
      if (bits !== 0) hits[passage]++;
      found |= bits;
      related |= looseBits[tokens[at]];
    }
    exact[passage] = found;
    inPage |= loose[passage] = found | related;
    // A row says all that its column heads say.
    const heads = passages.needs[passage];
    if (found !== 0 && heads >= 0 && passages.block[passage] === TABLE_ROW) loose[passage] |= loose[heads];
    if (!(passages.flags[passage] & CLUTTER)) inContent |= loose[passage];
  }
  return { query, words, ofToken, exact, loose, hits, inTitle, inContent, inPage };
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
