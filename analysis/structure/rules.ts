import type { Page } from '../read/types.ts';
import { assemble } from './assemble.ts';
import { contentByRules } from './content/rules.ts';
import { headingsByRules } from './heading-rules.ts';
import type { Structure } from './types.ts';

/** Main content, headings and hierarchy with no model. */
export function structureByRules(page: Page): Structure {
  const isContent = contentByRules(page);
  return assemble(page, isContent, headingsByRules(page, isContent));
}
