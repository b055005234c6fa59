import * as cue from '../cues.ts';
import type { Matches } from '../match.ts';
import { ASKS, type PreparedPage, isNumber } from '../prepared-page.ts';
import { Asks } from '../question.ts';
import { shareInQuery } from './named.ts';
import type { Signals } from './signals.ts';
import { isStep, numberAskedFor } from './wording.ts';

const FAR = 30;

/** Writes the features that tell an answer from a passage that only has the query's words. */
export class AnswerFeatures {
  readonly #page: PreparedPage;
  readonly #matches: Matches;
  readonly #signals: Signals;
  readonly #put: (value: number) => void;
  readonly #headlineShare: number;
  /** From 0 to 1: how far the query asks only for what the whole page is about. Then its words single nothing out. */
  readonly #generality: number;
  /** How often the page has each kind of token, up to 255. */
  readonly #counts: Uint8ClampedArray;

  constructor(page: PreparedPage, matches: Matches, signals: Signals, put: (value: number) => void) {
    this.#page = page;
    this.#matches = matches;
    this.#signals = signals;
    this.#put = put;
    this.#headlineShare = shareInQuery(page, matches, page.firstTitleToken, page.endHeadlineToken);
    this.#generality = signals.cover(signals.topic) ** 2;
    const counts = (this.#counts = new Uint8ClampedArray(page.termStarts.length * 2));
    for (let at = 0; at < page.tokens.length; at++) counts[page.tokens[at]]++;
  }

  write(passage: number): void {
    this.#kindOfAnswer(passage);
    this.#news(passage);
    this.#opening(passage);
    this.#thread(passage);
  }

  /** 0 if the query does not ask for the kind, and otherwise 1 or -1 for whether the passage has it. */
  #ifAsked(kind: number, has: number | boolean): void {
    this.#put(this.#matches.asks & kind ? (has ? 1 : -1) : 0);
  }

  #kindOfAnswer(passage: number): void {
    const { passages } = this.#page;
    const { asks } = this.#matches;
    const cues = passages.cues[passage];
    this.#put(numberAskedFor(this.#page, this.#matches, passage));
    this.#ifAsked(Asks.name, passages.capitals[passage] > 2);
    this.#ifAsked(Asks.reason | Asks.comparison, cues & (asks & Asks.reason ? cue.CAUSE : cue.COMPARISON));
    this.#ifAsked(Asks.steps, asks & Asks.steps && isStep(this.#page, passage));
    this.#put(cues & cue.ADVICE ? 1 : 0);
    this.#put(cues & cue.SUM_OF_MONEY ? 1 : 0);
  }

  #news(passage: number): void {
    const { tokens, passages } = this.#page;
    const { ofToken } = this.#matches;
    let telling = 0;
    let asked = 0;
    let repeated = 0;
    let lastWord = -Infinity;
    let lastNumber = -Infinity;
    let gap = FAR;
    for (let at = passages.firstToken[passage]; at < passages.endToken[passage]; at++) {
      const token = tokens[at];
      if (token & 1) continue;
      telling++;
      if (ofToken[at] !== 0) {
        asked++;
        lastWord = at;
      } else if (isNumber(this.#page, token)) lastNumber = at;
      else if (this.#counts[token] > 2) repeated++;
      if (Math.abs(lastWord - lastNumber) < gap) gap = Math.abs(lastWord - lastNumber);
    }
    this.#put(asked / (telling || 1));
    this.#put(repeated / (telling - asked + 2));
    this.#put(gap);
    const { sharp, topic, inPath, inLeadIn, wordsIntoSection, wordsAfterLeadIn } = this.#signals;
    this.#put(sharp(this.#matches.loose[passage] & ~topic));
    this.#put(sharp(inPath[passage] & ~topic) / (1 + wordsIntoSection[passage] / 100));
    this.#put(sharp(inLeadIn[passage] & ~topic) / (1 + wordsAfterLeadIn[passage] / 50));
  }

  #opening(passage: number): void {
    const { parent, firstToken, endToken } = this.#page.passages;
    const { cover, subjectOf, defining, sentencesBefore } = this.#signals;
    const subject = subjectOf(passage);
    const heading = parent[passage];
    this.#put(subject === -1 ? -1 : cover(subject));
    this.#ifAsked(Asks.meaning, subject > 0);
    this.#put(defining === undefined || passage < defining ? -1 : Math.min(FAR, passage - defining));
    this.#put(this.#headlineShare);
    this.#put(this.#generality);
    this.#put(this.#generality / (1 + sentencesBefore[passage] / 4));
    this.#put(heading < 0 ? -1 : shareInQuery(this.#page, this.#matches, firstToken[heading], endToken[heading]));
    this.#put(sentencesBefore[passage]);
    this.#put(sentencesBefore[passage] - (heading < 0 ? 0 : sentencesBefore[heading]));
  }

  #thread(passage: number): void {
    const { passages, posts } = this.#page;
    const post = passages.post[passage];
    const isReply = post >= 0 && posts[post].role === 'reply';
    this.#put(passages.flags[passage] & ASKS ? 1 : 0);
    this.#put(isReply ? post : -1);
    this.#put(isReply ? this.#signals.wordsIntoPost[passage] : -1);
  }
}
