import type { Page, PageMeta, Unit } from '../read/types.ts';
import { lookKey } from './emphasis.ts';
import type { Structure } from './types.ts';

const MAX_TITLE_LENGTH = 1000;
const TITLE_SEPARATOR = /\s[-–—|:·•»/]{1,2}\s|\s?\|\s?/;
const PART_SEPARATOR = new RegExp(`${TITLE_SEPARATOR.source}|: `);

/** The title that a page gives itself, without its site's name. */
export function titleOf({ title, socialTitle, siteName }: PageMeta): string {
  const whole = (socialTitle || title).slice(0, MAX_TITLE_LENGTH);
  const parts = whole.split(TITLE_SEPARATOR);
  const last = parts.at(-1)!;
  if (parts.length < 2) return whole;
  if (parts[0] === siteName) return whole.slice(whole.indexOf(parts[1], parts[0].length));
  const isSite = last === siteName || (last.length < whole.length / 2 && last.length < 40);
  return isSite ? whole.slice(0, whole.length - last.length).replace(/[-–—|:·•»/\s]{1,4}$/, '') : whole;
}

/** The headline that a method found, or else the title that the page gives itself. */
export function titleOfPage({ units, meta }: Page, { roles, secondHeadline }: Structure): string {
  const headline = roles.indexOf('headline');
  if (headline < 0) return titleOf(meta);
  if (secondHeadline === undefined) return units[headline].text;
  return joinHeadline(units[Math.min(headline, secondHeadline)], units[Math.max(headline, secondHeadline)]);
}

/** A headline that is set in two lines, as one. Lines that look unlike are a title and its subtitle. */
function joinHeadline(first: Unit, second: Unit): string {
  const runsOn = lookKey(first.look) === lookKey(second.look) && second.breakBefore === 'line';
  return first.text + (runsOn || /[.:!?–—-]$/.test(first.text) ? ' ' : ' – ') + second.text;
}

export interface TitleMatch {
  /** The share of the title that the text is, or 0 if it is not a part of it. */
  share: number;
  sharedWords: number;
  isOwnTitle: boolean;
  isSiteName: boolean;
  /** The share of its letters that are in words which the host's name has. */
  inAddress: number;
  /** 1 if it opens the title, 2 if it ends it, 3 if it is all of it, else 0. */
  part: number;
  /** Of a title in several parts, the end whose part it is, whole. */
  end: 'first' | 'last' | undefined;
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Compares lines with a page's titles, whatever their letter case and punctuation. */
export class TitleMatcher {
  readonly #titles: string[];
  readonly #words: Set<string>;
  readonly #ownTitle: string;
  readonly #siteName: string;

  readonly #host: string;
  readonly #ends: string[];

  constructor({ meta, url }: Pick<Page, 'meta' | 'url'>) {
    const parts = meta.title.slice(0, MAX_TITLE_LENGTH).split(PART_SEPARATOR);
    this.#ends = parts.length < 2 ? [] : [parts[0], parts.at(-1)!].map((part) => wordsOf(part).join(''));
    this.#host = url?.split('/')[2] ?? '';
    const titles = [meta.socialTitle ?? '', meta.title].map((title) => wordsOf(title.slice(0, MAX_TITLE_LENGTH)));
    this.#titles = titles.map((words) => words.join(''));
    this.#words = new Set([...titles[0], ...titles[1]]);
    this.#ownTitle = wordsOf(titleOf(meta)).join('');
    this.#siteName = wordsOf(meta.siteName ?? '').join('');
  }

  match(text: string): TitleMatch {
    const words = wordsOf(text);
    const letters = words.join('');
    if (letters === '')
      return { share: 0, sharedWords: 0, isOwnTitle: false, isSiteName: true, inAddress: 0, part: 0, end: undefined };
    return {
      share: Math.max(...this.#titles.map((title) => (title.includes(letters) ? letters.length / title.length : 0))),
      sharedWords: words.filter((word) => this.#words.has(word)).length / words.length,
      isOwnTitle: letters === this.#ownTitle,
      isSiteName: letters === this.#siteName,
      end: letters === this.#ends[0] ? 'first' : letters === this.#ends[1] ? 'last' : undefined,
      inAddress: words.filter((word) => word.length > 2 && this.#host.includes(word)).join('').length / letters.length,
      part: Number(this.#titles[1].startsWith(letters)) + 2 * Number(this.#titles[1].endsWith(letters)),
    };
  }
}
