import { scratch } from '../scratch.ts';
import { joinsCompounds } from '../text/languages.ts';
import { type QueryWord, queryWords } from '../text/query.ts';
import { synonymsOf } from '../text/synonyms.ts';
import { SUM_OF_MONEY } from './cues.ts';
import { MAX_QUERY_WORDS } from './limits.ts';
import { TABLE_ROW, type PreparedPage } from './prepared-page.ts';
import { Asks, kindsAskedFor, onlyFrames } from './question.ts';

/** Where a query's words are in a page. A set of words is a number, with one bit for each of `words`. */
export interface Matches {
  query: string;
  words: QueryWord[];
  /** The kinds of answer that it asks for (see question.ts), and its words that say no more than that. */
  asks: number;
  framing: number;
  /** Its words such as "price" and "cost". */
  pricing: number;
  /** For each token: the words that it is, ends or abbreviates. */
  ofToken: Int32Array;
  /** For each passage: its words, and those together with the ones that it has in a related form. */
  exact: Int32Array;
  loose: Int32Array;
  /** For each passage: how many times it has a word of the query. */
  hits: Int32Array;
  inTitle: number;
  /** In any form, in the title, the main content or the clutter. */
  inPage: number;
}

const SHORTEST_PREFIX = 4;
const SHARED_LETTERS = 6;
/** Of each part of a compound, in a language that writes it as one word. */
const SHORTEST_PART = 3;

