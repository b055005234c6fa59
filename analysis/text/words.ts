import { HAN, KANA, SPACE, THAI, kindOf } from './characters.ts';

// The share of a word, in twelfths, that a character carries in a script without spaces.
const WORD = 12;
const SHARES = new Uint8Array(THAI + 1);
SHARES[HAN] = 7;
SHARES[KANA] = 4;
SHARES[THAI] = 3;

/**
 * How many words a text is to a reader. It is never fewer than splitting at white space gives, and scripts without
 * spaces are counted by their characters.
 */
export function countWords(text: string, start: number = 0, end: number = text.length): number {
  let words = 0;
  let shares = 0;
  let inWord = false;
  for (let at = start; at < end; at++) {
    const kind = kindOf(text.codePointAt(at)!);
    if (kind === SPACE) {
      inWord = false;
      shares = 0;
    } else {
      if (!inWord) words++;
      inWord = true;
      if (kind >= HAN && (shares += SHARES[kind]) > WORD) {
        words++;
        shares -= WORD;
      }
    }
  }
  return words;
}
