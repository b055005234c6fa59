import { collapseSpace, textOf } from '../../read/elements.ts';
import type { Element, Page } from '../../read/types.ts';
import { scratch } from '../../scratch.ts';
import { totalsBelow } from './totals.ts';

const CONSENT_NAME = /cookie|consent|gdpr|onetrust|didomi|privacy|(?:^|[^a-z])cmp\d?(?:[^a-z]|$)/i;
const ANSWER = /^(?:i )?(?:accept|agree|allow|reject|decline|got it)|akzeptieren|accepter|aceptar|accett|aceitar|同意/i;
const BLANKET_ANSWER = /^(?:accept|allow|reject) (?:all|cookies)/i;
const MAX_ANSWER_LENGTH = 40;
/** A longer box with no telling name may be the page itself. */
const MAX_UNNAMED_LENGTH = 1500;

/**
 * The units of consent banners. A banner has a button to give consent, and is named for it or speaks of cookies beside
 * an "Accept all". A page about cookies may have all that, but around its own headline or main element.
 */
export function findConsentBanners(page: Page): number[] {
  const { elements, units } = page;
  const asks = scratch.bytes(elements.length);
  const holdsPage = scratch.bytes(elements.length);
  const blanketButtons: Element[] = [];
  for (const element of elements) {
    const { tag, attributes } = element;
    if (tag === 'h1' || tag === 'main' || tag === 'article' || tag === 'body') markUpwards(element, holdsPage);
    if (tag !== 'button' && attributes.role !== 'button') continue;
    const label = labelOf(element);
    if (ANSWER.test(label)) markUpwards(element, asks);
    if (BLANKET_ANSWER.test(label)) blanketButtons.push(element);
  }
  if (!asks[0]) return [];
  const inBanner = scratch.bytes(elements.length);
  const speaksOfCookies = scratch.bytes(elements.length);
  for (const { text, node } of units)
    if (text.length > MAX_ANSWER_LENGTH && /cookie/i.test(text)) markUpwards(node, speaksOfCookies);
  const lengths = totalsBelow(
    page,
    units.map((unit) => unit.text.length),
  );
  for (let box of blanketButtons) {
    while (box.parent && !speaksOfCookies[box.index]) box = box.parent;
    if (box.parent && !holdsPage[box.index] && lengths[box.index] <= MAX_UNNAMED_LENGTH) inBanner[box.index] = 1;
  }
  for (const { index, parent, attributes } of elements) {
    const isBanner = asks[index] && !holdsPage[index] && CONSENT_NAME.test(`${attributes.id} ${attributes.class}`);
    if (parent && (isBanner || inBanner[parent.index])) inBanner[index] = 1;
  }
  const found = [...units.keys()].filter((i) => inBanner[units[i].node.index]);
  return found.length < units.length ? found : [];
}

function labelOf(button: Element): string {
  const label = collapseSpace(textOf(button));
  return label.length <= MAX_ANSWER_LENGTH ? label : '';
}

function markUpwards(element: Element, marks: Uint8Array): void {
  for (let at: Element | undefined = element; at && !marks[at.index]; at = at.parent) marks[at.index] = 1;
}
