import { scratch } from '../scratch.ts';
import type { Span } from '../text/tokens.ts';
import type { Matches } from './match.ts';
import { CLUTTER, HEADING, type PreparedPage } from './prepared-page.ts';
import type { Fill } from './steps.ts';
import type { Explanation, SummaryOptions } from './types.ts';

/** A method's verdict on a page's passages. It never depends on the budget. */
export interface Ranking {
  /** The best first. It is read only as far as a budget needs. */
  order: Iterable<number>;
  scores: ArrayLike<number>;
  reasons(passage: number): Explanation['reasons'];
  /** How much each of the query's words tells. Without this they all tell as much. */
  weights?: ArrayLike<number>;
}

/** A way to summarise. All of them run in the one pipeline of summarize.ts. */
export interface SummaryMethod {
  description: string;
  rank(page: PreparedPage, matches: Matches, options: SummaryOptions): Ranking;
  /** It ranks by a model, which a user may replace, and its scores are probabilities. */
  takesModel?: true;
  /** Which of the headings above a sentence show with it. Without this the summary is flat. */
  showsHeading?(page: PreparedPage, matches: Matches, heading: number, isNeeded: boolean): boolean;
  /** The ever larger spans of the page's text in which a passage can show. Without this it shows whole. */
  cuts?(page: PreparedPage, matches: Matches, passage: number): Span[];
  /** How it fills a budget. Without this it takes whole passages alone. */
  fill?: Fill;
  /** A passage brings what it cannot be understood without. */
  bringsContext?: true;
  /** It is never longer than this, whatever the budget. */
  mostWords?: number;
}

/** The passages that have something to read and none of the flags. */
export function passagesWithout({ passages, count }: PreparedPage, unwanted: number): number[] {
  const found: number[] = [];
  for (let passage = 0; passage < count; passage++) {
    if (!(passages.flags[passage] & unwanted) && passages.endToken[passage] > passages.firstToken[passage])
      found.push(passage);
  }
  return found;
}

/** The main content's sentences. A page of headings alone has only those to show. */
export function contentSentences(page: PreparedPage, unwanted: number = 0): number[] {
  const sentences = passagesWithout(page, unwanted | CLUTTER | HEADING);
  return sentences.length > 0 ? sentences : passagesWithout(page, unwanted | CLUTTER);
}

/** Sorts in place. Ties keep the page's order. */
export function byScore(passages: number[], scores: ArrayLike<number>): number[] {
  return passages.sort((a, b) => scores[b] - scores[a] || a - b);
}

/** The first so many of `byScore`, without sorting the others. */
export function bestOf(passages: readonly number[], scores: Float32Array, count: number): number[] {
  const values = scratch.floats(passages.length);
  for (let at = 0; at < passages.length; at++) values[at] = scores[passages[at]];
  const least = values.sort().at(-count) ?? -Infinity;
  return byScore(
    passages.filter((passage) => scores[passage] >= least),
    scores,
  ).slice(0, count);
}
