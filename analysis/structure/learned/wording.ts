import { codesOf } from '../../text/codes.ts';
import { mix, SCORE_STEP, slotOf, type Lexicon } from './lexicon.ts';

/** A text's kind shows in its opening, so no more of it is read. */
const READ_LENGTH = 120;
const READ_WORDS = 8;
export const MAX_TEXT_WORDS = READ_WORDS + 2;
const TEXT_SEED = 0x811c;
/** A Chinese or Japanese character says about as much as this many letters. */
const IDEOGRAPH_WEIGHT = 2.5;

export const ENDINGS = { sentence: 0, comma: 1, ellipsis: 2, symbol: 3, digit: 4, letter: 5, colon: 6, question: 7 };

/** The shape of a unit's text. Shares are of its opening's characters or words. */
export interface Wording {
  /** In letters of the Latin alphabet. */
  length: number;
  commas: number;
  stops: number;
  digits: number;
  symbols: number;
  capitals: number;
  capitalWords: number;
  opensInLowerCase: boolean;
  hasPrice: boolean;
  ending: number;
  /** The same for equal texts. */
  hash: number;
  /** From the lexicon: its words' mean and lowest scores for content, and their mean score for headings. */
  contentScore: number;
  worstScore: number;
  headingScore: number;
  /** How many of `slots` were filled. */
  words: number;
}

const enum Kind {
  Space,
  Lower,
  Upper,
  Digit,
  Comma,
  Stop,
  Symbol,
  Currency,
  Ideograph,
  Mark,
}

/** Filled as characters are met; 0 is not yet known. */
const kinds = new Uint8Array(0x10000);

function classify(code: number): Kind {
  const character = String.fromCharCode(code);
  if (/\s/.test(character)) return Kind.Space;
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(character)) return Kind.Ideograph;
  if (/\p{Lu}/u.test(character)) return Kind.Upper;
  if (/[\p{L}\p{M}]/u.test(character)) return Kind.Lower;
  if (/\p{N}/u.test(character)) return Kind.Digit;
  if (/[,;،؛、，；]/.test(character)) return Kind.Comma;
  if (/[.!?؟。！？।]/.test(character)) return Kind.Stop;
  if (/\p{Sc}/u.test(character)) return Kind.Currency;
  return /['"’‘“”()-]/.test(character) ? Kind.Mark : Kind.Symbol;
}

function kindOf(code: number): Kind {
  return (kinds[code] ||= classify(code) + 1) - 1;
}

function endingOf(text: string): number {
  let at = text.length - 1;
  if (at > 0 && kindOf(text.charCodeAt(at)) === Kind.Mark) at--;
  const last = text[at];
  if (last === '…' || text.endsWith('...') || text.endsWith('…]')) return ENDINGS.ellipsis;
  if (last === ':' || last === '：') return ENDINGS.colon;
  if (last === '?' || last === '？' || last === '؟') return ENDINGS.question;
  const kind = kindOf(text.charCodeAt(at));
  if (kind === Kind.Stop) return ENDINGS.sentence;
  if (kind === Kind.Comma) return ENDINGS.comma;
  return kind === Kind.Digit
    ? ENDINGS.digit
    : kind === Kind.Symbol || kind === Kind.Currency
      ? ENDINGS.symbol
      : ENDINGS.letter;
}

const counts = new Int32Array(Kind.Mark + 1);

/** Reads a text's opening. `slots` gets its first words, its first two together, and a short text as a whole. */
export function readWording(text: string, lexicon: Lexicon, slots: Int32Array): Wording {
  const end = Math.min(text.length, READ_LENGTH);
  const codes = codesOf(text.slice(0, end));
  for (let kind = 0; kind < counts.length; kind++) counts[kind] = 0;
  let hash = text.length;
  let word = TEXT_SEED;
  let opening = TEXT_SEED;
  let words = 0;
  let filled = 0;
  let capitalWords = 0;
  for (let at = 0; at <= end; at++) {
    const code = codes[at];
    const kind = kindOf(code);
    counts[kind]++;
    hash = mix(hash, code);
    if (kind === Kind.Lower || kind === Kind.Upper || kind === Kind.Ideograph) {
      if (word === TEXT_SEED && kind === Kind.Upper) capitalWords++;
      word = mix(word, code | 0x20);
    } else if (kind === Kind.Digit) word = word === TEXT_SEED ? 1 : word;
    else if (word !== TEXT_SEED) {
      if (++words <= READ_WORDS) {
        slots[filled++] = slotOf(word);
        opening = mix(opening, word);
        if (words === 2) slots[filled++] = slotOf(opening + 1);
      }
      word = TEXT_SEED;
    }
  }
  if (words > 0 && words <= 4) slots[filled++] = slotOf(opening);

  let contentScore = 0;
  let worstScore = 0;
  let headingScore = 0;
  for (let i = 0; i < filled; i++) {
    contentScore += lexicon.content[slots[i]];
    worstScore = Math.min(worstScore, lexicon.content[slots[i]]);
    headingScore += lexicon.heading[slots[i]];
  }
  const first = text.charCodeAt(0);
  return {
    length: Math.round(text.length * (1 + ((IDEOGRAPH_WEIGHT - 1) * counts[Kind.Ideograph]) / end)),
    commas: counts[Kind.Comma],
    stops: counts[Kind.Stop],
    digits: counts[Kind.Digit] / end,
    symbols: (counts[Kind.Symbol] + counts[Kind.Currency]) / end,
    capitals: counts[Kind.Upper] / (counts[Kind.Upper] + counts[Kind.Lower] || 1),
    // Scripts without capitals get a middling share, which speaks neither for nor against.
    capitalWords: counts[Kind.Upper] === 0 && first > 0x58f ? 0.4 : capitalWords / (words || 1),
    opensInLowerCase: first < 0x590 && kindOf(first) === Kind.Lower,
    hasPrice: counts[Kind.Currency] > 0 && counts[Kind.Digit] > 0,
    ending: endingOf(text),
    hash: hash >> 2,
    contentScore: (SCORE_STEP * contentScore) / (filled || 1),
    worstScore: SCORE_STEP * worstScore,
    headingScore: (SCORE_STEP * headingScore) / (filled || 1),
    words: filled,
  };
}
