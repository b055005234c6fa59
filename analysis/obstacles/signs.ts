import type { Page, Unit } from '../read/types.ts';
import type { Outline } from '../structure/types.ts';
import { countWords } from '../text/words.ts';
import { LOADING, SCRIPT_PLEA } from './phrases.ts';

/** No wall or teaser says this much, so a page that does is not examined further. */
const FULL_PAGE_WORDS = 500;

/** A wall speaks in short notices. Leaving longer blocks unsearched also bounds the cost of the patterns. */
const NOTICE_LENGTH = 400;
const MAX_NOTICES = 2000;
const CLOSING_BLOCKS = 8;

/** What tells a wall or an error page from a short page. */
export interface Signs {
  page: Page;
  /** The words of the main content, not counting a plea for JavaScript or a "Loading…". */
  words: number;
  /** The words of the whole page, clutter included. */
  allWords: number;
  /** The parts of the title, the headline and the first top heading, in lower case. */
  titles: string[];
  /** The page's short blocks, clutter included, in lower case. */
  notices: string[];
  /** Those within the main content's prose or just after it, where a paywall stands. */
  ownNotices: string[];
}

/** Undefined for a page with so much to say that nothing stands in its way. */
export function signsOf(page: Page, outline: Outline): Signs | undefined {
  let words = 0;
  for (const { text } of outline.lines) {
    const lower = text.length < NOTICE_LENGTH ? text.toLowerCase() : '';
    if (!SCRIPT_PLEA.test(lower) && !LOADING.test(lower)) words += countWords(text);
    if (words > FULL_PAGE_WORDS) return undefined;
  }
  const { title } = page.meta;
  const headline = page.units.find((unit) => unit.headingTag === 1)?.text ?? '';
  const titles = [title, outline.title, headline].filter((text) => text.length < NOTICE_LENGTH);
  const end = outline.lines.findLast(({ text }) => text.length > NOTICE_LENGTH / 4)?.unit ?? 0;
  return {
    page,
    words,
    allWords: page.units.reduce((sum, { text }) => sum + countWords(text), 0),
    titles: titles.flatMap((text) => [text, ...text.split(/ [-–—|·»:]+ /)]).map((text) => text.toLowerCase()),
    notices: noticesIn(page.units.slice(0, MAX_NOTICES)),
    ownNotices: noticesIn(page.units.slice(outline.lines[0]?.unit, end + CLOSING_BLOCKS)),
  };
}

function noticesIn(units: Unit[]): string[] {
  return units
    .filter(({ text, block }) => text.length < NOTICE_LENGTH && block !== 'code' && block !== 'quote')
    .map(({ text }) => text.toLowerCase());
}
