import { HANGUL, LETTER, MARK, kindOf } from './characters.ts';
import { type Term, termId, termOf } from './terms.ts';

/** A part of a text, in UTF-16 offsets as `slice` takes them. */
export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span, Term {}

interface CachedTerm extends Term {
  hash: number;
  check: number;
}

// Stemming costs ten times as much as scanning. Words are looked up by two hashes, so a known one is never copied.
const CACHE_SIZE = 1 << 16;
const cache = Array.from<CachedTerm | undefined>({ length: CACHE_SIZE });

const SIGN_OF_A_NAME = /(?:\+\+|#)(?![\p{L}+#])/uy;

/**
 * Visits each token: a word, or one character of Chinese, Japanese, Korean or Thai. There a word is a run of tokens,
 * so that finding it never depends on two texts being segmented alike. Without a language, each script is stemmed
 * as its most common language.
 */
export function scanTokens(
  text: string,
  language: string,
  visit: (start: number, end: number, term: Term) => void,
): void {
  const seed = termId(language);
  const length = text.length;
  let at = 0;
  while (at < length) {
    const start = at;
    let code = text.codePointAt(at)!;
    const kind = kindOf(code);
    at += code > 0xffff ? 2 : 1;
    if (kind !== LETTER && kind < HANGUL) continue;

    let hash = Math.imul(seed ^ code, 0x01000193);
    let check = code;
    while (at < length) {
      code = text.charCodeAt(at);
      // Most characters are small Latin letters, and need no table.
      if (code < 0x61 || code > 0x7a || kind !== LETTER) {
        if (code === 0x20) break;
        code = text.codePointAt(at)!;
        const next = kindOf(code);
        if (next !== MARK && (next !== LETTER || kind !== LETTER)) break;
        if (code > 0xffff) at++;
      }
      hash = Math.imul(hash ^ code, 0x01000193);
      check = (Math.imul(check, 131) + code) | 0;
      at++;
    }
    // C++ and C# are not C.
    if (at - start === 1 && (code === 0x2b || code === 0x23) && /[a-z]/i.test(text[start])) {
      SIGN_OF_A_NAME.lastIndex = at;
      if (SIGN_OF_A_NAME.test(text)) {
        at = SIGN_OF_A_NAME.lastIndex;
        hash = Math.imul(hash ^ code, 0x01000193);
      }
    }

    const slot = (hash ^ (hash >>> 16)) & (CACHE_SIZE - 1);
    hash >>= 1;
    check = (check << 1) >> 1;
    let cached = cache[slot];
    if (cached === undefined || cached.hash !== hash || cached.check !== check) {
      // A slice would keep its whole page in memory for as long as it is cached.
      const word = at - start > 12 ? ` ${text.slice(start, at)}`.slice(1) : text.slice(start, at);
      const { term, id, stop } = termOf(word, language);
      cached = cache[slot] = { term, id, stop, hash, check };
    }
    visit(start, at, cached);
  }
}

export function tokenize(text: string, language: string = ''): Token[] {
  const tokens: Token[] = [];
  scanTokens(text, language, (start, end, { term, id, stop }) => tokens.push({ start, end, term, id, stop }));
  return tokens;
}

/** A text's terms in order, stop words included: what an index holds, and what a phrase looks for in it. */
export function termsOf(text: string, language: string = ''): string[] {
  const terms: string[] = [];
  scanTokens(text, language, (_start, _end, { term }) => terms.push(term));
  return terms;
}
