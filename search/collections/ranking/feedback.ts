import { scanTokens } from '../../../analysis/text/tokens.ts';
import { rarityOf } from './query.ts';

export const FEEDBACK = {
  /** How many of the best passages are taken for right, and how fast that trust falls with their scores. */
  passages: 8,
  doubt: 4,
  /** How many of their words are looked up, and how many of those are then used. */
  lookedUp: 100,
  words: 30,
  /** What likeness to them is worth, against the best score. */
  weight: 0.8,
};

export interface Passage {
  text: string;
  score: number;
}

interface Bag {
  /** By the id of a term. */
  counts: Map<number, number>;
  length: number;
}

/**
 * Pseudo-relevance feedback. The best answers to a question share words that the question lacks, so a passage gains by
 * having the words that are typical of the first few. It gives what to add to each passage's score.
 */
export async function feedbackGains(
  passages: Passage[],
  pages: number,
  pagesWithWords: (words: string[]) => Promise<number[]>,
): Promise<number[]> {
  const spellings = new Map<number, string>();
  const trusted = passages.toSorted((a, b) => b.score - a.score).slice(0, FEEDBACK.passages);
  const model = new Map<number, number>();
  for (const { text, score } of trusted) {
    const { counts, length } = bagOf(text, spellings);
    const trust = (score / trusted[0].score) ** FEEDBACK.doubt;
    for (const [id, count] of counts) model.set(id, (model.get(id) ?? 0) + (trust * count) / length);
  }
  const common = heaviest([...model], FEEDBACK.lookedUp);
  const counted = await pagesWithWords(common.map(([id]) => spellings.get(id)!));
  // A word in one page alone would only lift the passage that it came from.
  const typical = heaviest(
    common.map(([id, weight], at) => [id, counted[at] > 1 ? weight * rarityOf(counted[at], pages) : 0]),
    FEEDBACK.words,
  );

  const bags = passages.map(({ text }) => bagOf(text));
  const usual = bags.reduce((sum, { length }) => sum + length, 1) / bags.length;
  const likeness = bags.map(({ counts, length }) =>
    typical.reduce((sum, [id, weight]) => {
      const count = counts.get(id) ?? 0;
      return sum + (weight * count) / (count + 0.4 + (1.1 * length) / usual);
    }, 0),
  );
  const most = Math.max(...likeness);
  return likeness.map((each) => (most > 0 ? (FEEDBACK.weight * trusted[0].score * each) / most : 0));
}

function bagOf(text: string, spellings?: Map<number, string>): Bag {
  const { keys, starts, ends, count: length } = scanTokens(text, '');
  const counts = new Map<number, number>();
  for (let token = 0; token < length; token++) {
    if (keys[token] & 1) continue;
    const id = keys[token] >> 1;
    counts.set(id, (counts.get(id) ?? 0) + 1);
    if (spellings && !spellings.has(id)) spellings.set(id, text.slice(starts[token], ends[token]).toLowerCase());
  }
  return { counts, length };
}

function heaviest(weights: [id: number, weight: number][], count: number): [id: number, weight: number][] {
  return weights.sort((a, b) => b[1] - a[1]).slice(0, count);
}
