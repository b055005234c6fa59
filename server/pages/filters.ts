import { ALL_COLLECTIONS, type CollectionInfo } from '../../search/types.ts';
import type { Preferences } from '../preferences.ts';
import { ANY_LANGUAGE, type SearchForm } from '../search-form.ts';

type Choices = [value: string, label: string][];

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

const TIME_CHOICES: Choices = [
  ['', 'Any time'],
  ['day', 'Past day'],
  ['week', 'Past week'],
  ['month', 'Past month'],
  ['year', 'Past year'],
];

const SAFE_SEARCH_CHOICES: Choices = [
  ['0', 'Safe search off'],
  ['1', 'Safe search'],
  ['2', 'Strict safe search'],
];

export interface Filter {
  name: string;
  label: string;
  value: string;
  choices: Choices;
  /** The label of its choice, if that leaves results out. */
  applied?: string;
}

/** The menus of a results page: one for each filter that holds there. */
export function filtersOf(form: SearchForm, preferences: Preferences): Filter[] {
  const language = form.language ?? preferences.language;
  const safeSearch = String(form.safeSearch ?? preferences.safeSearch);
  const narrowing = [
    { name: 'language', label: 'Language', value: language, choices: languageChoices(language) },
    { name: 'time_range', label: 'Time', value: form.timeRange ?? '', choices: TIME_CHOICES },
  ].map((filter) => ({ ...filter, applied: filter.choices.slice(1).find(([value]) => value === filter.value)?.[1] }));
  if (form.collection) return narrowing;
  return [...narrowing, { name: 'safesearch', label: 'Safe search', value: safeSearch, choices: SAFE_SEARCH_CHOICES }];
}

export interface Scope extends Partial<Omit<CollectionInfo, 'name'>> {
  /** Without one, the web. */
  collection?: string;
  label: string;
}

/** The tabs of a results page, and the choices under the home page's box. */
export function scopesOf(collections: CollectionInfo[]): Scope[] {
  return [
    { label: 'Web' },
    ...(collections.length > 1 ? [{ collection: ALL_COLLECTIONS, label: 'All collections' }] : []),
    ...collections.map(({ name, ...info }) => ({ ...info, collection: name, label: name })),
  ];
}
