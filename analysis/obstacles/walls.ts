import { collapseSpace, textOf } from '../read/elements.ts';
import type { Element, Page, Unit } from '../read/types.ts';
import type { Outline } from '../structure/types.ts';
import { countWords } from '../text/words.ts';
import * as phrases from './phrases.ts';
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

/** Words of main content: next to none, a notice, and a notice with its small print. */
const NEARLY_EMPTY = 25;
const NOTICE = 80;
const LONG_NOTICE = 160;

/** A page with more words than this has text, even if no main content was found in it. */
const MENUS_AND_BANNER = 300;

const CHALLENGE_ID =
  /^(?:challenge-(?:form|running|stage|error-text)|cf-(?:challenge|please-wait)|px-captcha|captcha-form)/;
const CHALLENGE_SOURCE =
  /captcha-delivery\.|\/_Incapsula_Resource\?CWUDNSAI|\/validateCaptcha|\/within\.website\/x\/cmd/;
const APP_ROOT = /^(?:root|app|app-root|application|__next|__nuxt|___gatsby|svelte|q-app|react-root|main-app)$/;

const says = (texts: string[], phrase: RegExp): boolean => texts.some((text) => phrase.test(text));

/** A phrase in quotation marks is being talked about, not said. */
const pleads = (notices: string[], phrase: RegExp): boolean =>
  notices.some((text) => {
    const at = text.search(phrase);
    return at >= 0 && !/["“«„][^"”»]*$/.test(text.slice(0, at));
  });

export function isChallenge(signs: Signs): boolean {
  const { page, words, titles } = signs;
  if (words > LONG_NOTICE) return false;
  const marked = page.elements.some(
    ({ attributes: { id = '', src, action } }) => CHALLENGE_ID.test(id) || CHALLENGE_SOURCE.test(src ?? action ?? ''),
  );
  const titled = says(titles, phrases.CHALLENGE_TITLE);
  // A contact or comment form may ask for the same proof.
  const pleaded = pleads(signs.notices, phrases.CHALLENGE_PLEA) && !page.elements.some(({ tag }) => tag === 'textarea');
  const evidence = Number(marked) + Number(titled) + Number(pleaded);
  return evidence >= 2 || (evidence === 1 && words < (pleaded ? NOTICE : 2 * NEARLY_EMPTY));
}

export function isGone(signs: Signs): boolean {
  const { words, titles } = signs;
  if (words < NOTICE && says(titles, phrases.GONE_TITLE)) return true;
  return words < LONG_NOTICE && (says(titles, phrases.PARKED) || pleads(signs.notices, phrases.PARKED));
}

export function isSignInWall(signs: Signs): boolean {
  const { page, words, titles } = signs;
  if (words < NEARLY_EMPTY && pleads(signs.notices, phrases.PAYWALL_PLEA)) return true;
  const asks = page.elements.some(({ attributes }) => /^(?:password|email)$/i.test(attributes.type ?? ''));
  return words < NOTICE && asks && says(titles, phrases.SIGN_IN_TITLE);
}

export function isTeaser({ ownNotices }: Signs): boolean {
  return pleads(ownNotices, phrases.PAYWALL_PLEA);
}

export function isConsentWall({ page, words, allWords, titles, notices }: Signs): boolean {
  if (!says(titles, phrases.CONSENT_TITLE) && (words > 0 || allWords > MENUS_AND_BANNER)) return false;
  return says(notices, phrases.CONSENT_TOPIC) && page.elements.some(isConsentButton);
}

function isConsentButton(element: Element): boolean {
  const { tag, attributes } = element;
  if (tag !== 'button' && tag !== 'input' && attributes.role !== 'button') return false;
  return phrases.CONSENT_BUTTON.test(collapseSpace(textOf(element) || (attributes.value ?? '')).toLowerCase());
}

export function isScriptShell({ page, words, allWords, notices }: Signs): boolean {
  if (words >= NEARLY_EMPTY || allWords > MENUS_AND_BANNER) return false;
  if (!page.elements.some(({ tag }) => tag === 'script')) return false;
  return (
    page.units.length === 0 ||
    says(notices, phrases.SCRIPT_PLEA) ||
    says(notices, phrases.LOADING) ||
    page.elements.some(isEmptyAppRoot)
  );
}

function isEmptyAppRoot(element: Element): boolean {
  return (APP_ROOT.test(element.attributes.id ?? '') || APP_ROOT.test(element.tag)) && !textOf(element).trim();
}
