import { findConsentBanners } from '../../content/consent.ts';
import { findTeasers } from '../../content/teasers.ts';
import { findTwins } from '../../content/twins.ts';
import { isNumberedAbove, opensAnswer, opensSection } from '../heading-rules.ts';
import type { Role } from '../types.ts';
import type { HeadingSearch } from './heading-features.ts';
import { labelsCallout, nameHint, PURPOSES } from './purposes.ts';
import { WITHIN } from './regions.ts';
import type { Survey } from './survey.ts';

/** The least scores, set by cross-validation. */
const LEAST = {
  content: 0.55,
  heading: 0.42,
  /** For a heading tag that the content goes on under: sound markup is believed. */
  soundHeading: 0.3,
  termHeading: 0.9,
  /** For a line in the same block as a heading that is this sure, and for a short line between two that were kept. */
  inSection: 0.28,
  sureHeading: 0.7,
  inGap: 0.3,
  /** For a line that the rules, too, take for a heading, on a page too small to show the trees a pattern. */
  onSmallPage: 0.2,
};
const BYLINE =
  /^(?:(?:[Ee]dited |[Ww]ritten |[Pp]osted )?[Bb]y \p{Lu}[\p{L}.]* \p{Lu}|(?:Author|Posted|Published|Updated|Last [Uu]pdated|LAST UPDATED): ?\S)/u;
const SMALL_PAGE = 40;
const CLUTTER_LANDMARKS = ~(WITHIN.main | WITHIN.article | WITHIN.table);
const CLUTTER_PURPOSES = ~(PURPOSES.forum | PURPOSES.product | PURPOSES.article);
const SHORT_LINE = 60;
/** A heading tag this short with nothing under it labelled something that was dropped. */
const BARE_LABEL = 25;
const MASTHEAD_NAME = /banner|masthead|logo|brand/i;
const SECTION_REACH = 30;
/** Headings this close above the headline name the site's department, and no section. Nor do links above it. */
const KICKER_REACH = 3;

/** Turns scores into roles that make a coherent outline. */
export function decideRoles(search: HeadingSearch, headingScores: Float32Array): Role[] {
  const { survey, contentScores, headline } = search;
  const { units } = survey.page;
  // The less clear a page is, the more a doubtful line is worth keeping. Where nothing is likely, the likeliest stays.
  const least = LEAST.content * clarityOf(search);
  const roles = Array.from(contentScores, (score, i): Role =>
    score >= (isPlainText(survey, i) ? least / 4 : least) ? 'text' : 'clutter',
  );
  for (const i of search.units) if (isHeading(search, roles, i, headingScores[i])) roles[i] = 'heading';
  for (const i of search.units.toReversed()) {
    const mayBeParent =
      roles[i] === 'text' && roles[i + 1] === 'heading' && search.emphasis[i] >= search.emphasis[i + 1];
    if (mayBeParent && isNumberedAbove(units[i], units[i + 1])) roles[i] = 'heading';
  }
  completeSections(search, roles, headingScores);
  completeSeries(search, roles);
  const isKept = (i: number): boolean => roles[i] !== 'clutter' && i !== headline;
  const unwanted = [findTwins(units, isKept), findTeasers(survey.page, isKept), findConsentBanners(survey.page)];
  for (const i of unwanted.flat()) roles[i] = 'clutter';

  for (let i = 0; i < headline; i++) {
    const isKicker = roles[i] === 'heading' && i >= headline - KICKER_REACH;
    const isOfSite =
      units[i].linkShare > 0.5 || (units[headline].headingTag === 1 && isInMasthead(survey, i, headline));
    if (isKicker || (isOfSite && units[i].text.length < SHORT_LINE)) roles[i] = 'clutter';
  }
  const isBareLabel = (i: number): boolean => units[i].headingTag > 0 && units[i].text.length < BARE_LABEL;
  const lastText = roles.findLastIndex((role, i) => role === 'text' && i !== headline && !isBareLabel(i));
  for (let i = lastText + 1; i < roles.length; i++)
    if (roles[i] !== 'clutter') roles[i] = lastText < 0 ? 'text' : 'clutter';
  if (headline >= 0) roles[headline] = 'headline';
  return roles;
}

