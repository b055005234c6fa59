import type { QueryWord } from '../../text/query.ts';
import type { Matches } from '../match.ts';
import { CLUTTER, type PreparedPage } from '../prepared-page.ts';

/** Terms by how rare they are: each text lists, between spaces, those on half as many pages as the one before. */
export type RarityLevels = string[];

const LEVELS = 8;
/** A term of fewer pages may be one site's own. */
const FEWEST_PAGES = 4;

/** From the distinct terms of each page of a collection. */
export function learnRarity(pages: readonly (readonly string[])[]): RarityLevels {
  const counts = new Map<string, number>();
  for (const terms of pages) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const levels = Array.from({ length: LEVELS }, (): string[] => []);
  for (const [term, count] of counts) {
    if (count >= FEWEST_PAGES) levels[Math.floor(Math.log2(pages.length / count))]?.push(term);
  }
  return levels.map((terms) => ` ${terms.sort().join(' ')} `);
}

/** By halving, since a list is in order. Only a query's few words are looked up, so an index would not pay. */
function isListed(list: string, term: string): boolean {
  for (let low = 1, high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    let start = middle;
    let end = middle;
    while (start > low && list[start - 1] !== ' ') start--;
    while (end < high && list[end] !== ' ') end++;
    const listed = list.slice(start, end);
    if (listed === term) return true;
    if (listed < term) low = end + 1;
    else high = start;
  }
  return false;
}

/** From near 0 for a word of most pages to 1. */
export function rarityOf(levels: RarityLevels, terms: readonly string[]): number {
  const level = terms.length > 1 ? -1 : levels.findIndex((list) => isListed(list, terms[0]));
  return level < 0 ? 1 : (level + 1) / (LEVELS + 1);
}

/** Gives a set of the query's words its share of the query, from 0 to 1. */
export type Cover = (words: number) => number;

export interface Covers {
  /** Words weighed by their rarity in the page, in the language, and in both. */
  byPage: Cover;
  byLanguage: Cover;
  cover: Cover;
  /** The same, with the words that the page is all about weighing next to nothing. */
  sharp: Cover;
  /** The words that the page is all about: they are in its title or its address, are another name for its subject, or are all over its text. */
  topic: number;
  /** How rare each of the query's words is in the language, whether the page has it or not. */
  rarities: number[];
}

const TITLE_WORD = 0.3;
/** A word is all over a page if this share of its passages have it, and at least so many. */
const ALL_OVER = { share: 0.2, passages: 8 };
const SHORTEST_SITE_WORD = 3;

export function coverBy(weights: Float64Array): Cover {
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  const shares = weights.map((weight) => weight / total);
  return (words) => {
    let sum = 0;
    for (let rest = words; rest !== 0; rest &= rest - 1) sum += shares[31 - Math.clz32(rest & -rest)];
    return sum;
  };
}

/** Words that the page lacks weigh nothing, so that a passage with all the others is a full match. */
export function coversOf(
  { passages, count, site }: PreparedPage,
  matches: Matches,
  rarity: RarityLevels,
  otherNames: number,
): Covers {
  const { words, loose, inTitle } = matches;
  const counts = new Float64Array(words.length);
  let total = 0;
  for (let passage = 0; passage < count; passage++) {
    if (passages.flags[passage] & CLUTTER) continue;
    total++;
    for (let rest = loose[passage]; rest !== 0; rest &= rest - 1) counts[31 - Math.clz32(rest & -rest)]++;
  }
  const isPresent = (word: number): number => ((matches.inPage & ~matches.framing) >> word) & 1;
  const inPage = counts.map((having, word) => isPresent(word) * Math.log((total + 2) / (Math.max(1, having) + 0.5)));
  const rarities = words.map(({ terms }) => rarityOf(rarity, terms));
  const inLanguage = counts.map((_, word) => isPresent(word) * rarities[word]);
  const isTopic = ({ text }: QueryWord, word: number): boolean =>
    counts[word] >= Math.max(ALL_OVER.passages, ALL_OVER.share * total) ||
    (text.length >= SHORTEST_SITE_WORD && site.includes(text.toLowerCase()));
  const topic = words.reduce(
    (bits, typed, word) => (isTopic(typed, word) ? bits | (1 << word) : bits),
    inTitle | otherNames,
  );
  return {
    topic,
    rarities,
    byPage: coverBy(inPage),
    byLanguage: coverBy(inLanguage),
    cover: coverBy(inPage.map((weight, word) => weight * (0.5 + inLanguage[word]))),
    sharp: coverBy(inPage.map((weight, word) => weight ** 2 * (topic & (1 << word) ? TITLE_WORD : 1))),
  };
}
