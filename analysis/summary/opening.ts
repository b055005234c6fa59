import { scanTokens } from '../text/tokens.ts';
import { countWords, endOfWords } from '../text/words.ts';
import { hasQualifier } from './clauses.ts';
import type { Shown } from './draft.ts';
import { LEADS_ON, type PreparedPage, isQuestion } from './prepared-page.ts';

const SUBJECT_WORDS = 2;

/** Where a sentence's first telling words end, which name its subject and claim nothing yet. */
function endOfSubject({ text, language }: PreparedPage, { start, end }: Shown): number {
  const { ends, keys, count } = scanTokens(text.slice(start, end), language);
  let first = 0;
  while (first < count - 1 && keys[first] & 1) first++;
  let last = first;
  while (last < Math.min(count, first + SUBJECT_WORDS) - 1 && !(keys[last + 1] & 1)) last++;
  return count > 0 ? start + ends[last] : end;
}

/**
 * The first so many words of some passages, in page order. If they must keep their sense, one that would lose a denial
 * or a condition, its own or that of the passage which it leads on to, shows only its subject.
 */
export function openingOf(page: PreparedPage, parts: Shown[], words: number, keepsSense: boolean): Shown[] {
  const { text, passages, language } = page;
  const cutAt = (part: Shown, end: number): Shown => ({ ...part, end, words: countWords(text, part.start, end) });
  const opening: Shown[] = [];
  let left = words;
  for (const part of parts) {
    const fits = part.words <= left;
    opening.push(fits ? part : cutAt(part, left > 0 ? endOfWords(text, part.start, part.end, left) : part.start));
    left = fits ? left - part.words : 0;
  }

  for (let at = parts.length - 1; at >= 0 && keepsSense; at--) {
    const { passage, end } = parts[at];
    const next = passages.flags[passage] & LEADS_ON && !isQuestion(page, passage) ? parts[at + 1] : undefined;
    const losesNext =
      next && opening[at + 1]?.end !== next.end && hasQualifier(text.slice(next.start, next.end), language);
    if (!losesNext && !hasQualifier(text.slice(opening[at].end, end), language)) continue;
    opening.splice(at, Infinity, cutAt(parts[at], Math.min(opening[at].end, endOfSubject(page, parts[at]))));
  }
  return opening.filter((part) => part.words > 0);
}
