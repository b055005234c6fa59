import type { BoostedTrees } from '../../models/trees/predict.ts';
import type { HeadingSearch } from './heading-features.ts';
import { HEADLINE_FEATURES, searchForHeadline, type HeadlineSearch } from './headline-features.ts';
import { nameHint } from './purposes.ts';

/** Nearly every page has a headline, so the best candidate needs little. */
const LEAST_SCORE = 0.08;
/** A line that nothing sets apart must be the clear favourite. */
const LEAST_PLAIN_SCORE = 0.5;
/** A line beside the headline that is this likely to be it is its other half. */
const LEAST_SECOND_SCORE = 0.2;

type Verdict = Pick<HeadingSearch, 'headline' | 'secondHeadline' | 'siteName'>;

/** The units of the headline, of its other half if it is set in two lines, and of a site's name that was its rival. */
export function pickHeadline(search: HeadingSearch, trees: BoostedTrees): Verdict {
  const known = searchForHeadline(search);
  const scores = trees.predict(HEADLINE_FEATURES.rows(known, known.units));
  const scoreOf = (unit: number): number => scores[known.units.indexOf(unit)] ?? 0;
  const best = Math.max(...scores);
  const favourite = known.units[scores.indexOf(best)];
  const isFound = best >= LEAST_PLAIN_SCORE || (best >= LEAST_SCORE && standsOut(search, favourite));
  if (!isFound) return { headline: -1, secondHeadline: -1, siteName: -1 };
  const pair = siteAndPage(known, favourite);
  if (pair) return { siteName: pair[0], headline: pair[1], secondHeadline: -1 };
  const second = scoreOf(favourite - 1) > scoreOf(favourite + 1) ? favourite - 1 : favourite + 1;
  const isSecond = scoreOf(second) >= Math.max(LEAST_SECOND_SCORE, best / 3) && mayJoin(search, favourite, second);
  return { headline: favourite, secondHeadline: isSecond ? second : -1, siteName: -1 };
}

function standsOut({ survey, emphasis }: HeadingSearch, i: number): boolean {
  return emphasis[i] > 0 || survey.page.units[i].headingTag === 1 || nameHint(survey.regionOf[i]) > 0;
}

/** Where two lines are the two ends of the window's title, the upper one is the site's name, however large it is. */
function siteAndPage({ search, units, matches }: HeadlineSearch, favourite: number): [number, number] | undefined {
  const { end } = matches.get(favourite)!;
  if (!end) return undefined;
  const other = units.find((i) => matches.get(i)!.end && matches.get(i)!.end !== end && search.emphasis[i] > 0);
  // The site's name in the footer is no headline.
  if (other === undefined || search.contentBefore[other] > search.contentBefore.at(-1)! / 2) return undefined;
  // "Title - Subtitle" is set in that order and with nothing between.
  if (end === 'first' && other === favourite + 1) return undefined;
  return other < favourite ? [other, favourite] : [favourite, other];
}

/** Not if one line repeats the other, or if the second is the first of the page's headings. */
function mayJoin({ survey: { page, sameLook } }: HeadingSearch, headline: number, second: number): boolean {
  const [{ text }, other] = [page.units[headline], page.units[second]];
  const hasSiblings =
    second > headline &&
    other.headingTag > 0 &&
    page.units.some(
      (unit, i) => i > second && unit.headingTag === other.headingTag && sameLook[i] === sameLook[second],
    );
  return !hasSiblings && !text.includes(other.text) && !other.text.includes(text);
}
