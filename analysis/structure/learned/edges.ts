import type { Unit } from '../../page/types.ts';
import type { Role } from '../types.ts';
import { SHORT_LINE } from './content-roles.ts';
import type { HeadingSearch } from './heading-features.ts';
import type { Survey } from './survey.ts';

/** Headings this close above the headline name the site's department, and no section. */
const KICKER_REACH = 3;
/** A heading tag this short with nothing under it labelled something that was dropped. */
const BARE_LABEL = 25;
const MASTHEAD_NAME = /banner|masthead|logo|brand/i;

/** Drops what is the site's from above the headline. */
export function trimTop({ survey, headline }: HeadingSearch, roles: Role[]): void {
  const { units } = survey.page;
  for (let i = 0; i < headline; i++) {
    if (roles[i] === 'clutter') continue;
    const isKicker = roles[i] === 'heading' && i >= headline - KICKER_REACH;
    const isOfSite =
      units[i].linkShare > 0.5 || (units[headline].headingTag === 1 && isInMasthead(survey, i, headline));
    if (isKicker || (isOfSite && units[i].text.length < SHORT_LINE)) roles[i] = 'clutter';
  }
}

/** Drops the headings at the end, which head nothing. On a page of nothing else, they are its text. */
export function trimEnd({ survey, headline }: HeadingSearch, roles: Role[]): void {
  const { units } = survey.page;
  const lastText = roles.findLastIndex((role, i) => role === 'text' && i !== headline && !isBareLabel(units[i]));
  for (let i = lastText + 1; i < roles.length; i++)
    if (roles[i] !== 'clutter') roles[i] = lastText < 0 ? 'text' : 'clutter';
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
