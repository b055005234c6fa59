import { commonAncestor } from '../../read/elements.ts';
import type { Element, Page, Unit } from '../../read/types.ts';
import { findConsentBanners } from './consent.ts';
import { namesForum } from './forum.ts';
import { findTeasers } from './teasers.ts';
import { bestElement, insideOf, totalsBelow } from './totals.ts';
import { findTwins } from './twins.ts';

const CLUTTER_TAGS = new Set(['nav', 'footer', 'aside', 'dialog', 'figcaption']);
const CLUTTER_ROLES = /^(?:navigation|banner|contentinfo|complementary|search|dialog|alertdialog|menu|menubar)$/;
const CLUTTER_NAMES =
  /(?:^|[^a-z])(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|share|sharing|social|related|recommended|promo|newsletter|subscribe|cookies?|consent|modal|popup|ads?|advert\w*|sponsored|byline|caption|tags|toc|pagination|author-?(?:bio|box))(?:[^a-z]|$)/i;
const COMMENT_NAMES = /(?:^|[^a-z])comments?(?:[^a-z]|$)/i;
const ANSWERS = /^\d+ answers?$/i;

/** About a line of print. Shorter texts count for little. */
const LINE_LENGTH = 40;
/** A container worth less than a few paragraphs is too little to go by. */
const LEAST_SURE_WORTH = 400;

/** For each unit, whether it is main content, judged by landmarks, class names and the density of prose. */
export function contentByRules(page: Page): boolean[] {
  const { units, meta } = page;
  const isForum = namesForum(meta) || units.some(({ text, headingTag }) => headingTag > 0 && ANSWERS.test(text));
  const isAllLinks = units.every((unit) => unit.linkShare >= 0.8);
  // If cleaning leaves nearly nothing, clean less: first keep the comments, then all but the links.
  const isContent =
    cleaned(page, isForum) ?? cleaned(page, true) ?? units.map((unit) => unit.linkShare < 0.8 || isAllLinks);
  const isKept = (i: number): boolean => isContent[i];
  for (const i of [...findTwins(units, isKept), ...findTeasers(page, isKept)]) isContent[i] = false;
  return isContent;
}

/** Gives nothing if next to no prose would be left. */
function cleaned(page: Page, keepComments: boolean): boolean[] | undefined {
  const { units } = page;
  const prose = units.map(proseIn);
  const proseBelow = totalsBelow(page, prose);
  const marked = markedAsClutter(page, proseBelow, keepComments);
  for (const i of findConsentBanners(page)) marked[units[i].node.index] = 1;
  const worth = units.map((unit, i) =>
    marked[unit.node.index]
      ? -Math.min(unit.text.length, LINE_LENGTH)
      : prose[i] - Math.min(unit.text.length * unit.linkShare, LINE_LENGTH) / 2 - 2,
  );
  const totals = totalsBelow(page, worth);
  const best = tightened(page, totals, bestElement(totals));
  const inside = insideOf(page, totals[best] < LEAST_SURE_WORTH ? widenedToHeadline(page, marked, best) : best);
  const kept = units.map(
    (unit) =>
      inside[unit.node.index] === 1 && !marked[unit.node.index] && (unit.linkShare < 0.8 || unit.headingTag > 0),
  );
  const keptProse = prose.reduce((sum, length, i) => sum + (kept[i] ? length : 0), 0);
  return keptProse > proseBelow[0] / 20 ? kept : undefined;
}

function proseIn({ text, linkShare, block }: Unit): number {
  const length = text.length * (1 - linkShare);
  return length >= LINE_LENGTH || block === 'code' || block === 'table-row' ? length : length / 4;
}

/** An element whose markup says "clutter" is believed, unless most of the page's prose is in it. */
function markedAsClutter({ elements }: Page, prose: Float32Array, keepComments: boolean): Uint8Array {
  const marked = new Uint8Array(elements.length);
  for (const element of elements) {
    const { index, parent } = element;
    if (!parent) continue;
    const share = believedUpTo(element, keepComments);
    marked[index] = marked[parent.index] || Number(share > 0 && prose[index] <= prose[0] * share);
  }
  return marked;
}

function believedUpTo({ tag, attributes, parent }: Element, keepComments: boolean): number {
  // A label in a list is an item to tick off, such as an ingredient.
  if (tag === 'label' && parent!.tag !== 'li') return 0.9;
  if (CLUTTER_TAGS.has(tag) || CLUTTER_ROLES.test(attributes.role ?? '')) return 0.9;
  const names = `${attributes.class ?? ''} ${attributes.id ?? ''}`;
  if (COMMENT_NAMES.test(names)) return keepComments ? 0 : 0.9;
  return CLUTTER_NAMES.test(names) ? 0.4 : 0;
}

/** On a page of short lines, such as a changelog, the content is what shares an element with the top heading. */
function widenedToHeadline({ elements, units }: Page, marked: Uint8Array, container: number): number {
  const top = units.findLast(
    ({ headingTag, linkShare, node }) =>
      headingTag === 1 && linkShare < 0.5 && node.index < container && !marked[node.index],
  );
  return top ? commonAncestor(top.node, elements[container]).index : container;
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
