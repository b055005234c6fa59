import * as cue from '../cues.ts';
import { MAX_SEQUEL_LENGTH } from '../limits.ts';
import type { Matches } from '../match.ts';
import { ASKS, CLUTTER, HEADING, LEADS_ON, type PreparedPage, TABLE_ROW, isQuestion } from '../prepared-page.ts';
import type { Signals } from './signals.ts';

const SHORTEST_ANSWER = 5;
/** The first replies gain this share of the question's score. It has halved after so many words, and ends after so many. */
const REPLY_SHARE = 0.15;
const REPLY_FADE = 25;
const REPLY_REACH = 100;
/** A question keeps at most this share of its score, and of its best answer's. */
const QUESTION_SHARE = 0.4;

/** A row is looked up if it has this share of the query, and few others do. It gains so many times the best score. */
const LEAST_ROW_MATCH = 0.6;
const MAX_ROWS = 3;
const MAX_ROW_LENGTH = 30;
const ROW_GAIN = 1.3;

/**
 * Moves scores from what has the query's words to what answers them. The trees learn little of this, since their data
 * has few threads, and its tables are seldom marked as evidence.
 */
export class Answers {
  /** What a passage has gained, and why. */
  readonly gains = new Map<number, { name: string; value: number }>();
  readonly #page: PreparedPage;
  readonly #matches: Matches;
  readonly #signals: Signals;
  readonly #scores: Float32Array;

  constructor(page: PreparedPage, matches: Matches, signals: Signals, scores: Float32Array) {
    this.#page = page;
    this.#matches = matches;
    this.#signals = signals;
    this.#scores = scores;
  }

  favour(): this {
    const { flags, block, needs } = this.#page.passages;
    const rows: number[] = [];
    if (flags[0] & ASKS) this.#favourReplies();
    this.#signals.candidates.forEach((passage) => {
      if (flags[passage] & (ASKS | CLUTTER)) return;
      if (block[passage] !== TABLE_ROW) {
        if (isQuestion(this.#page, passage)) this.#favourAnswer(passage);
      } else if (needs[passage + 1] === passage) this.#favourFirstRow(passage);
      else rows.push(passage);
    });
    if (rows.length > 0) this.#favourLookUp(rows);
    return this;
  }

  #raise(passage: number, gain: number, name: string): void {
    if (gain <= 0) return;
    this.#scores[passage] += gain;
    this.gains.set(passage, { name, value: gain + (this.gains.get(passage)?.value ?? 0) });
  }

  #mayAnswer(passage: number): boolean {
    const { flags, words } = this.#page.passages;
    return (
      !(flags[passage] & (CLUTTER | HEADING)) && words[passage] >= SHORTEST_ANSWER && !isQuestion(this.#page, passage)
    );
  }

  #favourReplies(): void {
    const { flags, words } = this.#page.passages;
    const scores = this.#scores;
    const end = flags.findIndex((bits) => !(bits & ASKS));
    const question = highestOf(scores.subarray(0, end));
    for (let reply = end, read = 0; reply < this.#page.count && read < REPLY_REACH; reply++) {
      if (!this.#mayAnswer(reply)) continue;
      this.#raise(reply, (REPLY_SHARE * question) / (1 + read / REPLY_FADE), 'replies to the opening post');
      read += words[reply];
    }
    const answer = highestOf(scores.subarray(end));
    const share = answer < question ? (QUESTION_SHARE * answer) / question : QUESTION_SHARE;
    for (let passage = 0; passage < end; passage++) scores[passage] *= share;
  }

  /** A question that brings a short answer with it can stay as it is. Any other gives way to the next paragraph. */
  #favourAnswer(question: number): void {
    const { flags, words, lineStart } = this.#page.passages;
    const { next } = this.#signals;
    let answer = next[question];
    const isBrought = flags[question] & LEADS_ON && answer === question + 1 && words[answer] <= MAX_SEQUEL_LENGTH;
    if (isBrought && !isQuestion(this.#page, answer)) return;
    // A name and a date may stand between them.
    for (
      let skipped = 0;
      skipped < 3 && answer >= 0 && !(flags[answer] & HEADING) && !this.#mayAnswer(answer);
      skipped++
    )
      answer = next[answer];
    if (answer < 0 || !this.#mayAnswer(answer) || lineStart[answer] === lineStart[question]) return;
    this.#raise(answer, this.#scores[question] - this.#scores[answer], 'answers a question');
    this.#scores[question] *= QUESTION_SHARE;
  }

  /** Column heads say nothing alone, and any row brings them. */
  #favourFirstRow(heads: number): void {
    this.#raise(heads + 1, this.#scores[heads] - this.#scores[heads + 1], 'column heads');
    this.#scores[heads] = 0;
  }

  /** A row that the query singles out comes first, unless the best sentence already states a finding. */
  #favourLookUp(rows: number[]): void {
    const { block, needs, words, cues } = this.#page.passages;
    const { candidates, cover, inPath, inLeadIn } = this.#signals;
    const { exact, loose, inTitle } = this.#matches;
    const scores = this.#scores;
    const best = candidates.reduce((one, other) => (scores[other] > scores[one] ? other : one));
    if (block[best] !== TABLE_ROW && cues[best] & (cue.FINDING | cue.COMPARISON | cue.STATISTIC)) return;

    const matchOf = (passage: number): number => cover(loose[passage] | inPath[passage] | inLeadIn[passage] | inTitle);
    const least = candidates.reduce((most, passage) => Math.max(most, matchOf(passage)), LEAST_ROW_MATCH);
    const hasOwnWord = (row: number): boolean =>
      (exact[row] & ~inTitle & ~(needs[row] < 0 ? 0 : exact[needs[row]])) !== 0;
    const found = rows.filter((row) => words[row] <= MAX_ROW_LENGTH && hasOwnWord(row) && matchOf(row) >= least);
    const gain = ROW_GAIN * scores[best];
    if (found.length <= MAX_ROWS) for (const row of found) this.#raise(row, gain, 'the row that the query names');
  }
}

function highestOf(scores: Float32Array): number {
  return scores.reduce((most, score) => Math.max(most, score), 0);
}
