import { SHORT_LINE, type Verdict } from './content-roles.ts';
import type { Survey } from './survey.ts';

/** Headings this close above the headline name the site's department, and no section. */
const KICKER_REACH = 3;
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

/** Whether a line is in the site's banner, a block that ends before the headline. */
function isInMasthead({ regionOf }: Survey, i: number, headline: number): boolean {
  for (let region = regionOf[i]; region.last < headline; region = region.parent) {
    const { id, class: classes, role } = region.element.attributes;
    if (MASTHEAD_NAME.test(`${id} ${classes} ${role}`)) return true;
  }
  return false;
}
