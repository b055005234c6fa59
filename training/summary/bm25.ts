import { matchQuery } from '../../analysis/summary/match.ts';
import { type PreparedPage, textOf } from '../../analysis/summary/prepared-page.ts';
import type { Answer } from '../measures.ts';

const K1 = 1.2;
const B = 0.75;

/**
 * The baseline: all of a page's sentences, the best by BM25 first, for a measure to cut off at any budget. It has our
 * stems and stop words.
 */
export function rankByBm25(page: PreparedPage, query: string): Answer {
  const { words, ofToken, exact } = matchQuery(page, query);
  const { firstToken, endToken } = page.passages;
  const meanLength = page.firstTitleToken / page.count;
  const sentences = Array.from(exact, (_, passage) => ({
    kind: 'text' as const,
    text: textOf(page, passage),
    score: 0,
  }));
  words.forEach((_, word) => {
    const having = [...exact.keys()].filter((passage) => exact[passage] & (1 << word));
    const weight = Math.log(1 + (page.count - having.length + 0.5) / (having.length + 0.5));
    for (const passage of having) {
      const tokens = ofToken.subarray(firstToken[passage], endToken[passage]);
      const count = tokens.filter((bits) => bits & (1 << word)).length;
      sentences[passage].score +=
        (weight * count * (K1 + 1)) / (count + K1 * (1 - B + (B * tokens.length) / meanLength));
    }
  });
  return { sections: sentences.sort((a, b) => b.score - a.score) };
}
