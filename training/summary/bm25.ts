import { mean } from '../../analysis/numbers.ts';
import { matchQuery } from '../../analysis/summary/match.ts';
import { type PreparedPage, textOf } from '../../analysis/summary/prepared-page.ts';
import type { Answer } from '../measures.ts';

const K1 = 1.2;
const B = 0.75;

/** Scores texts among each other. Each is given as its share of `Matches.ofToken`, so it has our stems and stop words. */
export function scoreByBm25(texts: readonly Int32Array[]): number[] {
  const meanLength = mean(texts.map(({ length }) => length));
  const counts = texts.map((tokens) => {
    const ofWord = new Map<number, number>();
    for (const bits of tokens) {
      for (let rest = bits; rest !== 0; rest &= rest - 1) ofWord.set(rest & -rest, (ofWord.get(rest & -rest) ?? 0) + 1);
    }
    return ofWord;
  });
  const having = new Map<number, number>();
  for (const ofWord of counts) for (const word of ofWord.keys()) having.set(word, (having.get(word) ?? 0) + 1);
  return counts.map((ofWord, at) =>
    [...ofWord].reduce((sum, [word, count]) => {
      const weight = Math.log(1 + (texts.length - having.get(word)! + 0.5) / (having.get(word)! + 0.5));
      return sum + (weight * count * (K1 + 1)) / (count + K1 * (1 - B + (B * texts[at].length) / meanLength));
    }, 0),
  );
}

/** The baseline: all of a page's sentences, the best by BM25 first, for a measure to cut off at any budget. */
export function rankByBm25(page: PreparedPage, query: string): Answer {
  const { ofToken } = matchQuery(page, query);
  const { firstToken, endToken } = page.passages;
  const passages = Array.from({ length: page.count }, (_, passage) => passage);
  const scores = scoreByBm25(passages.map((passage) => ofToken.subarray(firstToken[passage], endToken[passage])));
  passages.sort((a, b) => scores[b] - scores[a]);
  return { sections: passages.map((passage) => ({ kind: 'text', text: textOf(page, passage) })) };
}
