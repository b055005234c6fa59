import { InputError } from '../files/input-error.ts';
import { oneLine } from '../search/providers/answer.ts';
import { type SafeSearch, type SearchRequest, TIME_RANGES } from '../search/types.ts';
import { MAX_PAGE } from './limits.ts';
import type { Preferences } from './preferences.ts';
import type { Parameters } from './request.ts';

/** A search as its address states it. What it leaves out comes from the preferences. */
export type SearchForm = Omit<SearchRequest, 'providers' | 'blockedSites' | 'raisedSites'>;

/** The value of `language` that lifts a preferred language. */
export const ANY_LANGUAGE = 'all';
export const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/i;

/** The parameters have SearXNG's names, so that its clients work unchanged. */
export function readSearchForm(parameters: Parameters): SearchForm {
  const categories = parameters.list('categories');
  return {
    query: queryOf(parameters),
    page: parameters.wholeNumber('pageno', 1, MAX_PAGE),
    language: readLanguage(parameters.text('language')),
    timeRange: parameters.choice('time_range', TIME_RANGES),
    safeSearch: parameters.wholeNumber('safesearch', 0, 2) as SafeSearch | undefined,
    collection: parameters.text('collection') || undefined,
    engines: parameters.list('engines'),
    categories: categories.every((name) => name === 'general') ? [] : categories,
    asTyped: parameters.flag('as_typed'),
  };
}

export function queryOf(parameters: Parameters): string {
  return oneLine(parameters.text('q') || parameters.text('query'));
}

function readLanguage(text: string): string | undefined {
  const tag = text.replaceAll('_', '-');
  if (/^(|auto|none)$/i.test(tag)) return undefined;
  if (!LANGUAGE_TAG.test(tag)) throw new InputError('Give "language" as a code such as de or pt-BR, or as all.');
  return tag.replace(/^\w+/, (code) => code.toLowerCase());
}

export function searchAddress(action: string, form: SearchForm): string {
  const entries = Object.entries({
    q: form.query,
    collection: form.collection,
    language: form.language,
    time_range: form.timeRange,
    safesearch: form.safeSearch?.toString(),
    engines: form.engines?.join(','),
    categories: form.categories?.join(','),
    as_typed: form.asTyped && '1',
    pageno: form.page === 1 ? undefined : form.page?.toString(),
  });
  return `${action}?${new URLSearchParams(entries.filter((entry): entry is [string, string] => Boolean(entry[1])))}`;
}

export function toSearchRequest(form: SearchForm, preferences: Preferences): SearchRequest {
  const language = form.language ?? preferences.language;
  return {
    ...form,
    language: language === ANY_LANGUAGE ? undefined : language,
    safeSearch: form.safeSearch ?? preferences.safeSearch,
    providers: form.engines?.length ? form.engines : preferences.providers,
    blockedSites: preferences.blocked,
    raisedSites: preferences.raised,
  };
}
