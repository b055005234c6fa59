import { scanTokens } from '../text/tokens.ts';
import { countWords, endOfWords } from '../text/words.ts';
import { clauseEnds, endOfExceptions, hasQualifier } from './clauses.ts';
import type { Shown } from './draft.ts';
import {
  CODE,
  HEADING,
  LEADS_ON,
  type PreparedPage,
  REFERS_BACK,
  TABLE_ROW,
  TERM,
  isQuestion,
  textOf,
} from './prepared-page.ts';

// Where the last passage of a summary may end. No place depends on the budget, so a larger one only shows more.

/** Less of a sentence says nothing. */
const FEWEST_WORDS = 3;
const SUBJECT_WORDS = 2;

/** How much of a sentence names its subject and claims nothing yet: up to the end of its first telling words. */
function lengthOfSubject(sentence: string, language: string): number {
  const { ends, keys, count } = scanTokens(sentence, language);
  let first = 0;
  while (first < count - 1 && keys[first] & 1) first++;
  let last = first;
  while (last < Math.min(count, first + SUBJECT_WORDS) - 1 && !(keys[last + 1] & 1)) last++;
  return count > 0 ? ends[last] : sentence.length;
}

/**
 * The longest start of a sentence, up to `most` characters, that ends well. It never ends inside a name such as
 * `os.path`, nor at a number, which may be the "20" of "20 million". It ends at a telling word, except in the middle of
 * a denial: "not allowed on the…" is plainly unfinished, while "not allowed…" would deny more than the page does.
 */
function lengthOfPhrases(sentence: string, most: number, language: string): number {
  const clauses = clauseEnds(sentence);
  const { starts, ends, keys, count } = scanTokens(sentence, language);
  for (let token = count - 2; token >= 0; token--) {
    const end = ends[token];
    if (end > most) continue;
    if (clauses.includes(end)) return end;
    const isWordEnd = sentence[end] === ' ' || starts[token + 1] === end;
    if (!isWordEnd || sentence[starts[token]] <= '9') continue;
    const clause = sentence.slice(clauses.findLast((before) => before < end) ?? 0, end);
    if (hasQualifier(clause, language) === Boolean(keys[token] & 1)) return end;
  }
  return 0;
}

/** Code ends with a line and a row with a cell. A heading or a signature shows whole or not at all. */
function lengthOfStart(page: PreparedPage, passage: number, most: number): number {
  const text = textOf(page, passage);
  const block = page.passages.block[passage];
  if (page.passages.flags[passage] & HEADING || block === TERM) return 0;
  if (block !== CODE && block !== TABLE_ROW) return lengthOfPhrases(text, most, page.language);
  return text.slice(0, Math.max(0, text.lastIndexOf(block === CODE ? '\n' : ' | ', most))).trimEnd().length;
}

function cutTo({ text }: PreparedPage, part: Shown, length: number): Shown {
  const end = part.start + length;
  return { ...part, end, words: countWords(text, part.start, end) };
}

/** The first so many words of a passage, wherever they end. */
export function firstWords(page: PreparedPage, part: Shown, words: number): Shown {
  return cutTo(page, part, endOfWords(page.text, part.start, part.end, words) - part.start);
}

/**
 * The start of a passage within so many words. If that would lose a condition or an exception, it is only the subject.
 * `isAll` says that nothing else would show, so that any start is better than none.
 */
function startOf(page: PreparedPage, part: Shown, words: number, isTakenBack: boolean, isAll: boolean): Shown[] {
  const text = textOf(page, part.passage);
  const most = firstWords(page, part, words).end - part.start;
  const isProse = page.passages.block[part.passage] !== CODE;
  const keepsSense = (length: number): boolean =>
    !isTakenBack && !(isProse && length < endOfExceptions(text, page.language));
  const subject = lengthOfSubject(text, page.language);
  const longest = lengthOfStart(page, part.passage, most);
  let length =
    longest > subject && keepsSense(longest) ? longest : lengthOfStart(page, part.passage, Math.min(most, subject));
  if (isAll && length < subject) length = Math.min(most, subject);
  const start = cutTo(page, part, length);
  return start.words >= (isAll ? 1 : FEWEST_WORDS) ? [start] : [];
}

/** As much of some passages, in their order, as so many words hold. `isAll` is as for `startOf`. */
export function openingOf(page: PreparedPage, parts: Shown[], words: number, isAll: boolean): Shown[] {
  const opening: Shown[] = [];
  let left = words;
  for (const [at, part] of parts.entries()) {
    const leadsOn = page.passages.flags[part.passage] & LEADS_ON && !isQuestion(page, part.passage);
    const next = leadsOn && parts[at + 1]?.passage === part.passage + 1 ? parts[at + 1] : undefined;
    // A claim does not show without the "This is not true." after it.
    const isTakenBack =
      next !== undefined &&
      page.passages.flags[next.passage] & REFERS_BACK &&
      part.words + next.words > left &&
      hasQualifier(textOf(page, next.passage), page.language);
    if (part.words > left || isTakenBack) {
      return left > 0 ? [...opening, ...startOf(page, part, left, Boolean(isTakenBack), isAll && at === 0)] : opening;
    }
    opening.push(part);
    left -= part.words;
  }
  return opening;
}
