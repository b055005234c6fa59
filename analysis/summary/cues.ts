import { Numbering } from '../text/numbering.ts';
import { tokenize } from '../text/tokens.ts';

/** Kinds of word that say what a passage, a heading or a query is about. */
export const COMPARISON = 1 << 0;
export const FINDING = 1 << 1;
export const MONEY = 1 << 2;
export const TIME = 1 << 3;
export const QUANTITY = 1 << 4;
export const FIRST_PERSON = 1 << 5;
export const SECOND_PERSON = 1 << 6;
export const CAUSE = 1 << 7;
export const PROMOTION = 1 << 8;
export const OUTCOME = 1 << 9;
export const OVERVIEW = 1 << 10;
export const BACKGROUND = 1 << 11;
export const APPENDIX = 1 << 12;
export const HEDGE = 1 << 13;
export const NUMBER_WORD = 1 << 14;
export const MONTH = 1 << 15;
/** It says what is usual or advised, as a direct answer often does. */
export const ADVICE = 1 << 16;
/** These two are known by the form of a number, in any language. */
export const SUM_OF_MONEY = 1 << 17;
export const YEAR_OR_HOUR = 1 << 18;

// English alone. The model also learns from passages without cues, which is how other languages look to it.
const WORDS: [number, string][] = [
  [COMPARISON, 'than compared versus vs higher lower greater less fewer better worse similar difference differ both'],
  [FINDING, 'significant significantly increased decreased reduced reduction improved showed found observed'],
  [MONEY, 'price cost fee usd eur dollar euro cheap salary pay free'],
  [
    TIME,
    'january february march april june july august september october november december monday friday saturday sunday ' +
      'year month week day hour minute date deadline duration',
  ],
  [QUANTITY, 'many much number size amount percent rate limit maximum minimum weight length capacity temperature'],
  [FIRST_PERSON, 'i we our my'],
  [SECOND_PERSON, 'you your'],
  [CAUSE, 'because why cause reason due therefore'],
  [PROMOTION, 'subscribe newsletter click cookie copyright login comment share advertisement below let article'],
  [OUTCOME, 'results findings outcome'],
  [OVERVIEW, 'abstract summary conclusion takeaways verdict overview'],
  [BACKGROUND, 'background introduction discussion objective purpose aim method design analysis'],
  [APPENDIX, 'references acknowledgements acknowledgments related funding contributions footnotes bibliography'],
  [HEDGE, 'may might could suggest whether previous hypothesis would'],
  [
    NUMBER_WORD,
    'two three four five six seven eight nine ten eleven twelve twenty thirty dozen hundred thousand million half',
  ],
  [MONTH, 'january february march april june july august september october november december century'],
  [ADVICE, 'typically usually generally recommend should must default average approximately ideally try simply'],
];

const cueTerms = new Numbering(1000);
const cuesOfTerms: number[] = [];
for (const [cue, words] of WORDS) for (const { id } of tokenize(words, 'en')) cuesOfTerms[cueTerms.numberOf(id)] |= cue;

export function hasCues(language: string): boolean {
  return language === 'en' || language === '';
}

export function cuesOfTerm(id: number): number {
  const term = cueTerms.find(id);
  return term < 0 ? 0 : cuesOfTerms[term];
}

const CURRENCY_BEFORE = /(?<=[$€£¥₹₩₽₺] ?|\b(?:USD|EUR|GBP|CHF|INR|Rs\.?|kr\.?) ?)/y;
const CURRENCY_AFTER = /\s?(?:[€₽₺元円]|(?:USD|EUR|GBP|CHF|kr|dollars|[Ee]uros?|руб)(?![a-z])|zł)/y;

/** What the signs around a number, and its form, say that it is. */
export function cuesOfNumber(text: string, start: number, end: number): number {
  CURRENCY_BEFORE.lastIndex = start;
  CURRENCY_AFTER.lastIndex = end;
  if (CURRENCY_BEFORE.test(text) || CURRENCY_AFTER.test(text)) return MONEY | SUM_OF_MONEY;
  const isYear = end - start === 4 && (text[start] === '1' || text.startsWith('20', start));
  return isYear || text[end] === ':' ? TIME | YEAR_OR_HOUR : QUANTITY;
}
