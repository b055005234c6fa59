import * as cue from '../cues.ts';
import { MAX_SEQUEL_LENGTH } from '../limits.ts';
import type { Matches } from '../match.ts';
import {
  ASKS,
  BACK_MATTER,
  CAPTION,
  CLUTTER,
  HEADING,
  LEADS_ON,
  type PreparedPage,
  TABLE_ROW,
  isQuestion,
  isSentence,
  textOf,
} from '../prepared-page.ts';
import { Asks } from '../question.ts';
import type { Explanation } from '../types.ts';
import { listAskedFor } from './lists.ts';
import { replyGains } from './replies.ts';
import type { Signals } from './signals.ts';
import { isStep, mayAnswer, numberAskedFor, onlyPromises, tellsStory } from './wording.ts';

/** A question keeps at most this share of its score, and of its best answer's. */
const QUESTION_SHARE = 0.4;

/** The sentence that says what the query names scores so many times the best. */
const DEFINITION_LEAD = 2;

/** A row is looked up if it has this share of the query, and few others do. It gains so many times the best score. */
const LEAST_ROW_MATCH = 0.6;
const MAX_ROWS = 3;
const MAX_ROW_LENGTH = 30;
const ROW_GAIN = 1.3;

/** For these, a row with the query's words is seldom the answer. */
const NOT_LOOKED_UP = Asks.name | Asks.reason | Asks.steps;

/** What a score is multiplied by. A number gains more when the query's words single nothing out. */
const FACTORS = {
  number: 1.5,
  numberAlone: 4,
  usual: 1.3,
  step: 1.5,
  namedSection: 2,
  caption: 0.5,
  promise: 0.3,
  story: 0.4,
  otherPrice: 0.02,
};
/** Wording is read only where a passage has this share of the best score. */
const NEAR_TOP = 0.15;

const MAX_ITEMS = 10;
/** The product's price gains so many times the best score. */
const PRICE_LEAD = 4;

/**
 * Moves scores from what has the query's words to what answers them. The trees learn little of this, since their data
 * has few threads, and its tables are seldom marked as evidence.
 */
export class Answers {
  /** What a passage has gained or lost, and why. */
  readonly gains = new Map<number, Explanation['reasons']>();
  /** The items of the list that the query asks for. They must be taken in this order. */
  list: number[] = [];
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
    this.#favourNumbers();
    this.#weighWording();
    if (this.#page.posts.length > 0) this.#favourReplies();
    this.#signals.candidates.forEach((passage) => {
      if (flags[passage] & (ASKS | CLUTTER)) return;
      if (block[passage] !== TABLE_ROW) {
        if (isQuestion(this.#page, passage)) this.#favourAnswer(passage);
      } else if (needs[passage + 1] === passage) this.#favourFirstRow(passage);
      else rows.push(passage);
    });
    if (rows.length > 0 && !(this.#matches.asks & NOT_LOOKED_UP)) this.#favourLookUp(rows);
    this.#favourDefinition();
    this.#favourList();
    if (this.#matches.asks & Asks.price) this.#favourPrice();
    return this;
  }

  #raise(passage: number, gain: number, name: string): void {
    if (gain > 0) this.#move(passage, gain, name);
  }

  #move(passage: number, gain: number, name: string): void {
    this.#scores[passage] += gain;
    this.gains.set(passage, [{ name, value: gain }, ...(this.gains.get(passage) ?? [])]);
  }

  #scale(passage: number, factor: number, name: string): void {
    this.#move(passage, (factor - 1) * this.#scores[passage], name);
  }

