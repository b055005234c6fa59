import type { Verdict } from '../content-roles.ts';
import { PURPOSES } from '../purposes.ts';
import { distanceFrom, type Region } from '../regions.ts';
import type { Survey } from '../survey.ts';
import { OVER_TEASERS } from './insets.ts';

// What a shop sets around a product. Labels have too few such pages, and disagree too often, for the trees to learn it.

/** Until the product has had so much text, a box may hold its description, so the lines that score so high stay. */
const LEAST_OWN_TEXT = 150;
const SURE_CONTENT = 0.9;
/** Under "Description", a line needs only this score, and a paragraph none: shops often fold it away in a dialog. */
const IN_DESCRIPTION = { score: 0.1, length: 100 };
const OWN_TEXT = { score: 0.8, share: 0.5 };
const LEAST_CARDS = 3;
const MAX_CARD_UNITS = 20;
const MAX_LABEL_LENGTH = 60;
/** A box with fewer lines is only a heading's own wrapper. */
const LEAST_SECTION_UNITS = 4;
/** How many lines may lie between the headline and the price, and under a label that no box or heading ends. */
const REACH = { price: 40, description: 40, terms: 15 };

const A_REVIEW = /\breview(?:s|ed)?\b/i;
const OTHERS_NAME = /sponsor|cross-?sell|carousel/i;
const OVER_OTHERS =
  /\b(?:also (?:like|love|viewed|bought)|recently viewed|bought together|customers who|related to this|pairs? (?:well )?with|complete (?:the|your) \w+$)/i;
const OVER_REVIEWS =
  /^(?:(?:\d[\d,]* |customer |product |user |top |seller )(?:reviews|ratings|feedback)|reviews|ratings(?= (?:&|and) )|(?:what (?:our )?)?customers (?:say|are saying))(?: (?:&|and) (?:reviews|ratings)| summary| from .*)?[\s\d(),]*$/i;
const OVER_TERMS =
  /^(?:(?:free )?(?:shipping|delivery|returns?|payments?)(?:\W+(?:and|shipping|delivery|returns?|exchanges|payments?|polic\w+|info\w*|options|methods|details))*|(?:about|meet) (?:this|the|your) (?:seller|shop|store))$/i;
const OVER_DESCRIPTION =
  /^(?:product |item )?(?:description|details|features|specifications?|specs|overview|highlights|about this (?:item|product)|ingredients):?$/i;

/** Keeps a product's description, and drops other products, customers' reviews and the shop's terms from around it. */
export function trimProductPage(verdict: Verdict): void {
  const { survey, body, headline, contentScores, contentBefore, roles } = verdict;
  const title = headline < 0 ? survey.titleUnit : headline;
  const { page, regions, wordings } = survey;
  // A magazine's review names its product in the same way as a shop does.
  if (body || !offersOneProduct(survey, title) || A_REVIEW.test(page.units[title]?.text ?? '')) return;
  // Where nothing is on sale, "Payments" or "Delivery" is what the product does.
  const isOnSale =
    page.meta.price !== undefined || wordings.slice(title + 1, title + REACH.price).some(({ hasPrice }) => hasPrice);
  const drop = (first: number, last: number): void => {
    const isAfterText = contentBefore[first] - contentBefore[title + 1] >= LEAST_OWN_TEXT;
    for (let i = first; i <= last; i++) if (isAfterText || contentScores[i] < SURE_CONTENT) roles[i] = 'clutter';
  };
  const endOf = (label: number, reach = Infinity): number =>
    Math.min(label + reach, endOfSection(survey, label, title));
  const labels = [...roles.keys()].filter((i) => i !== title && wordings[i].length <= MAX_LABEL_LENGTH);
  const headings = labels.filter((i) => page.units[i].headingTag > 0 || roles[i] === 'heading');
  for (const region of regions)
    if (distanceFrom(region, title) !== 0 && isOfShop(region) && !isOwnText(verdict, region))
      drop(region.first, region.last);
  for (const label of labels) {
    if (page.units[label].linkShare > 0.5 || !OVER_DESCRIPTION.test(page.units[label].text)) continue;
    for (let i = label, last = endOf(label, REACH.description); i <= last; i++) {
      const isWanted = contentScores[i] >= IN_DESCRIPTION.score || wordings[i].length > IN_DESCRIPTION.length;
      if (isWanted && roles[i] === 'clutter') roles[i] = 'text';
    }
  }
  for (const i of headings) {
    const { text } = page.units[i];
    // "Recommended" may as well stand over a dose.
    const isOverOthers = OVER_OTHERS.test(text) || (OVER_TEASERS.test(text) && leadsElsewhere(survey, i, endOf(i)));
    if (isOverOthers || OVER_REVIEWS.test(text)) drop(i, endOf(i));
    else if (isOnSale && OVER_TERMS.test(text)) drop(i, endOf(i, REACH.terms));
  }
}

/** A shop's list may call itself a product too, but its first price is on a card. */
function offersOneProduct({ page: { meta }, wordings, regionOf, declared }: Survey, title: number): boolean {
  if (!(declared & PURPOSES.product) && !meta.price && meta.socialType !== 'product') return false;
  for (let i = title + 1; i < Math.min(wordings.length, title + REACH.price); i++) {
    if (!wordings[i].hasPrice) continue;
    let box = regionOf[i];
    while (distanceFrom(box, title) !== 0 && box.parent !== box && !isCard(box)) box = box.parent;
    return !isCard(box);
  }
  return true;
}

/** A box that is named a review may be the page's own text: the trees are sure of it, and it is most of the content. */
function isOwnText({ contentScores, contentBefore }: Verdict, { first, last, length }: Region): boolean {
  const content = contentBefore[last + 1] - contentBefore[first];
  return content > OWN_TEXT.score * length && content > OWN_TEXT.share * contentBefore[contentScores.length];
}

/** One of several small boxes with a link and a price each. */
function isCard({ twins, units, prices, linkLength }: Region): boolean {
  return twins >= LEAST_CARDS && units <= MAX_CARD_UNITS && prices > 0 && linkLength > 0;
}

function isOfShop(region: Region): boolean {
  const { units, ownPurposes, prices, element } = region;
  return (
    // Without a picture, it is more likely one of the product's own plans or sizes.
    (isCard(region) && region.images > 0) ||
    (units > 2 && (ownPurposes & (PURPOSES.review | PURPOSES.teaser)) > 0) ||
    (prices > 1 && OTHERS_NAME.test(element.attributes.class ?? ''))
  );
}

function leadsElsewhere({ page, wordings }: Survey, heading: number, last: number): boolean {
  let offers = 0;
  for (let i = heading + 1; i <= last; i++) if (page.units[i].linkShare > 0.5 || wordings[i].hasPrice) offers++;
  return offers > 1;
}

/** The last line under a label: its box's last, or the one before the title or the next heading of its rank. */
function endOfSection({ page: { units }, regionOf }: Survey, label: number, title: number): number {
  let box = regionOf[label];
  while (box.parent !== box && box.last - label + 1 < LEAST_SECTION_UNITS) box = box.parent;
  const rank = units[label].headingTag || 6;
  let last = label;
  while (last < box.last && last + 1 !== title && (units[last + 1].headingTag || 7) > rank) last++;
  return last;
}
