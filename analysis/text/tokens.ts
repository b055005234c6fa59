import { HANGUL, KNOWN_KINDS, LETTER, LETTERS, MARK, OTHER, THAI, kindAt } from './characters.ts';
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

const MOST_KNOWN_WORDS = 1 << 16;
let lexicon = new Lexicon();
const sharedScan = new Scan(SHARED_LENGTH);

/** What a character does, by the kind of the last one before it that is no mark and by its own: see `stepOf`. */
const STEPS = new Uint8Array(256);
for (let before = OTHER; before <= THAI; before++) {
  for (let kind = OTHER; kind <= THAI; kind++) STEPS[(before << 4) | kind] = stepOf(before, kind);
}

/** Bit 0: it continues a token. Bit 1: it starts one. Bit 2: one has ended before it. From bit 4: the next `before`. */
function stepOf(before: number, kind: number): number {
  const isInToken = before === LETTER || before >= HANGUL;
  const continues = isInToken && (kind === MARK || (kind === LETTER && before === LETTER));
  const starts = !continues && (kind === LETTER || kind >= HANGUL);
  return +continues | (+starts << 1) | (+(isInToken && !continues) << 2) | ((kind === MARK ? before : kind) << 4);
}

/**
 * Finds the tokens, and leaves two hashes of each in `keys` and `words`. Nothing predicts where a word ends, so the
 * loop has no branch on it: it always writes the next token's place, and moves on once that is final.
 */
function findTokens(codes: Uint16Array, length: number, { starts, ends, keys, words }: Scan): number {
  const kinds = KNOWN_KINDS;
  const steps = STEPS;
  let step = OTHER << 4;
  let started = 0;
  let ended = 0;
  let hash = 0;
  let check = 0;
  for (let at = 0; at <= length; at++) {
    const code = codes[at];
    step = steps[(step & 0xf0) | (kinds[code] || kindAt(codes, at))];
    starts[started] = at;
    started += (step >> 1) & 1;
    ends[ended] = at;
    keys[ended] = hash;
    words[ended] = check;
    ended += (step >> 2) & 1;
    const kept = (step << 31) >> 31;
    hash = Math.imul((hash & kept) ^ code, 0x01000193);
    check = (Math.imul(check & kept, 131) + code) | 0;
  }
  return ended;
}

/** C++ and C# are not C. */
const NAME_WITH_SIGN = new RegExp(`[A-Za-z](?:\\+\\+|#)(?![${LETTERS}+#])`, 'y');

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
    if (word === known.keys.length) known.learn(text.slice(starts[token], ends[token]), language, check);
    words[token] = word;
    keys[token] = known.keys[word];
  }
}

/**
 * A token is a word, or one character of Chinese, Japanese, Korean or Thai. There a word is a run of tokens, so that
 * finding it never depends on two texts being segmented alike. Without a language, each script is stemmed as its most
 * common language.
 */
export function scanTokens(text: string, language: string): Scan {
  if (lexicon.terms.length > MOST_KNOWN_WORDS) lexicon = new Lexicon();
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