  #favourNumbers(): void {
    const { candidates, cover, topic } = this.#signals;
    const factor = FACTORS.number + (FACTORS.numberAlone - FACTORS.number) * cover(topic | this.#matches.pricing) ** 2;
    for (const passage of candidates) {
      if (numberAskedFor(this.#page, this.#matches, passage) < 1) continue;
      const usual = this.#page.passages.cues[passage] & cue.ADVICE ? FACTORS.usual : 1;
      this.#scale(passage, factor * usual, 'has the kind of number that is asked for');
    }
  }

  #weighWording(): void {
    const page = this.#page;
    const { cues, post, block } = page.passages;
    const { asks } = this.#matches;
    const least = NEAR_TOP * highestOf(this.#scores);
    for (const passage of this.#signals.candidates) {
      if (this.#scores[passage] < least) continue;
      if (block[passage] === CAPTION) this.#scale(passage, FACTORS.caption, 'is a caption');
      if (asks & Asks.steps && isStep(page, passage)) this.#scale(passage, FACTORS.step, 'says what to do');
      if (onlyPromises(page, passage)) this.#scale(passage, FACTORS.promise, 'only promises an answer');
      else if (asks && post[passage] < 0 && cues[passage] & cue.FIRST_PERSON && tellsStory(page, passage))
        this.#scale(passage, FACTORS.story, "tells its writer's own story");
    }
  }

  #favourList(): void {
    this.list = listAskedFor(this.#page, this.#matches, this.#signals).slice(0, MAX_ITEMS);
    const highest = highestOf(this.#scores);
    for (const item of this.list) this.#raise(item, highest - this.#scores[item], 'is in the list that is asked for');
  }

  /** A shop's page has many sums, and its markup says which is the product's. */
  #favourPrice(): void {
    const { facts, passages } = this.#page;
    const { cover, topic } = this.#signals;
    const { inPage, pricing } = this.#matches;
    if (!facts?.price || cover(inPage & ~topic & ~pricing) > 0) return;
    const amount = writtenAs(facts.price.amount);
    const stating = [...passages.cues.keys()].filter(
      (passage) =>
        passages.cues[passage] & cue.SUM_OF_MONEY &&
        !(passages.flags[passage] & BACK_MATTER) &&
        amount.test(textOf(this.#page, passage)),
    );
    const price = stating.find((passage) => !(passages.flags[passage] & CLUTTER)) ?? stating[0];
    if (price === undefined) return;
    this.#raise(price, PRICE_LEAD * highestOf(this.#scores), "is the product's price");
    for (const other of this.#signals.candidates) {
      if (other !== price && passages.cues[other] & cue.SUM_OF_MONEY && !isSentence(this.#page, other))
        this.#scale(other, FACTORS.otherPrice, "is a sum other than the product's price");
    }
  }

  #favourDefinition(): void {
    const { defining } = this.#signals;
    if (defining === undefined) return;
    const { parent } = this.#page.passages;
    const { inPath, topic, candidates } = this.#signals;
    for (const passage of parent[defining] >= 0 && inPath[defining] & ~topic ? candidates : []) {
      if (parent[passage] === parent[defining])
        this.#scale(passage, FACTORS.namedSection, 'is in the section that the query names');
    }
    this.#raise(
      defining,
      DEFINITION_LEAD * highestOf(this.#scores) - this.#scores[defining],
      'says what the query names',
    );
  }

  #favourReplies(): void {
    const { flags } = this.#page.passages;
    const scores = this.#scores;
    const question = [...flags.keys()].filter((passage) => flags[passage] & ASKS);
    if (question.length === 0) return;
    const highest = highestOf(scores);
    for (const { passage, gain, isBest } of replyGains(this.#page, this.#matches, this.#signals, question))
      this.#raise(passage, gain * highest, isBest ? 'opens the accepted or most voted reply' : 'opens a reply');
    const asking = question.reduce((most, passage) => Math.max(most, scores[passage]), 0);
    const share = QUESTION_SHARE * Math.min(1, highestOf(scores.subarray(question.at(-1)! + 1)) / asking || 1);
    for (const passage of question) scores[passage] *= share;
  }

  /** A question that brings a short answer with it can stay as it is. Any other gives way to what follows it. */
  #favourAnswer(question: number): void {
    const { flags, words } = this.#page.passages;
    const { next } = this.#signals;
    let answer = next[question];
    const isBrought = flags[question] & LEADS_ON && answer === question + 1 && words[answer] <= MAX_SEQUEL_LENGTH;
    if (isBrought && !isQuestion(this.#page, answer)) return;
    // A name and a date may stand between them.
    for (
      let skipped = 0;
      skipped < 3 && answer >= 0 && !(flags[answer] & HEADING) && !mayAnswer(this.#page, answer);
      skipped++
    )
      answer = next[answer];
    if (answer < 0 || !mayAnswer(this.#page, answer)) return;
    this.#raise(answer, this.#scores[question] - this.#scores[answer], 'follows a question');
    this.#scores[question] *= QUESTION_SHARE;
  }

  /** Column heads say nothing alone, and any row brings them. */
  #favourFirstRow(heads: number): void {
    this.#raise(
      heads + 1,
      this.#scores[heads] - this.#scores[heads + 1],
      'is the first row under matching column heads',
    );
    this.#scores[heads] = 0;
  }

  /** A row that the query singles out comes first, unless the best sentence already states a finding. */
  #favourLookUp(rows: number[]): void {
    const { block, needs, words, cues } = this.#page.passages;
    const { candidates, cover, inPath, inLeadIn } = this.#signals;
    const { exact, loose, inTitle } = this.#matches;
    const scores = this.#scores;
    const best = candidates.reduce((one, other) => (scores[other] > scores[one] ? other : one));
    if (block[best] !== TABLE_ROW && cues[best] & (cue.FINDING | cue.COMPARISON)) return;

    const matchOf = (passage: number): number => cover(loose[passage] | inPath[passage] | inLeadIn[passage] | inTitle);
    const least = candidates.reduce((most, passage) => Math.max(most, matchOf(passage)), LEAST_ROW_MATCH);
    const hasOwnWord = (row: number): boolean =>
      (exact[row] & ~inTitle & ~(needs[row] < 0 ? 0 : exact[needs[row]])) !== 0;
    const found = rows.filter(
      (row) =>
        words[row] <= MAX_ROW_LENGTH &&
        textOf(this.#page, row).includes(' | ') &&
        hasOwnWord(row) &&
        matchOf(row) >= least,
    );
    const gain = ROW_GAIN * scores[best];
    if (found.length <= MAX_ROWS) for (const row of found) this.#raise(row, gain, 'is the row that the query names');
  }
}

/** Finds an amount however its thousands and cents are set off. */
function writtenAs(amount: number): RegExp {
  const digits = amount
    .toFixed(2)
    .replace(/\.00$/, '')
    .replace(/\B(?=(?:\d{3})+\b)|\./g, '[.,\\s]?');
  return new RegExp(`(?<![\\d.,])${digits}(?:[.,]00)?(?![.,]?\\d)`);
}

function highestOf(scores: Float32Array): number {
  return scores.reduce((most, score) => Math.max(most, score), 0);
}
