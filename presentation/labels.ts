import { unescape } from 'node:querystring';

const WORDS_A_MINUTE = 230;
const PATH_CHARACTERS = 120;
const numbers = new Intl.NumberFormat('en');
const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export function countOf(count: number, noun: string): string {
  return `${numbers.format(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function lengthLabel(words: number): string {
  return `${countOf(words, 'word')} · ${Math.max(1, Math.round(words / WORDS_A_MINUTE))} min read`;
}

export function dateLabel(time: string | undefined): string {
  const date = new Date(time ?? NaN);
  return Number.isNaN(date.getTime()) ? '' : dates.format(date);
}

/** Cuts a long text at a space if there is one near, and never inside a character. */
export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, '')}…`;
}

/** Where a page is, for people to read. A host stays in ASCII, where no letter can pose as another. */
export function placeOf({
  url,
  stored,
  originalUrl,
}: {
  url: string;
  stored?: { collection: string; path: string };
  originalUrl?: string;
}): {
  site: string;
  path: string;
} {
  const address = URL.parse(originalUrl ?? url);
  const site = address?.host.replace(/^www\./, '') ?? stored?.collection ?? '';
  const path = address ? unescape(address.pathname) : (stored?.path ?? '');
  const steps = path
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .split('/')
    .filter(Boolean);
  return { site, path: shorten(steps.map((step) => ` › ${step}`).join(''), PATH_CHARACTERS) };
}
