import { markWords } from '../text/query.ts';
import type { Span } from '../text/tokens.ts';
import { countWords, endOfWords } from '../text/words.ts';
import { trimmed } from './clauses.ts';
import { type Matches, countBits } from './match.ts';
import { type PreparedPage, textOf } from './prepared-page.ts';
import { type Ranking, byScore, contentSentences } from './ranking.ts';

/** Two or three lines, as search engines show. */
export const SNIPPET_WORDS = 30;
const FRAGMENT_WORDS = 20;
const SHORTEST_FRAGMENT = 6;
const WORDS_BEFORE_MATCH = 4;

export function rankByQueryWords(page: PreparedPage, { exact }: Matches): Ranking {
  const scores = exact.map(countBits);
  return {
    order: byScore(contentSentences(page), scores),
    scores,
    reasons: (passage) => [{ name: 'query words', value: scores[passage] }],
  };
}

/** Fragments of a sentence that begin a little before its first query word, and end wherever they must. */
export function fragmentsAroundMatch(page: PreparedPage, { words }: Matches, passage: number): Span[] {
  const text = textOf(page, passage);
  const before = countWords(text, 0, markWords(text, words, page.language)[0]?.start ?? 0);
  const skipped = Math.min(before - WORDS_BEFORE_MATCH, page.passages.words[passage] - FRAGMENT_WORDS);
  const from = skipped > 0 ? endOfWords(text, 0, text.length, skipped) : 0;
  const offset = page.passages.start[passage];
  const spans: Span[] = [];
  for (let length = SHORTEST_FRAGMENT; length <= FRAGMENT_WORDS; length += 2) {
    spans.push(trimmed(page.text, offset + from, offset + endOfWords(text, from, text.length, length)));
  }
  return spans;
}
