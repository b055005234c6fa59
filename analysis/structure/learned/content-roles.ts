import { isMenu } from '../false-headings.ts';
import type { Role, Structure } from '../types.ts';
import { blockAround } from './content-features.ts';
import type { HeadingSearch } from './heading-features.ts';
import { SCORE_STEP } from './lexicon.ts';
import { PURPOSES } from './purposes.ts';
import { distanceFrom, WITHIN, type Region } from './regions.ts';
import type { Survey } from './survey.ts';

/** What the trees made of a page, and the roles that the passes have given its units so far. */
export interface Verdict extends HeadingSearch, Pick<Structure, 'roles' | 'thread' | 'terms'> {
  headingScores: Float32Array;
  /** Of an article, the region around its paragraphs. */
  body: Region | undefined;
  /** How sure the trees are of the page's content, from 0 to 1. */
  clarity: number;
  consentBanners: number[];
  groups: Map<number, number>;
}

/** The least scores of content, set by cross-validation. */
const LEAST = {
  usual: 0.6,
  /** A short line costs a reader little if it is clutter, and is often a price, a name or a step if it is not. */
  short: 0.38,
  /** For what lies outside an article's body: teasers, tickers and comments can far outweigh a short article. */
  suspect: 0.8,
  /** However unclear the page is, for a line in a menu or a footer. */
  inMargin: 0.35,
  /** Under a heading that is this sure, in its block. */
  inSection: 0.15,
  inArticleSection: 0.2,
  longInSection: 0.35,
  sureHeading: 0.6,
  /** For a short line among lines that were kept, such as a price or a name on a card. */
  inGap: 0.2,
  inArticleGap: 0.3,
};
const SURE_PARAGRAPH = { score: 0.9, length: 80 };
const LEAST_BODY_SHARE = 0.25;
export const SMALL_PAGE = 40;
export const SHORT_LINE = 60;
const SECTION_REACH = 30;
const GAP_REACH = 3;
/** A word or a class name with a lower score in the lexicon says that its line is clutter. */
const CLUTTER_WORD = -2;
const DOUBTFUL_NAME = -1;
const CLUTTER_LANDMARKS = ~(WITHIN.main | WITHIN.article | WITHIN.table | WITHIN.notes);
const CLUTTER_PURPOSES =
  PURPOSES.comment | PURPOSES.caption | PURPOSES.teaser | PURPOSES.appeal | PURPOSES.consent | PURPOSES.margin;

/** Parts text from clutter by each line's own score. */
export function keepLikelyLines(search: HeadingSearch, body: Region | undefined, clarity: number): Role[] {
  const { survey, contentScores } = search;
  // The less clear a page is, the more a doubtful line is worth keeping. Where nothing is likely, the likeliest stays.
  // An article or a shop's page eases less, as its doubtful lines are mostly teasers or other products.
  const ease = body || isOfShop(survey) ? clarity : clarity ** 2;
  const { page, titleUnit } = survey;
  const leastFor = (i: number): number => {
    // A small page shows the trees no pattern, so its markup decides what is doubtful.
    if (page.units.length <= SMALL_PAGE && i > titleUnit) {
      const { linkShare, text } = page.units[i];
      if (isMenu(page.units[i])) return Infinity;
      const isMarked = isMarkedAsClutter(survey, i);
      if (!isMarked && linkShare < 0.5) return (LEAST.usual * clarity) / 4;
      if (isMarked && text.length < SHORT_LINE) return LEAST.suspect;
    }
    if (body && distanceFrom(body, i) !== 0) return LEAST.suspect;
    const least = (!body && page.units[i].text.length < SHORT_LINE ? LEAST.short : LEAST.usual) * ease;
    return survey.regionOf[i].within & (WITHIN.nav | WITHIN.footer) ? Math.max(least, LEAST.inMargin) : least;
  };
  // Filled by push, for the same reason as the survey's wordings.
  const roles: Role[] = [];
  for (let i = 0; i < page.units.length; i++) roles.push(contentScores[i] >= leastFor(i) ? 'text' : 'clutter');
  return roles;
}

export function isOfShop({ purposes, declared, page }: Survey): boolean {
  return ((purposes | declared) & PURPOSES.product) > 0 || page.meta.price !== undefined;
}

