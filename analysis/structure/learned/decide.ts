import { findTeasers } from '../content/teasers.ts';
import { findTwins } from '../content/twins.ts';
import type { Role } from '../types.ts';
import { articleBody, completeLists, fillHoles, keepLikelyLines } from './content-roles.ts';
import { trimEnd, trimTop } from './edges.ts';
import type { HeadingSearch } from './heading-features.ts';
import { completeSeries, dropEmptiedHeadings, followPeers, markHeadings } from './heading-roles.ts';

/** Turns scores into roles that make a coherent outline. */
export function decideRoles(search: HeadingSearch, headingScores: Float32Array, consentBanners: number[]): Role[] {
  const { survey, headline, secondHeadline } = search;
  const { page } = survey;
  const body = articleBody(search);
  const roles = keepLikelyLines(search, body);
  markHeadings(search, roles, headingScores);
  fillHoles(search, body, roles, headingScores);
  completeLists(search, roles);
  completeSeries(search, roles);
  followPeers(search, roles, headingScores);
  const isKept = (i: number): boolean => roles[i] !== 'clutter' && i !== headline;
  const unwanted = [findTwins(page.units, isKept), findTeasers(page, isKept), consentBanners];
  for (const i of unwanted.flat()) roles[i] = 'clutter';
  dropEmptiedHeadings(search, roles);
  trimTop(search, roles);
  trimEnd(search, roles);
  if (headline >= 0) roles[headline] = 'headline';
  if (secondHeadline >= 0) roles[secondHeadline] = 'text';
  return roles;
}
