import { plainWords } from '../../analysis/labels/labels.ts';
import { type PreparedPage, textOf } from '../../analysis/summary/prepared-page.ts';
import type { Answer } from '../measures.ts';

const K1 = 1.2;
const B = 0.75;

/** The baseline: all of a page's sentences, the best by BM25 first, for a measure to cut off at any budget. */
export function rankByBm25(page: PreparedPage, query: string): Answer {
  const sentences = Array.from({ length: page.count }, (_, passage) => {
    const text = textOf(page, passage);
    return { kind: 'text' as const, text, words: plainWords(text), score: 0 };
  });
  const meanLength = sentences.reduce((sum, { words }) => sum + words.length, 0) / sentences.length;
  for (const wanted of new Set(plainWords(query))) {
    const having = sentences.filter(({ words }) => words.includes(wanted));
    const weight = Math.log(1 + (sentences.length - having.length + 0.5) / (having.length + 0.5));
    for (const sentence of having) {
      const count = sentence.words.filter((word) => word === wanted).length;
      sentence.score += (weight * count * (K1 + 1)) / (count + K1 * (1 - B + (B * sentence.words.length) / meanLength));
    }
  }
  return { sections: sentences.sort((a, b) => b.score - a.score) };
}
