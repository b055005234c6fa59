import type { Request, Response } from 'express';
import { z } from 'zod';
import { InputError } from '../files/input-error.ts';
import type { ProviderInfo } from '../search/types.ts';
import { MAX_PREFERENCE_BYTES } from './limits.ts';
import { cookieOptions, readCookie } from './request.ts';
import { ANY_LANGUAGE, LANGUAGE_TAG } from './search-form.ts';

const COOKIE = 'skimtree_preferences';
const COOKIE_VERSION = '1';
/** The longest life that browsers allow a cookie. */
const COOKIE_DAYS = 400;

/** The words that are sent, and the lines that show before "More". static/results.css has a slot for each. */
export const LENGTHS = {
  short: { words: 200, lines: 7 },
  medium: { words: 280, lines: 10 },
  long: { words: 450, lines: 15 },
};

const list = z.string().transform((text) => text.split(' ').filter(Boolean));
const flag = z.stringbool();

// A value that makes no sense gives way to the default, and costs none of the others.
const schema = z.object({
  summaries: z.enum(['always', 'request', 'never']).catch('always'),
  length: z.enum(['short', 'medium', 'long']).catch('short'),
  /** With `providers`, what is typed goes to them before Enter. */
  suggestions: z.enum(['off', 'collections', 'providers']).catch('collections'),
  /** None means all. */
  providers: list.catch([]),
  language: z.string().regex(LANGUAGE_TAG).catch(ANY_LANGUAGE),
  safeSearch: z.preprocess(Number, z.literal([0, 1, 2])).catch(1),
  theme: z.enum(['auto', 'light', 'dark']).catch('auto'),
  newTab: flag.catch(false),
  keys: flag.catch(true),
  blocked: list.catch([]),
  raised: list.catch([]),
});

export type Preferences = z.output<typeof schema>;
export const DEFAULT_PREFERENCES: Preferences = schema.parse({});

export function parsePreferences(text: string | Record<string, string>): Preferences {
  return schema.parse(Object.fromEntries(new URLSearchParams(text)));
}

export function readPreferences(request: Request): Preferences {
  const cookie = readCookie(request, COOKIE, String);
  return cookie ? parsePreferences(cookie) : DEFAULT_PREFERENCES;
}

const textOf = (value: unknown): string => [value].flat().join(' ');

function differences(preferences: Preferences, from: Preferences): [string, unknown][] {
  return Object.entries(preferences).filter(
    ([name, value]) => textOf(value) !== textOf(from[name as keyof Preferences]),
  );
}

/** Only what differs from the defaults, so a person who changes nothing carries no cookie. */
export function preferencesText(preferences: Preferences): string {
  const changed = differences(preferences, DEFAULT_PREFERENCES);
  return new URLSearchParams(changed.map(([name, value]): [string, string] => [name, textOf(value)])).toString();
}

/** Makes in `current` the changes from `shown` to `saved`, so that a form that has been open a while undoes nothing. */
export function withChanges(current: Preferences, shown: Preferences, saved: Preferences): Preferences {
  const added = (list: 'blocked' | 'raised'): string[] => saved[list].filter((site) => !shown[list].includes(site));
  const both = added('blocked').find((site) => added('raised').includes(site));
  if (both) throw new InputError(`${both} cannot be both raised and blocked. Take it out of one list.`);
  const sites = (list: 'blocked' | 'raised', moved: string[]): string[] => {
    const kept = current[list].filter((site) => saved[list].includes(site) || !shown[list].includes(site));
    return [...new Set([...kept, ...added(list)])].filter((site) => !moved.includes(site));
  };
  return {
    ...current,
    ...Object.fromEntries(differences(saved, shown)),
    blocked: sites('blocked', added('raised')),
    raised: sites('raised', added('blocked')),
  };
}

export function savePreferences(response: Response, preferences: Preferences): void {
  const text = preferencesText(preferences);
  if (!text) return void response.clearCookie(COOKIE);
  const cookie = `version=${COOKIE_VERSION}&${text}`;
  if (cookie.length > MAX_PREFERENCE_BYTES) {
    throw new InputError('That is more sites than a cookie can hold (about 250). Nothing was changed: remove a few.');
  }
  response.cookie(COOKIE, cookie, { ...cookieOptions(response.req, COOKIE_DAYS), encode: String });
}

/** The sites in a list as people type it: with commas or lines between, with `https://`, `www.` or `*.`, with a folder. */
export function readSites(text: string): string[] {
  const sites = (text.match(/[^\s,;]+/g) ?? []).map((typed) => {
    const url = URL.parse(`http://${typed.replace(/^([a-z]+:\/\/)?(\*?\.)?/i, '')}`);
    const host = url?.hostname ?? '';
    if (!/^([\w-]+(\.[\w-]+)*\.?|\[.*\])$/.test(host)) {
      throw new InputError(`"${typed}" is not a site. Give a name such as example.org.`);
    }
    return host.replace(/^www\.(?=.+\.)|\.$/g, '') + url!.pathname.replace(/\/\*?$/, '').toLowerCase();
  });
  return [...new Set(sites)];
}

/** The providers that a person's searches go to: all of them, if none of those preferred is still configured. */
export function chosenProviders(configured: ProviderInfo[], { providers }: Preferences): ProviderInfo[] {
  const chosen = configured.filter(({ name }) => providers.includes(name));
  return chosen.length > 0 ? chosen : configured;
}
