import { unescape } from 'node:querystring';
import type { Post } from '../analysis/structure/types.ts';

const WORDS_A_MINUTE = 230;
const MAX_PATH_LENGTH = 120;
const MAX_NAME_LENGTH = 28;
const numbers = new Intl.NumberFormat('en');
const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${numbers.format(count)} ${count === 1 ? noun : plural}`;
}

export function readingTime(words: number): string {
  return `${Math.max(1, Math.round(words / WORDS_A_MINUTE))} min read`;
}

/** The day of an ISO 8601 time, as it was where the time was written down. */
export function dateLabel(time = ''): string {
  const date = new Date(/^\d{4}-\d\d-\d\d/.exec(time)?.[0] ?? NaN);
  return Number.isNaN(date.getTime()) ? '' : dates.format(date);
}

export function priceLabel({ amount, currency = '' }: { amount: number; currency?: string }): string {
  const digits = { minimumFractionDigits: Number.isInteger(amount) ? 0 : 2 };
  if (/^[A-Z]{3}$/.test(currency)) return amount.toLocaleString('en', { ...digits, style: 'currency', currency });
  return `${currency}${/\p{L}$/u.test(currency) ? ' ' : ''}${amount.toLocaleString('en', digits)}`;
}

const POST_ROLES = { opening: 'First post', reply: 'Reply', comment: 'Comment' };

/** Such as "Accepted answer by Ann · 12 votes · 3 Mar 2024". */
export function postLabel({ role, accepted, author, votes, date = '' }: Post): string {
  const by = author ? ` by ${shorten(author, MAX_NAME_LENGTH)}` : '';
  const when = dateLabel(date) || shorten(date, MAX_NAME_LENGTH);
  const parts = [(accepted ? 'Accepted answer' : POST_ROLES[role]) + by, votes && countOf(votes, 'vote'), when];
  return parts.filter(Boolean).join(' · ');
}

/** Cuts a long text at a space if there is one near, and never inside a character. */
export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, '')}…`;
}

type Placed = { url: string; stored?: { collection: string; path: string }; originalUrl?: string };

/** Where a page is, for people to read. A host stays in ASCII, where no letter can pose as another. */
export function placeOf({ url, stored, originalUrl }: Placed): { site: string; path: string } {
  const address = URL.parse(originalUrl ?? url);
  const site = address?.host.replace(/^www\./, '') ?? stored?.collection ?? '';
  const path = address ? unescape(address.pathname) : (stored?.path ?? '');
  const steps = path
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .split('/')
    .filter(Boolean);
  return { site, path: shorten(steps.map((step) => ` › ${step}`).join(''), MAX_PATH_LENGTH) };
}