function termAt({ termStarts }: PreparedPage, offset: number): number {
  let low = 0;
  for (let high = termStarts.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (termStarts[middle] <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** Its index among the page's terms, or -1. */
export function indexOfTerm(page: PreparedPage, term: string): number {
  // A search that began with the space before it would stop at every term.
  const wanted = `${term} `;
  let offset = page.terms.indexOf(wanted);
  while (offset > 0 && page.terms[offset - 1] !== ' ') offset = page.terms.indexOf(wanted, offset + 1);
  return offset < 0 ? -1 : termAt(page, offset);
}

/** The terms that a stemmer leaves apart from this one: derived words, compounds, and what it is derived from. */
function relatedTerms(page: PreparedPage, term: string): number[] {
  if (term.length < SHORTEST_PREFIX || term.charCodeAt(0) <= 0x39) return [];
  const related: number[] = [];
  const part = term.slice(0, Math.max(SHARED_LETTERS, term.length - 3));
  const root = term.slice(0, Math.max(SHORTEST_PREFIX, term.length - 3));
  const { terms, termStarts } = page;
  for (let at = terms.indexOf(root); at >= 0; at = terms.indexOf(root, at + 1)) {
    const index = termAt(page, at);
    const opens = termStarts[index] === at;
    const hasPart = terms.startsWith(part, at) && (opens || term.length > SHORTEST_PREFIX);
    if (hasPart || (opens && part.startsWith(terms.slice(at, termStarts[index + 1] - 1)))) related.push(index);
  }
  return related;
}

/** The compounds that a word begins or ends, as "Mehl" does "Roggenmehl", and the words that end it. */
function compoundTerms(page: PreparedPage, term: string): number[] {
  if (term.length < SHORTEST_PART || term.charCodeAt(0) <= 0x39) return [];
  const found: number[] = [];
  const { terms, termStarts } = page;
  for (let at = terms.indexOf(term); at >= 0; at = terms.indexOf(term, at + 1)) {
    const index = termAt(page, at);
    const before = at - termStarts[index];
    const after = termStarts[index + 1] - 1 - at - term.length;
    if (Math.min(before, after) === 0 && before + after >= SHORTEST_PART) found.push(index);
  }
  for (let from = SHORTEST_PART; from <= term.length - SHORTEST_PREFIX; from++)
    found.push(indexOfTerm(page, term.slice(from)));
  return found.filter((index) => index >= 0);
}

/** "$20" says "price" as well as the word does. */
function matchPrices({ passages, count, facts }: PreparedPage, matches: Matches): void {
  if (facts?.price) matches.inPage |= matches.pricing;
  for (let passage = 0; passage < count; passage++) {
    if (!(passages.cues[passage] & SUM_OF_MONEY)) continue;
    matches.loose[passage] |= matches.pricing;
    matches.inPage |= matches.pricing;
  }
}

function markRuns({ tokens }: PreparedPage, terms: number[], bits: number, ofToken: Int32Array): void {
  const last = terms.length - 1;
  for (let at = last; at < tokens.length; at++) {
    let back = 0;
    while (back <= last && tokens[at - back] >> 1 === terms[last - back]) back++;
    if (back > last) ofToken[at] |= bits;
  }
}

/** An abbreviation that the page defines stands for the words of its long form, and the long form for it. */
function matchAbbreviations(page: PreparedPage, bitsOfToken: Int32Array, ofToken: Int32Array): void {
  const { abbreviations, tokens } = page;
  const typed = bitsOfToken.slice();
  for (let at = 0; at < abbreviations.length; at += 2) {
    const short = tokens[abbreviations[at + 1]];
    const long = Array.from(tokens.subarray(abbreviations[at], abbreviations[at + 1]));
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

/** Gathers the words of each passage. `exactBits` and `looseBits` have those of each kind of token. */
function matchPassages(page: PreparedPage, exactBits: Int32Array, looseBits: Int32Array, matches: Matches): void {
  const { tokens, count } = page;
  const { firstToken, endToken, needs, group, block } = page.passages;
  const { ofToken, exact, loose, hits } = matches;
  for (let at = page.firstTitleToken; at < tokens.length; at++)
    matches.inTitle |= (ofToken[at] |= exactBits[tokens[at]]) | looseBits[tokens[at]];
  let inPage = matches.inTitle;
  for (let passage = 0; passage < count; passage++) {
    let found = 0;
    let related = 0;
    for (let at = firstToken[passage], end = endToken[passage]; at < end; at++) {
      const token = tokens[at];
      const bits = ofToken[at] | exactBits[token];
      related |= looseBits[token];
      if (bits === 0) continue;
      ofToken[at] = bits;
      found |= bits;
      hits[passage]++;
    }
    exact[passage] = found;
    inPage |= loose[passage] = found | related;
    // A row says all that its column heads say, and any passage what the name of its group does.
    const heads = block[passage] === TABLE_ROW && found !== 0 ? needs[passage] : -1;
    if (heads >= 0) loose[passage] |= loose[heads];
    if (found !== 0 && group[passage] >= 0) loose[passage] |= loose[group[passage]];
  }
  matches.inPage = inPage;
}

export function matchQuery(page: PreparedPage, query: string): Matches {
  const words = queryWords(query, page.language).slice(0, MAX_QUERY_WORDS);
  const ofToken = scratch.integers(page.tokens.length);
  const exactBits = scratch.integers(page.termStarts.length * 2);
  const looseBits = scratch.integers(page.termStarts.length * 2);
  words.forEach(({ terms, stop, forms }, word) => {
    const bit = 1 << word;
    const indexes = terms.map((term) => indexOfTerm(page, term));
    if (terms.length > 1) return void (indexes.includes(-1) || markRuns(page, indexes, bit, ofToken));
    if (indexes[0] >= 0) exactBits[indexes[0] * 2 + Number(stop)] |= bit;
    // "who" is typed for "WHO", and "IT" may be written "it".
    if (indexes[0] >= 0) looseBits[indexes[0] * 2 + Number(!stop)] |= bit;
    for (const index of relatedTerms(page, terms[0])) looseBits[index * 2] |= bit;
    // A synonym is as good as a word that the page never uses.
    const synonymBits = indexes[0] < 0 ? exactBits : looseBits;
    const synonyms = page.language === 'en' ? synonymsOf(words[word]) : [];
    for (const index of synonyms.map((term) => indexOfTerm(page, term))) if (index >= 0) synonymBits[index * 2] |= bit;
    if (joinsCompounds(page.language)) for (const index of compoundTerms(page, terms[0])) looseBits[index * 2] |= bit;
    for (const index of forms.map(({ term }) => indexOfTerm(page, term))) if (index >= 0) exactBits[index * 2] |= bit;
  });
  if (page.abbreviations.length > 0) matchAbbreviations(page, exactBits, ofToken);

  const wordsThat = (test: (word: string) => boolean): number =>
    words.reduce((bits, { text }, word) => (test(text) ? bits | (1 << word) : bits), 0);
  const framing = wordsThat((word) => onlyFrames(word, query));
  const asks = kindsAskedFor(query, page.language);
  const matches: Matches = {
    query,
    words,
    asks,
    pricing: asks & Asks.price && wordsThat((word) => (kindsAskedFor(word, page.language) & Asks.price) !== 0),
    framing: countBits(framing) < words.length ? framing : 0,
    ofToken,
    exact: scratch.integers(page.count),
    loose: scratch.integers(page.count),
    hits: scratch.integers(page.count),
    inTitle: 0,
    inPage: 0,
  };
  matchPassages(page, exactBits, looseBits, matches);
  if (matches.pricing !== 0) matchPrices(page, matches);
  return matches;
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