/** The mean score of the likely content: near 1 on an article, and lower on a shop's or a company's page. */
function clarityOf({ survey, contentScores, contentBefore }: HeadingSearch): number {
  const weighted = contentScores.reduce((sum, score, i) => sum + score * score * survey.wordings[i].length, 0);
  return weighted / contentBefore[contentScores.length];
}

/** A small page has little clutter to take out, so a line of it goes only if something speaks against it. */
function isPlainText({ page: { units }, regionOf, wordings, titleUnit }: Survey, i: number): boolean {
  const { within, purposes, worstName } = regionOf[i];
  const isMarked =
    within & CLUTTER_LANDMARKS || purposes & CLUTTER_PURPOSES || Math.min(worstName, wordings[i].worstScore) < -2;
  return units.length <= SMALL_PAGE && i > titleUnit && units[i].linkShare < 0.5 && !isMarked;
}

/** Whether a line is in the site's banner, a block that ends before the headline. */
function isInMasthead({ regionOf }: Survey, i: number, headline: number): boolean {
  for (let region = regionOf[i]; region.last < headline; region = region.parent) {
    const { id, class: classes, role } = region.element.attributes;
    if (MASTHEAD_NAME.test(`${id} ${classes} ${role}`)) return true;
  }
  return false;
}

function isHeading(
  { survey: { page, regionOf }, taggedHeadings }: HeadingSearch,
  roles: Role[],
  i: number,
  score: number,
): boolean {
  const unit = page.units[i];
  const opensContent = roles[i] === 'text' && roles[i + 1] === 'text' && unit.linkShare - unit.innerLinkShare < 0.5;
  if (opensContent && opensAnswer(unit, page.units[i + 1])) return true;
  // An author who has heading tags and uses <dt> means a term.
  if (unit.block === 'term' && unit.node.tag !== 'summary' && taggedHeadings >= 1 && score < LEAST.termHeading)
    return false;
  const isBackedByRules =
    opensContent && page.units.length <= SMALL_PAGE && opensSection(unit, page.units[i + 1], false);
  const least =
    opensContent && unit.headingTag > 0 ? LEAST.soundHeading : isBackedByRules ? LEAST.onSmallPage : LEAST.heading;
  if (score < least || BYLINE.test(unit.text) || labelsCallout(regionOf[i], i, unit)) return false;
  // Too few labelled lines are named "caption" or "byline" for the trees to learn how much that says.
  return score >= 2 * least || nameHint(regionOf[i]) >= 0;
}

/** A heading tag is a heading if a sibling of its level is one, though it be a link or a bare version number. */
function completeSeries({ survey }: HeadingSearch, roles: Role[]): void {
  const { units } = survey.page;
  const seriesOf = (i: number): string => `${survey.regionOf[i].wider.element.index} ${units[i].headingTag}`;
  // A long heading tag that a break splits is running text.
  const tagged = [...units.keys()].filter((i) => units[i].headingTag > 0 && units[i].breakBefore !== 'line');
  const series = new Set(tagged.filter((i) => roles[i] === 'heading').map(seriesOf));
  for (const i of tagged) {
    const opensContent = roles[i] === 'text' && (roles[i + 1] ?? 'clutter') !== 'clutter';
    if (opensContent && units[i].text.length < SHORT_LINE && series.has(seriesOf(i))) roles[i] = 'heading';
  }
}

/** Doubtful lines are kept where leaving them out would make a hole. */
function completeSections({ survey, contentScores }: HeadingSearch, roles: Role[], headingScores: Float32Array): void {
  const { units } = survey.page;
  let sectionEnd = -1;
  roles.forEach((role, i) => {
    if (role === 'heading' || units[i].headingTag > 0) {
      const isSure = role === 'heading' && headingScores[i] >= LEAST.sureHeading;
      sectionEnd = isSure ? Math.min(survey.regionOf[i].wider.last, i + SECTION_REACH) : -1;
    } else if (role === 'clutter') {
      const isGap =
        units[i].text.length < SHORT_LINE && (roles[i - 1] ?? role) !== role && (roles[i + 1] ?? role) !== role;
      if (contentScores[i] >= (i <= sectionEnd ? LEAST.inSection : isGap ? LEAST.inGap : 1)) roles[i] = 'text';
    }
  });
}
