import type { Matches } from '../match.ts';
import { CLUTTER, type PreparedPage } from '../prepared-page.ts';
import { type RarityLevels, rarityOf } from './rarity.ts';

/** Gives a set of the query's words its share of the query, from 0 to 1. */
export type Cover = (words: number) => number;

export interface Covers {
  /** Words weighed by their rarity in the page, in the language, and in both. */
  byPage: Cover;
  byLanguage: Cover;
  cover: Cover;
  /** The same, with the words that the page is all about weighing next to nothing. */
  sharp: Cover;
}

const TITLE_WORD = 0.3;

function coverBy(weights: Float64Array): Cover {
  const total = weights.reduce((sum, weight) => sum + weight, 0) || 1;
  const shares = weights.map((weight) => weight / total);
  return (words) => {
    let sum = 0;
    for (let rest = words; rest !== 0; rest &= rest - 1) sum += shares[31 - Math.clz32(rest & -rest)];
    return sum;
  };
}

/** Words that the page lacks weigh nothing, so that a passage with all the others is a full match. */
export function coversOf({ passages, count }: PreparedPage, matches: Matches, rarity: RarityLevels): Covers {
  const { words, loose, inTitle } = matches;
  const counts = new Float64Array(words.length);
  let total = 0;
  for (let passage = 0; passage < count; passage++) {
    if (passages.flags[passage] & CLUTTER) continue;
    total++;
    for (let rest = loose[passage]; rest !== 0; rest &= rest - 1) counts[31 - Math.clz32(rest & -rest)]++;
  }
  const isPresent = (word: number): number => (matches.inPage >> word) & 1;
  const inPage = counts.map((having, word) => isPresent(word) * Math.log((total + 2) / (Math.max(1, having) + 0.5)));
  const inLanguage = counts.map((_, word) => isPresent(word) && rarityOf(rarity, words[word].terms));
  return {
    byPage: coverBy(inPage),
    byLanguage: coverBy(inLanguage),
    cover: coverBy(inPage.map((weight, word) => weight * (0.5 + inLanguage[word]))),
    sharp: coverBy(inPage.map((weight, word) => weight ** 2 * (inTitle & (1 << word) ? TITLE_WORD : 1))),
  };
}
