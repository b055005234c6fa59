import type { Line } from '../structure/types.ts';
import { splitSentences } from '../text/sentences.ts';
import type { Span } from '../text/tokens.ts';
import { countWords, countWordsIn, endOfWords } from '../text/words.ts';
import { trimmed } from './clauses.ts';
import { MAX_PASSAGE_LENGTH, MAX_PASSAGE_CHARACTERS } from './limits.ts';
import { CUT_AFTER, CUT_BEFORE } from './prepared-page.ts';

export interface Piece extends Span {
  words: number;
  flags: number;
}

const PART_WORDS = 50;
/** Each finds the last place of its kind at which a text can be parted. The best kind is first. */
const LAST_BREAKS = [/^.*\n(?=\s*\n)/s, /^.*\n/s, /^.*(?:[.!?;|]\s|[。；])/s, /^.*(?:[,:،]\s|[，、：])/s];

function endOfPart(text: string, start: number, end: number): number {
  const farthest = endOfWords(text, start, Math.min(end, start + MAX_PASSAGE_CHARACTERS / 2), PART_WORDS);
  if (farthest === end) return end;
  const reach = text.slice(start, farthest + 1);
  for (const pattern of LAST_BREAKS) {
    const length = pattern.exec(reach)?.[0].length ?? 0;
    if (length * 4 > reach.length) return start + length;
  }
  return farthest;
}

function addParts(text: string, { start, end }: Span, isCode: boolean, pieces: Piece[]): void {
  for (let from = start; from < end;) {
    const to = endOfPart(text, from, end);
    const part = trimmed(text, from, to);
    // A line's indent is part of what code says.
    if (isCode) part.start -= /(?<=\n)[ \t]*$/.exec(text.slice(Math.max(0, from - 1), part.start))?.[0].length ?? 0;
    const flags = (from > start ? CUT_BEFORE : 0) | (to < end ? CUT_AFTER : 0);
    const words = countWords(text, part.start, part.end);
    if (words > 0) pieces.push({ start: part.start, end: part.end, words, flags });
    from = to;
  }
}

/**
 * A line's passages. Prose is split into sentences; a heading, a term, a row or code stays whole unless it is too long.
 * `codes` has the line's text from `offset` on. What follows `mostSentences` counts as one long sentence.
 */
export function splitLine(
  { text, kind, block }: Line,
  codes: Uint16Array,
  offset: number,
  mostSentences: number,
): Piece[] {
  const whole = kind === 'heading' || block === 'code' || block === 'table-row' || block === 'term' || text.length < 12;
  const spans = whole ? [trimmed(text, 0, text.length)] : splitSentences(text, mostSentences);
  const pieces: Piece[] = [];
  for (let at = 0; at < spans.length; at++) {
    const { start, end } = spans[at];
    const words = countWordsIn(codes, offset + start, offset + end);
    if (words > MAX_PASSAGE_LENGTH || end - start > MAX_PASSAGE_CHARACTERS)
      addParts(text, spans[at], block === 'code', pieces);
    else if (words > 0) pieces.push({ start, end, words, flags: 0 });
  }
  return pieces;
}