/** Keeps doubtful lines where leaving them out would make a hole. In an article, most such lines are adverts' labels. */
export function fillHoles(verdict: Verdict): void {
  const { survey, contentScores, headingScores, body, roles, clarity } = verdict;
  const { regionOf } = survey;
  const { units } = survey.page;
  const [inSection, inGap] = body
    ? [LEAST.inArticleSection, LEAST.inArticleGap]
    : [LEAST.inSection * clarity, LEAST.inGap * clarity];
  const wasKept = roles.map((role) => role !== 'clutter');
  const isInGap = (i: number): boolean =>
    wasKept.slice(Math.max(0, i - GAP_REACH), i).includes(true) && wasKept.slice(i, i + 1 + GAP_REACH).includes(true);
  /** One line or two between kept ones, whose markup speaks no more against them than their neighbour's does. */
  const isHemmedIn = (i: number): boolean => {
    const [before, after] = [wasKept[i - 1] ? i - 1 : i - 2, wasKept[i + 1] ? i + 1 : i + 2];
    if (!wasKept[before] || !wasKept[after] || after - before > 3 || units[i].innerLinkShare > 0.5) return false;
    return regionOf[i].worstName >= Math.min(DOUBTFUL_NAME / SCORE_STEP, regionOf[before].worstName);
  };
  completeLists(verdict);
  let sectionEnd = -1;
  roles.forEach((role, i) => {
    if (role === 'heading' || units[i].headingTag > 0) {
      const isSure = role === 'heading' && headingScores[i] >= LEAST.sureHeading;
      sectionEnd = isSure ? Math.min(regionOf[i].wider.last, i + SECTION_REACH) : -1;
    } else if (role === 'clutter' && (!body || distanceFrom(body, i) === 0)) {
      const score = contentScores[i];
      const isShort = units[i].text.length < SHORT_LINE;
      const isInSection = i <= sectionEnd && score >= (isShort ? inSection : LEAST.longInSection);
      if (isInSection || (isShort && score >= inGap && isInGap(i)) || (!body && isHemmedIn(i))) roles[i] = 'text';
    }
  });
}

/** A list that a heading or a colon leads into is kept whole, though its items are bare links. A table of contents is not. */
function completeLists({ survey: { page, regions, regionOf }, contentScores, headline, roles }: Verdict): void {
  for (const { first, last, element, wider, within } of regions) {
    const lead = first - 1;
    if ((element.tag !== 'ul' && element.tag !== 'ol') || lead <= headline || roles[lead] === 'clutter') continue;
    const leadsIn = roles[lead] === 'heading' ? last - lead <= SECTION_REACH : page.units[lead].text.endsWith(':');
    const isSure = contentScores[lead] >= LEAST.usual && regionOf[lead].wider === wider;
    if (!leadsIn || !isSure || within & WITHIN.nav || page.units[first].innerLinkShare > 0.5) continue;
    for (let i = first; i <= last; i++) if (roles[i] === 'clutter') roles[i] = 'text';
  }
}

/** The mean score of the likely content: near 1 on an article, and lower on a shop's or a company's page. */
export function clarityOf({ survey, contentScores, contentBefore }: HeadingSearch): number {
  const weighted = contentScores.reduce((sum, score, i) => sum + score * score * survey.wordings[i].length, 0);
  return weighted / contentBefore[contentScores.length];
}

/** Of a page that says it is an article, the region around the paragraphs that are surely content. */
export function articleBody({ survey, contentScores, contentBefore }: HeadingSearch): Region | undefined {
  const { purposes, wordings, regionOf } = survey;
  if ((purposes & (PURPOSES.article | PURPOSES.forum | PURPOSES.product)) !== PURPOSES.article) return undefined;
  const isSure = (score: number, i: number): boolean =>
    score >= SURE_PARAGRAPH.score && wordings[i].length >= SURE_PARAGRAPH.length;
  const first = contentScores.findIndex(isSure);
  if (first < 0) return undefined;
  const last = contentScores.findLastIndex(isSure);
  let body = blockAround(regionOf[first]);
  while (body.last < last) body = body.parent;
  // A few words atop a long list are no article, whatever the page says.
  const share = (contentBefore[body.last + 1] - contentBefore[body.first]) / contentBefore[wordings.length];
  return share >= LEAST_BODY_SHARE ? body : undefined;
}

function isMarkedAsClutter({ regionOf, wordings }: Survey, i: number): boolean {
  const { within, purposes, worstName } = regionOf[i];
  return (
    (within & CLUTTER_LANDMARKS) > 0 ||
    (purposes & CLUTTER_PURPOSES) > 0 ||
    Math.min(worstName * SCORE_STEP, wordings[i].worstScore) < CLUTTER_WORD
  );
}
