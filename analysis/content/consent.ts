import { collapseSpace, textOf } from '../page/elements.ts';
import type { Element, Page } from '../page/types.ts';

const CONSENT_NAME = /cookie|consent|gdpr|onetrust|didomi|privacy|(?:^|[^a-z])cmp\d?(?:[^a-z]|$)/i;
const ANSWER = /^(?:i )?(?:accept|agree|allow|reject|decline|got it)|akzeptieren|accepter|aceptar|accett|aceitar|同意/i;
const MAX_ANSWER_LENGTH = 40;

/**
 * The units of consent banners. A banner is named for consent and has a button to give it. A page about cookies may
 * have both, but around its own headline or main element.
 */
export function findConsentBanners({ elements, units }: Page): number[] {
  const asks = new Uint8Array(elements.length);
  const holdsPage = new Uint8Array(elements.length);
  for (const element of elements) {
    const { tag } = element;
    if (tag === 'h1' || tag === 'main' || tag === 'article' || tag === 'body') markUpwards(element, holdsPage);
    else if (tag === 'button' && givesConsent(element)) markUpwards(element, asks);
  }
  if (!asks[0]) return [];
  const inBanner = new Uint8Array(elements.length);
  for (const { index, parent, attributes } of elements) {
    const isBanner = asks[index] && !holdsPage[index] && CONSENT_NAME.test(`${attributes.id} ${attributes.class}`);
    if (parent && (isBanner || inBanner[parent.index])) inBanner[index] = 1;
  }
  const found = [...units.keys()].filter((i) => inBanner[units[i].node.index]);
  return found.length < units.length ? found : [];
}

function givesConsent(button: Element): boolean {
  const label = collapseSpace(textOf(button));
  return label.length <= MAX_ANSWER_LENGTH && ANSWER.test(label);
}

function markUpwards(element: Element, marks: Uint8Array): void {
  for (let at: Element | undefined = element; at && !marks[at.index]; at = at.parent) marks[at.index] = 1;
}
