import { closest } from '../../read/elements.ts';
import type { Page } from '../../read/types.ts';
import { insideOf } from './totals.ts';

const LEAST_TEASERS = 3;
/** A card has its linked heading, and perhaps a blurb, a date and a name. */
const MAX_LINES_PER_TEASER = 4;
const LEAST_ARTICLE_LINES = 4;

/** The content after a page's article, if it is only a grid of headings that link to other pages. */
export function findTeasers(page: Page, isContent: (unit: number) => boolean): number[] {
  const { units } = page;
  const article = closest(units.find((unit) => unit.headingTag === 1 && unit.linkShare < 0.5)?.node, 'article');
  if (!article) return [];
  const inside = insideOf(page, article.index);
  const content = [...units.keys()].filter(isContent);
  const own = content.filter((i) => inside[units[i].node.index]);
  if (own.length < LEAST_ARTICLE_LINES) return [];
  const after = content.filter((i) => i > own.at(-1)!);
  const teasers = after.filter((i) => units[i].headingTag > 0 && units[i].linkShare - units[i].innerLinkShare > 0.8);
  return teasers.length >= LEAST_TEASERS && after.length <= MAX_LINES_PER_TEASER * teasers.length ? after : [];
}
