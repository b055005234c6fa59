import type { Element, Page, Unit } from '../page/types.ts';
import { namesForum } from './forum.ts';
import { bestElement, insideOf, totalsBelow } from './totals.ts';
import { findTwins } from './twins.ts';

const CLUTTER_TAGS = new Set(['nav', 'footer', 'aside', 'dialog', 'figcaption', 'label']);
const CLUTTER_ROLES = /^(?:navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar)$/;
const CLUTTER_NAMES =
  /(?:^|[^a-z])(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|share|sharing|social|related|recommended|promo|newsletter|subscribe|cookies?|consent|modal|popup|ads?|advert\w*|sponsored|byline|caption|tags|toc|pagination|author-?(?:bio|box))(?:[^a-z]|$)/i;
const COMMENT_NAMES = /(?:^|[^a-z])comments?(?:[^a-z]|$)/i;

/** About a line of print. Shorter texts count for little. */
const LINE_LENGTH = 40;

/** For each unit, whether it is main content, judged by landmarks, class names and the density of prose. */
export function contentByRules(page: Page): boolean[] {
  const { units } = page;
  const prose = units.map(proseIn);
  const proseBelow = totalsBelow(page, prose);
  const marked = markedAsClutter(page, proseBelow);
  const worth = units.map((unit, i) =>
    marked[unit.node.index]
      ? -Math.min(unit.text.length, LINE_LENGTH)
      : prose[i] - Math.min(unit.text.length * unit.linkShare, LINE_LENGTH) / 2 - 2,
  );
  const totals = totalsBelow(page, worth);
  const inside = insideOf(page, tightened(page, totals, bestElement(totals)));
  const kept = units.map(
    (unit) =>
      inside[unit.node.index] === 1 && !marked[unit.node.index] && (unit.linkShare < 0.8 || unit.headingTag > 0),
  );
  // If cleaning leaves nearly nothing, clean less.
  const keptProse = prose.reduce((sum, length, i) => sum + (kept[i] ? length : 0), 0);
  const isAllLinks = units.every((unit) => unit.linkShare >= 0.8);
  const isContent = keptProse > proseBelow[0] / 20 ? kept : units.map((unit) => unit.linkShare < 0.8 || isAllLinks);
  for (const twin of findTwins(units, (i) => isContent[i])) isContent[twin] = false;
  return isContent;
}

function proseIn({ text, linkShare, block }: Unit): number {
  const length = text.length * (1 - linkShare);
  return length >= LINE_LENGTH || block === 'code' || block === 'table-row' ? length : length / 4;
}

/** An element whose markup says "clutter" is believed, unless most of the page's prose is in it. */
function markedAsClutter({ elements, meta }: Page, prose: Float32Array): Uint8Array {
  const isForum = namesForum(meta);
  const marked = new Uint8Array(elements.length);
  for (const element of elements) {
    const { index, parent } = element;
    if (!parent) continue;
    const share = believedUpTo(element, isForum);
    marked[index] = marked[parent.index] || Number(share > 0 && prose[index] <= prose[0] * share);
  }
  return marked;
}

function believedUpTo({ tag, attributes }: Element, isForum: boolean): number {
  if (CLUTTER_TAGS.has(tag) || CLUTTER_ROLES.test(attributes.role ?? '')) return 0.9;
  const names = `${attributes.class ?? ''} ${attributes.id ?? ''}`;
  if (COMMENT_NAMES.test(names)) return isForum ? 0 : 0.9;
  return CLUTTER_NAMES.test(names) ? 0.4 : 0;
}

/** Goes down to the innermost element that still has nearly all of the container's worth. */
function tightened({ elements }: Page, totals: Float32Array, container: number): number {
  let tight = container;
  for (let i = container + 1; i < elements.length && elements[i].depth > elements[container].depth; i++) {
    if (totals[i] > 0.85 * totals[container] && elements[i].tag !== 'p' && elements[i].depth > elements[tight].depth)
      tight = i;
  }
  return tight;
}
