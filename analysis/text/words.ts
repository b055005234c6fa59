import { HAN, KANA, SPACE, THAI, kindOf } from './characters.ts';
import { LONGEST_WORD } from './limits.ts';

// The share of a word, in twelfths, that a character carries in a script without spaces.
const WORD = 12;
const SHARES = new Uint8Array(THAI + 1);
SHARES[HAN] = 7;
SHARES[KANA] = 4;
SHARES[THAI] = 3;

let graphemes: Intl.Segmenter | undefined;

/**
 * How many words a text is to a reader. It is never fewer than splitting at white space gives, and scripts without
 * spaces are counted by their characters.
 */
export function countWords(text: string, start: number = 0, end: number = text.length): number {
  let words = 0;
  let shares = 0;
  let length = 0;
  for (let at = start; at < end; at++) {
    const kind = kindOf(text.codePointAt(at)!);
    if (kind === SPACE) {
      length = shares = 0;
    } else {
      if (length++ % LONGEST_WORD === 0) words++;
      if (kind >= HAN && (shares += SHARES[kind]) > WORD) {
        length = 1;
        words++;
        shares -= WORD;
      }
    }
  }
  return words;
}

/** Where the first so many words from `start` end. It is between two characters, and inside a word only if it must be. */
export function endOfWords(text: string, start: number, end: number, words: number): number {
  let fits = start;
  for (let tooLong = end + 1; tooLong - fits > 1;) {
    const middle = (fits + tooLong) >> 1;
    if (countWords(text, start, middle) <= words) fits = middle;
    else tooLong = middle;
  }
  if (fits === text.length || kindOf(text.charCodeAt(fits)) === SPACE) return fits;
  const reach = text.slice(start, fits + 1);
  const lastSpace = reach.search(/\s+\S*$/);
  if (lastSpace > 0 && reach.length - lastSpace < LONGEST_WORD) return start + lastSpace;
  graphemes ??= new Intl.Segmenter('und');
  return start + (graphemes.segment(text.slice(start, fits + 2)).containing(fits - start)!.index || fits - start);
}
