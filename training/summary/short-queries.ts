import { seededRandom } from '../../analysis/numbers.ts';
import { type RarityLevels, rarityOf } from '../../analysis/summary/tree/rarity.ts';
import { queryWords } from '../../analysis/text/query.ts';

const FEWEST_WORDS = 2;
const MAX_WORDS = 5;

/**
 * Two to five words of a long query, as a searcher might have typed it: in order, and more likely the rare and the
 * early ones. It looks at neither the page nor the evidence. A query that is short already gives nothing.
 */
export function shorten(query: string, rarity: RarityLevels, seed: number): string | undefined {
  const words = queryWords(query);
  if (words.length <= MAX_WORDS) return undefined;
  const random = seededRandom(`${seed} ${query}`);
  const length = FEWEST_WORDS + Math.floor(random() * (MAX_WORDS - FEWEST_WORDS + 1));
  return words
    .map(({ text, terms }, place) => ({ text, place, key: rarityOf(rarity, terms) + random() - place / words.length }))
    .sort((a, b) => b.key - a.key)
    .slice(0, length)
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text)
    .join(' ');
}
