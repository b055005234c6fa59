import { HAN, KANA, KNOWN_KINDS, SPACE, THAI, kindAt, kindOf } from './characters.ts';
import { codesOf } from './codes.ts';
import { MAX_WORD_LENGTH } from './limits.ts';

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
  const part = text.slice(start, end);
  return countWordsIn(codesOf(part), 0, part.length);
}

/** The same for a range of a text's codes. */
export function countWordsIn(codes: Uint16Array, start: number, end: number): number {
  const kinds = KNOWN_KINDS;
  const space = SPACE;
  const han = HAN;
  const longest = MAX_WORD_LENGTH - 1;
  let words = 0;
  let shares = 0;
  let length = 0;
  for (let at = start; at < end; at++) {
    const kind = kinds[codes[at]] || kindAt(codes, at);
    // Without a branch, since nothing predicts where a word ends.
    const inWord = +(kind === space) - 1;
    length = (length + 1) & inWord;
    shares &= inWord;
    words += +((length & longest) === 1);
    if (kind >= han && (shares += SHARES[kind]) > WORD) {
      length = 1;
      words++;
      shares -= WORD;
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
  if (lastSpace > 0 && reach.length - lastSpace < MAX_WORD_LENGTH) return start + lastSpace;
  graphemes ??= new Intl.Segmenter('und');
  return start + (graphemes.segment(text.slice(start, fits + 2)).containing(fits - start)!.index || fits - start);
}
