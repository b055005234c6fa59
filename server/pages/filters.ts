import { ANY_LANGUAGE } from '../search-form.ts';

export type Choices = [value: string, label: string][];

const LANGUAGE_CODES = 'ar cs da de el en es fa fi fr he hi hu id it ja ko nl no pl pt ro ru sv th tr uk vi zh';
const languageNames = new Intl.DisplayNames('en', { type: 'language' });
const LANGUAGES = LANGUAGE_CODES.split(' ')
  .map((code): [string, string] => [code, languageNames.of(code) ?? code])
  .toSorted(([, a], [, b]) => a.localeCompare(b, 'en'));

/** A language that an address names is offered too, so that the form does not lose it. */
export function languageChoices(current: string): Choices {
  const choices: Choices = [[ANY_LANGUAGE, 'Any language'], ...LANGUAGES];
  return choices.some(([code]) => code === current) ? choices : [...choices, [current, current]];
}

export const TIME_CHOICES: Choices = [
  ['', 'Any time'],
  ['day', 'Past day'],
  ['week', 'Past week'],
  ['month', 'Past month'],
  ['year', 'Past year'],
];

export const SAFE_SEARCH_CHOICES: Choices = [
  ['0', 'Safe search off'],
  ['1', 'Safe search'],
  ['2', 'Strict safe search'],
];
