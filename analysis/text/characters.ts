/** Punctuation, symbols and emoji. */
export const OTHER = 1;
export const SPACE = 2;
/** A letter or digit of a script that puts spaces between its words. */
export const LETTER = 3;
/** An accent, a vowel sign or an invisible character: it belongs to the character before it. */
export const MARK = 4;
/** From here on, each character is a token. Korean has spaces, but fastens particles to its words. */
export const HANGUL = 5;
export const HAN = 6;
export const KANA = 7;
/** Thai, Lao, Khmer and Burmese. */
export const THAI = 8;

const PATTERNS: [number, RegExp][] = [
  [SPACE, /\s/],
  // Half-width voicing signs and the vowels and finals of decomposed Hangul are letters to Unicode.
  [MARK, /\p{M}|[\u00ad\u200e\u200f\u2060\u0640\uff9e\uff9f\u1160-\u11ff]|\u200d/u],
  [OTHER, /[^\p{L}\p{N}]/u],
  [HANGUL, /\p{sc=Hangul}/u],
  [HAN, /\p{sc=Han}/u],
  [KANA, /[\p{scx=Hiragana}\p{scx=Katakana}]/u],
  [THAI, /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
];

const known = new Uint8Array(0x110000);

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  return (known[codePoint] = PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? LETTER);
}

export function kindOf(codePoint: number): number {
  return known[codePoint] || classify(codePoint);
}
