import { findConsentBanners } from '../content/consent.ts';
import { findGroups } from '../groups.ts';
import { articleBody, clarityOf, fillHoles, keepLikelyLines, type Verdict } from './content-roles.ts';
import { trimTop } from './edges.ts';
import type { HeadingSearch } from './heading-features.ts';
import { followPeers, markHeadings } from './heading-roles.ts';
import { dropInsets } from './kinds/insets.ts';
import { trimProductPage } from './kinds/products.ts';
import { markTerms } from './kinds/terms.ts';
import { markThread } from './kinds/threads.ts';
import { dropTwins } from './repeats.ts';

export type Pass = (verdict: Verdict) => void;

/** The rules that make a coherent outline of the trees' scores, in the order in which they run. */
export const PASSES: Readonly<Record<string, Pass>> = {
  'mark headings': markHeadings,
  'fill holes': fillHoles,
  'follow peers': followPeers,
  'drop insets': dropInsets,
  "trim a product's page": trimProductPage,
  'drop twins': dropTwins,
  'drop consent banners': (verdict) => drop(verdict, verdict.consentBanners),
  'trim the top': trimTop,
  'name groups': nameGroups,
  'find posts': markThread,
  'find terms': markTerms,
};

/** Starts from each line's own score, and runs the passes. */
export function decide(search: HeadingSearch, headingScores: Float32Array, passes: Pass[]): Verdict {
  const { survey, headline, secondHeadline } = search;
  const body = articleBody(search);
  const clarity = clarityOf(search);
  const roles = keepLikelyLines(search, body, clarity);
  const consentBanners = findConsentBanners(survey.page);
  // With the spread first, V8 would give each page's verdict a shape of its own, and every pass would read it slowly.
  const verdict: Verdict = {
    headingScores,
    body,
    clarity,
    roles,
    consentBanners,
    groups: findGroups(survey.page.units),
    terms: undefined,
    thread: undefined,
    ...search,
  };
  for (const pass of passes) pass(verdict);
  if (headline >= 0) roles[headline] = 'headline';
  if (secondHeadline >= 0) roles[secondHeadline] = 'text';
  return verdict;
}

/** Without its name, a tab's panel or a group of rows would pass for more of the one before it. */
function nameGroups({ survey, roles, groups }: Verdict): void {
  const { units } = survey.page;
  for (const name of [...new Set(groups.values())].toReversed())
    if (roles[name] === 'clutter' && roles[name + 1] !== 'clutter' && units[name].linkShare < 0.5) roles[name] = 'text';
}

function drop({ roles }: Verdict, units: number[]): void {
  for (const i of units) roles[i] = 'clutter';
}
