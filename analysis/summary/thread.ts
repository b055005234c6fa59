import { hasCues } from './cues.ts';
import {
  ASKS,
  CLUTTER,
  CODE,
  HEADING,
  type PreparedPage,
  TABLE_ROW,
  isQuestion,
  lastCharacter,
  textOf,
} from './prepared-page.ts';

/** An opening with more words or headings than these is an article's. */
const MAX_QUESTION_LENGTH = 450;
const MAX_HEADINGS = 2;
/** Someone who asks speaks of themselves within so many words. */
const INTRODUCTION = 60;
const MAX_LABEL_LENGTH = 10;
const SHORTEST_POST = 6;
/** How many passages a post may have, with the labels around it. */
const REACH = 200;

const OVER_ANSWERS = /^(?:\d+ |best |top |accepted )?(?:answers?|replies)(?: \(?\d+\)?)?:?$/i;
/** What stands between two posts: a date or a time, a member's rank or a button. */
const BETWEEN_POSTS =
  /\d.*\b20\d\d\b|\b20\d\d-\d|\d:\d\d\b|\bago\b|^#\d+$|\b(?:member|posts|joined|answered|wrote)\b|^(?:reply|quote)\b/i;
const ONESELF = /\b(?:I|i|[Ii]m|[Mm]y|me)\b/;
const PLEA = /\b(?:any(?:one|body| (?:help|ideas?|advice|suggestions?|tips))|please help|thanks in advance)\b/i;

/** A short line that is no sentence. */
function isLabel(page: PreparedPage, passage: number): boolean {
  const { words, block, flags } = page.passages;
  if (words[passage] > MAX_LABEL_LENGTH) return false;
  if (flags[passage] & CLUTTER) return true;
  return block[passage] !== CODE && block[passage] !== TABLE_ROW && !'.?!,'.includes(lastCharacter(page, passage));
}

function partsPosts(page: PreparedPage, label: number): boolean {
  return !(page.passages.flags[label] & HEADING) && BETWEEN_POSTS.test(textOf(page, label));
}

/** Whether prose follows, and if `mustEnd`, whether it soon ends as a post does. */
function isFollowedByPost(page: PreparedPage, from: number, mustEnd: boolean): boolean {
  const { flags, words } = page.passages;
  const end = Math.min(page.count, from + REACH);
  for (let passage = from, prose = 0; passage < end && prose <= MAX_QUESTION_LENGTH; passage++) {
    const label = isLabel(page, passage);
    if (!label && !(flags[passage] & CLUTTER)) prose += words[passage];
    if (prose >= SHORTEST_POST && (!mustEnd || (label && partsPosts(page, passage)))) return true;
  }
  return false;
}

/** The passage after a post in which someone asks what others then answer, or 0 if the page does not open so. */
function endOfQuestion(page: PreparedPage): number {
  const { flags, words } = page.passages;
  let prose = 0;
  let headings = 0;
  let asks = /[?？؟]/.test(page.title);
  let isPersonal = false;
  const first = flags.findIndex((bits) => !(bits & CLUTTER));
  const end = first < 0 ? first : Math.min(page.count, first + REACH);
  for (let passage = first; passage < end && prose <= MAX_QUESTION_LENGTH && headings <= MAX_HEADINGS; passage++) {
    const isContent = !(flags[passage] & CLUTTER);
    if (isLabel(page, passage)) {
      if (prose < SHORTEST_POST) continue;
      const label = textOf(page, passage);
      if (OVER_ANSWERS.test(label) && (asks || /\d/.test(label)) && isFollowedByPost(page, passage, !isContent))
        return passage;
      if (asks && isPersonal && partsPosts(page, passage) && isFollowedByPost(page, passage, true)) return passage;
    } else if (isContent) {
      isPersonal ||= prose < INTRODUCTION && (!hasCues(page.language) || ONESELF.test(textOf(page, passage)));
      asks ||= isQuestion(page, passage) || (isPersonal && PLEA.test(textOf(page, passage)));
      prose += words[passage];
    }
    if (flags[passage] & HEADING && prose > 0) headings++;
  }
  return 0;
}

/** On a forum or a page of questions and answers, flags the opening post. */
export function markQuestion(page: PreparedPage): void {
  for (let passage = endOfQuestion(page) - 1; passage >= 0; passage--) page.passages.flags[passage] |= ASKS;
}
