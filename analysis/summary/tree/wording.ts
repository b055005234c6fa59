import * as cue from '../cues.ts';
import type { Matches } from '../match.ts';
import {
  BACK_MATTER,
  CLUTTER,
  CODE,
  HEADING,
  type PreparedPage,
  isNumber,
  isQuestion,
  sequelOf,
  textOf,
} from '../prepared-page.ts';
import { Asks } from '../question.ts';

// What kind of thing a passage says: an order, a number, a promise or a story. The patterns know English alone.

/** Up to where an order's verb stands, as in "2. Then …" or "To stop it, …". */
const BEFORE_VERB =
  /(?:(?:Step )?\d+[.):]? (?:[-–—] )?)?(?:(?:To|If|When|Once) [^,.]{3,80}, |(?:Then|Next|First|Now|Finally|Just|Simply|Always),? |You (?:can|should|need to|must) )?/iy;
/** A common verb, or any bare word that takes an object, as in "Gather your tools". */
const VERB = new RegExp(
  '(?:add|apply|avoid|bake|call|change|check|choose|clean|click|connect|create|cut|edit|enter|find|get|go|hold|insert|install|keep|' +
    'leave|make|mix|open|pass|place|pour|press|put|remove|replace|run|select|set|specify|start|take|tap|try|turn|type|use|wait) |' +
    '(?!(?:with|from|when|while|after|before|over|under|since|once|then|here|there|that|what|about|during|although|though|because|where|like|even|through|within|without|among|despite|both|into|only|given)\\b)' +
    '[a-z]{4,}(?<!ing|ed|ly|[^s]s) (?:up |out |off |down )?(?:your|the|an?|any|all|each|it|them|how|if) ',
  'iy',
);

export function isImperative({ text, passages }: PreparedPage, passage: number): boolean {
  BEFORE_VERB.lastIndex = passages.start[passage];
  BEFORE_VERB.test(text);
  VERB.lastIndex = BEFORE_VERB.lastIndex;
  return VERB.test(text);
}

/** 1 if a passage has the kind of number that the query asks for, a half for another number, and -1 for none. */
export function numberAskedFor(page: PreparedPage, { asks, ofToken }: Matches, passage: number): number {
  if (!(asks & (Asks.price | Asks.time | Asks.amount))) return 0;
  const { cues, numbers, firstToken, endToken } = page.passages;
  // A number that the query has itself, as in "ferry 12", is no answer.
  let hasNumber = (cues[passage] & cue.NUMBER_WORD) !== 0;
  for (let at = firstToken[passage]; numbers[passage] > 0 && !hasNumber && at < endToken[passage]; at++)
    hasNumber = ofToken[at] === 0 && isNumber(page, page.tokens[at]);
  if (asks & Asks.time && cues[passage] & (hasNumber ? cue.YEAR_OR_HOUR | cue.MONTH : cue.MONTH)) return 1;
  if (!hasNumber) return -1;
  if (asks & Asks.price) return cues[passage] & cue.SUM_OF_MONEY ? 1 : 0.5;
  return asks & Asks.amount ? 1 : 0.5;
}

/** An order, an item of a numbered list, code, or the line that introduces code. */
export function isStep(page: PreparedPage, passage: number): boolean {
  const { ordinal, block } = page.passages;
  return (
    ordinal[passage] >= 0 ||
    block[passage] === CODE ||
    block[sequelOf(page, passage)] === CODE ||
    isImperative(page, passage)
  );
}

const SHORTEST_ANSWER = 5;

/** It is the page's own text, is more than a name or a date, and asks nothing. */
export function mayAnswer(page: PreparedPage, passage: number): boolean {
  const { flags, words } = page.passages;
  return (
    !(flags[passage] & (CLUTTER | BACK_MATTER | HEADING)) &&
    words[passage] >= SHORTEST_ANSWER &&
    !isQuestion(page, passage)
  );
}

const PROMISE = new RegExp(
  "\\b(?:[Tt]his (?:\\w+ )?(?:article|guide|post|tutorial|blog)|[Ww]e(?:['’]ll| will) (?:\\w+ )?(?:explore|cover|show|look|walk|discuss|dive|break|explain|go|share)|" +
    "[Ll]et['’]s|[Rr]ead on|[Kk]eep reading|Find out|Learn (?:how|more|about|what)|wonder(?:ing|ed)?|Discover|[Ee]verything you|you['’]re not alone|" +
    '(?:can|may|might) (?:be|seem|feel) (?:\\w+ ){0,2}(?:daunting|tricky|confusing|overwhelming|challenging|intimidating)|' +
    '(?:right|the) place to|(?:people|readers) (?:often )?ask|get asked|Thanks?|[Ss]ame (?:problem|issue) here)\\b',
);

/** It speaks of the page, or of how hard the question is, in place of answering. */
export function onlyPromises(page: PreparedPage, passage: number): boolean {
  return PROMISE.test(textOf(page, passage));
}

const STORY = /\bI(?:['’](?:ve|d) | (?:\w+ )?(?:was|had|went|got|made|felt|took|knew|thought|began|\w{2,}ed)\b)/;

/** Its writer tells what once happened to them. */
export function tellsStory(page: PreparedPage, passage: number): boolean {
  return STORY.test(textOf(page, passage));
}
