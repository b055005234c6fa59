import { KNOWN_KINDS, LETTER, MARK, kindAt } from './characters.ts';
import { SHARED_LENGTH, codesOf } from './codes.ts';
import { Lexicon } from './lexicon.ts';
import { type Term, termId } from './terms.ts';

/** A part of a text, in UTF-16 offsets as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span, Term {}

/** A text's tokens as columns, which the next scan may write over. */
export class Scan {
  count: number = 0;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Twice the id of its term, plus one for a stop word. */
  readonly keys: Int32Array;
  /** Its number in `lexicon`. */
  readonly words: Int32Array;

  constructor(length: number) {
    [this.starts, this.ends, this.keys, this.words] = [0, 0, 0, 0].map(() => new Int32Array(length + 1));
  }

  termAt(token: number): string {
    return lexicon.terms[this.words[token]];
  }
}

const MAX_KNOWN_WORDS = 1 << 16;
/** Random, so that no page can be written with many words of one hash. */
const HASH_SEED = (Math.random() * 2 ** 32) | 0;
let lexicon = new Lexicon();
const sharedScan = new Scan(SHARED_LENGTH);

/** Finds the tokens, and leaves two hashes of each in `keys` and `words`. */
function findTokens(codes: Uint16Array, length: number, { starts, ends, keys, words }: Scan): number {
  const kinds = KNOWN_KINDS;
  // Locals, since V8 would load each import again for every character.
  const letter = LETTER;
  const mark = MARK;
  let count = 0;
  for (let at = 0; at < length;) {
    let code = codes[at];
    const kind = kinds[code] || kindAt(codes, at);
    if (kind < letter || kind === mark) {
      at++;
      continue;
    }
    const continuing = kind === letter ? letter : mark;
    let hash = HASH_SEED;
    let check = 0;
    let next: number;
    starts[count] = at;
    do {
      hash = Math.imul(hash ^ code, 0x01000193);
      check = (Math.imul(check, 131) + code) | 0;
      code = codes[++at];
      next = kinds[code] || kindAt(codes, at);
    } while (next === continuing || next === mark);
    ends[count] = at;
    keys[count] = hash;
    words[count++] = check;
  }
  return count;
}

/** C++ and C# are not C. */
const NAME_WITH_SIGN = /[A-Za-z](?:\+\+|#)(?![\p{L}+#])/uy;

function takeInSigns(text: string, sign: string, scan: Scan): void {
  const { starts, ends, keys, count } = scan;
  for (let at = text.indexOf(sign), token = 0; at >= 0; at = text.indexOf(sign, at + 1)) {
    while (token < count && ends[token] < at) token++;
    NAME_WITH_SIGN.lastIndex = starts[token];
    if (token === count || ends[token] !== at || !NAME_WITH_SIGN.test(text)) continue;
    ends[token] = NAME_WITH_SIGN.lastIndex;
    keys[token] ^= termId(sign);
  }
}

function lookUpTokens(text: string, language: string, { starts, ends, keys, words, count }: Scan): void {
  const known = lexicon;
  const seed = termId(language);
  for (let token = 0; token < count; token++) {
    const check = words[token];
    const word = known.numberOf(keys[token] ^ seed, check);
    if (word === known.terms.length) known.learn(text.slice(starts[token], ends[token]), language, check);
    words[token] = word;
    keys[token] = known.keyOf(word);
  }
}

/**
 * A token is a word, or one character of Chinese, Japanese, Korean or Thai. There a word is a run of tokens, so that
 * finding it never depends on two texts being segmented alike. Without a language, each script is stemmed as its most
 * common language.
 */
export function scanTokens(text: string, language: string): Scan {
  if (lexicon.terms.length > MAX_KNOWN_WORDS) lexicon = new Lexicon();
  const scan = text.length <= SHARED_LENGTH ? sharedScan : new Scan(text.length);
  scan.count = findTokens(codesOf(text), text.length, scan);
  takeInSigns(text, '++', scan);
  takeInSigns(text, '#', scan);
  lookUpTokens(text, language, scan);
  return scan;
}

export function tokenize(text: string, language: string = ''): Token[] {
  const scan = scanTokens(text, language);
  const tokens: Token[] = [];
  for (let at = 0; at < scan.count; at++) {
    const key = scan.keys[at];
    tokens.push({
      start: scan.starts[at],
      end: scan.ends[at],
      term: scan.termAt(at),
      id: key >> 1,
      stop: (key & 1) === 1,
    });
  }
  return tokens;
}

/** A text's terms in order, stop words included: what an index holds, and what a phrase looks for in it. */
export function termsOf(text: string, language: string = ''): string[] {
  const scan = scanTokens(text, language);
  const terms: string[] = [];
  for (let token = 0; token < scan.count; token++) terms.push(scan.termAt(token));
  return terms;
}
