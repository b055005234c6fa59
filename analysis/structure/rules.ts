import type { Page } from '../read/types.ts';
import { contentByRules } from './content/rules.ts';
import { headingsByRules } from './heading-rules.ts';
import { findHeadline } from './headline.ts';
import { nest } from './hierarchy.ts';
import type { Role, Structure } from './types.ts';

/** Main content, headings and hierarchy with no model. */
export function structureByRules(page: Page): Structure {
  const isContent = contentByRules(page);
  return assemble(page, isContent, headingsByRules(page, isContent));
}

/** Makes a whole structure from verdicts on which units are content and which are headings. */
export function assemble(page: Page, isContent: boolean[], isHeading: boolean[]): Structure {
  const roles = page.units.map((_, i): Role => (!isContent[i] ? 'clutter' : isHeading[i] ? 'heading' : 'text'));
  const headline = findHeadline(page, isContent, isHeading);
  if (headline >= 0) roles[headline] = 'headline';
  return { roles, parents: nest(page, roles) };
}
