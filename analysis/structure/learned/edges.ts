import type { Unit } from '../../read/types.ts';
import type { Role } from '../types.ts';
import { SHORT_LINE, type Verdict } from './content-roles.ts';
import type { Survey } from './survey.ts';

/** Headings this close above the headline name the site's department, and no section. */
const KICKER_REACH = 3;
/** A heading tag this short with nothing under it labelled something that was dropped. */
const BARE_LABEL = 25;
const MASTHEAD_NAME = /banner|masthead|logo|brand/i;

/** Drops what is the site's from above the headline. */
export function trimTop({ survey, headline, siteName, roles }: Verdict): void {
  const { units } = survey.page;
  for (let i = 0; i < headline; i++) {
    if (roles[i] === 'clutter') continue;
    const isKicker = roles[i] === 'heading' && i >= headline - KICKER_REACH;
    const isOfSite =
      units[i].linkShare > 0.5 || (units[headline].headingTag === 1 && isInMasthead(survey, i, headline));
    if (isKicker || i === siteName || (isOfSite && units[i].text.length < SHORT_LINE)) roles[i] = 'clutter';
  }
}

/** Drops the headings at the end, which head nothing. On a page of nothing else, they are its text. */
export function trimEnd({ survey, headline, roles }: Verdict): void {
  const { units } = survey.page;
  const details = closingDetails(units, roles);
  if (details > headline + 1) {
    for (let i = details; roles[i] !== 'clutter' && i < roles.length; i++) roles[i] = 'text';
    roles[details - 1] = 'heading';
    return;
  }
  const lastText = roles.findLastIndex((role, i) => role === 'text' && i !== headline && !isBareLabel(units[i]));
  for (let i = lastText + 1; i < roles.length; i++)
    if (roles[i] !== 'clutter') roles[i] = lastText < 0 ? 'text' : 'clutter';
}

/** Some authors end on an address or opening hours in small heading tags, under a larger one. Gives the first, or -1. */
function closingDetails(units: Unit[], roles: Role[]): number {
  const last = roles.findLastIndex((role) => role !== 'clutter');
  const tag = units[last]?.headingTag;
  if (!tag || units[last].linkShare > 0.5) return -1;
  let above = last;
  while (above >= 0 && units[above].headingTag === tag && roles[above] !== 'clutter') above--;
  const isHeaded = units[above]?.headingTag > 0 && units[above].headingTag < tag && roles[above] !== 'clutter';
  return isHeaded && last - above > 1 ? above + 1 : -1;
}

function isBareLabel({ headingTag, text }: Unit): boolean {
  return headingTag > 0 && text.length < BARE_LABEL;
}

/** Whether a line is in the site's banner, a block that ends before the headline. */
function isInMasthead({ regionOf }: Survey, i: number, headline: number): boolean {
  for (let region = regionOf[i]; region.last < headline; region = region.parent) {
    const { id, class: classes, role } = region.element.attributes;
    if (MASTHEAD_NAME.test(`${id} ${classes} ${role}`)) return true;
  }
  return false;
}
