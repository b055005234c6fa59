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

/**
 * For a pattern's brackets: near enough to `\p{L}\p{M}` to tell where a word ends. Each use of those costs a new
 * thread half a millisecond to compile.
 */
export const LETTERS = 'A-Za-zÀ-ÖØ-öø-\u05f2\u0620-\u065f\u066e-\u06d3\u06d5-\u0963\u0971-\u1fff\u3040-\ud7ff';

export function isLowerCase(character: string): boolean {
  return character !== character.toUpperCase();
}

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

/** By code point. It is 0 until `kindOf` has met the character, and always for half of a surrogate pair. */
export const KNOWN_KINDS: Uint8Array = new Uint8Array(0x110000);
for (let code = 0; code < 0x80; code++) {
  const character = String.fromCharCode(code);
  KNOWN_KINDS[code] = /\s/.test(character) ? SPACE : /[A-Za-z\d]/.test(character) ? LETTER : OTHER;
}

function classify(codePoint: number): number {
  if (codePoint >= 0xd800 && codePoint <= 0xdfff) return OTHER;
  const character = String.fromCodePoint(codePoint);
  return (KNOWN_KINDS[codePoint] = PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? LETTER);
}

export function kindOf(codePoint: number): number {
  return KNOWN_KINDS[codePoint] || classify(codePoint);
}

/** Among UTF-16 codes, where the second half of a pair belongs to the first as a mark does. */
export function kindAt(codes: Uint16Array, at: number): number {
  if (at > 0 && codes[at] >> 10 === 0x37 && codes[at - 1] >> 10 === 0x36) return MARK;
  return kindOf(String.fromCharCode(codes[at], codes[at + 1]).codePointAt(0)!);
}
