import { Numbering } from '../text/numbering.ts';
import { tokenize } from '../text/tokens.ts';

/** Kinds of word that say what a passage, a heading or a query is about. */
export const COMPARISON = 1;
export const FINDING = 2;
export const STATISTIC = 4;
export const MONEY = 8;
export const TIME = 16;
export const QUANTITY = 32;
export const FIRST_PERSON = 64;
export const SECOND_PERSON = 128;
export const CAUSE = 256;
export const PROMOTION = 512;
export const PROCEDURE = 1024;
export const OUTCOME = 2048;
export const OVERVIEW = 4096;
export const BACKGROUND = 8192;
export const APPENDIX = 16384;
export const HEDGE = 32768;

// English alone. The model also learns from passages without cues, which is how other languages look to it.
const WORDS: [number, string][] = [
  [COMPARISON, 'than compared versus vs higher lower greater less fewer better worse similar difference differ both'],
  [FINDING, 'significant significantly increased decreased reduced reduction improved showed found observed'],
  [STATISTIC, 'p ci'],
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
  [PROCEDURE, 'method design participants procedure protocol analysis measured assessed randomized randomised aim'],
  [OUTCOME, 'results findings outcome'],
  [OVERVIEW, 'abstract summary conclusion takeaways verdict overview'],
  [BACKGROUND, 'background introduction discussion objective purpose'],
  [APPENDIX, 'references acknowledgements acknowledgments related funding contributions footnotes bibliography'],
  [HEDGE, 'may might could suggest whether previous hypothesis would'],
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

const CURRENCIES = '$€£¥₹';

/** What the signs around a number, and its form, say that it is. */
export function cuesOfNumber(text: string, start: number, end: number): number {
  const after = text.slice(end, end + 2);
  if ((start > 0 && CURRENCIES.includes(text[start - 1])) || after.startsWith('€') || after === ' €') return MONEY;
  const isYear = end - start === 4 && (text.startsWith('19', start) || text.startsWith('20', start));
  return isYear || after.startsWith(':') ? TIME : QUANTITY;
}
