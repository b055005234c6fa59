import { LETTERS, SPACE, isLowerCase, kindOf } from './characters.ts';
import type { Span } from './tokens.ts';

// A full stop with its closing quotes and note marks, an East Asian one, or the space that Thai ends a sentence with.
const POSSIBLE_END =
  /[.!?…؟۔।॥։።]["'”’»)\]]{0,3}(?:\[\d{1,3}\]){0,6}(?=\s)|[。！？｡។။]{1,3}[”’）]{0,3}(?![」』。！？])|[\u0e01-\u0e4e](?= [\u0e01-\u0e44])/g;

/** Abbreviations that a name or a number follows, so that a capital after them proves nothing. */
const ABBREVIATIONS = new Set(
  (
    'mr mrs ms dr prof st mt ft gen gov sen rep rev lt col cmdr adm sgt capt cpl maj hon pres fr messrs vs cf viz approx ca ' +
    'fig figs eq ref refs vol vols pp ch sect dept univ ave blvd rd bzw vgl ggf sog inkl evtl nr abb hr mme mlle sr ' +
    'sra dra dott sig ej np tzw tj např tzv ул им см рис стр'
  ).split(' '),
);
/** These end a sentence unless a number or a bracket follows. */
const BEFORE_NUMBER = new Set(
  'no nos art sec al jan feb mar apr jun jul aug sep sept oct nov dec est min max inc ltd co corp jr etc'.split(' '),
);
const USUAL_OPENING = /(?:The|This|That|These|It|In|He|She|They|We|But|However|If|When|There|For|As|You) /y;
const GERMAN_AFTER_ORDINAL =
  /(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Jahrhunderts?)\b/y;
/** In lower case. The last is of a script that has capitals. */
const INITIALS = new RegExp(`^(?:[${LETTERS}]{1,2}\\.)*[a-zß-öø-ʯͰ-ևḀ-ῼ]$`);
// Thai also puts spaces between clauses and around names, so only a long stretch is taken for a sentence.
const SHORTEST_THAI_SENTENCE = 50;
const MAX_ABBREVIATION_LENGTH = 12;
const MAX_ASIDE_LENGTH = 160;

function skipSpaces(text: string, at: number): number {
  while (at < text.length && kindOf(text.charCodeAt(at)) === SPACE) at++;
  return at;
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function isInBrackets(text: string, start: number, at: number): boolean {
  const before = text.slice(Math.max(start, at - MAX_ASIDE_LENGTH), at);
  if (!before.includes('(')) return false;
  return before.lastIndexOf('(') > before.lastIndexOf(')') && /^[^(]*\)/.test(text.slice(at, at + MAX_ASIDE_LENGTH));
}

function endsSentence(text: string, start: number, stop: number, next: number): boolean {
  const sign = text[stop];
  if (sign >= '\u0e01' && sign <= '\u0e4e') return stop - start >= SHORTEST_THAI_SENTENCE;
  if (sign >= '\u3002') return true;
  // A name such as "npm" may open a sentence, but only a long word before it proves that one ended.
  if (isLowerCase(text[next])) return sign === '.' && /[a-z]{7}\.\s+$/.test(text.slice(Math.max(0, stop - 7), next));
  // Three spaced dots are an omission.
  if (text[next] === '.') return false;
  if (sign !== '.') return true;

  let from = stop;
  while (from > start && stop - from < MAX_ABBREVIATION_LENGTH && !' (["“‘\u00a0'.includes(text[from - 1])) from--;
  if (stop - from > 6) return true;
  const word = text.slice(from, stop).toLowerCase();
  if (/^[\d.]+$/.test(word)) return from > start && !matchesAt(GERMAN_AFTER_ORDINAL, text, next);
  if (ABBREVIATIONS.has(word) || word === 'e.g' || word === 'i.e') return false;
  if (BEFORE_NUMBER.has(word)) return !/[\d([]/.test(text[next]);
  if (INITIALS.test(word)) return matchesAt(USUAL_OPENING, text, next);
  return true;
}

/**
 * The sentences of a paragraph, without the white space between them. Not for code, whose dots end nothing. The last of
 * `most` takes all that is left.
 */
export function splitSentences(text: string, most: number = Infinity): Span[] {
  const sentences: Span[] = [];
  const last = text.trimEnd().length;
  let start = skipSpaces(text, 0);
  POSSIBLE_END.lastIndex = start;
  for (let found = POSSIBLE_END.exec(text); found; found = POSSIBLE_END.exec(text)) {
    const end = POSSIBLE_END.lastIndex;
    if (end >= last || sentences.length + 1 >= most) break;
    const next = skipSpaces(text, end);
    if (!endsSentence(text, start, found.index, next) || isInBrackets(text, start, end)) continue;
    sentences.push({ start, end });
    start = next;
  }
  if (start < last) sentences.push({ start, end: last });
  return sentences;
}
