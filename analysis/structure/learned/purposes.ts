import type { Page, Unit } from '../../read/types.ts';
import { namesForum } from '../content/forum.ts';
import { markupWords, MAX_MARKUP_WORDS, slotOfName, SLOTS } from './lexicon.ts';
import type { Region } from './regions.ts';

/**
 * What a part of a page is for, as bits. The lexicon gives a word one score, but what comments are worth depends on
 * whether the page is a forum, so the trees are told the purposes themselves.
 */
export const PURPOSES = {
  comment: 1,
  forum: 2,
  product: 4,
  article: 8,
  caption: 16,
  teaser: 32,
  appeal: 64,
  consent: 128,
  margin: 256,
  member: 512,
  backMatter: 1024,
  review: 2048,
  disclaimer: 4096,
  overlay: 8192,
};

const WORDS: Record<keyof typeof PURPOSES, string> = {
  comment: 'comment comments commentlist reply replies respond disqus reviews',
  forum:
    'forum forums thread threads topic topics viewtopic showthread discussion discussions question questions answer answers community postbody message',
  product: 'product products price sku pdp shop collection collections catalog',
  article: 'article articles story blog news entry single',
  caption: 'caption credit credits gallery slideshow',
  teaser:
    'related relatedposts yarpp teaser teasers recommended recommendations popular trending upsell similar recirc',
  appeal: 'newsletter subscribe signup cta promo donate bio',
  consent: 'cookie cookies consent gdpr cmp',
  margin: 'sidebar sidenav footer breadcrumb breadcrumbs navbar',
  member: 'author username nickname commenter poster user',
  backMatter:
    'references reflist ref refbegin footnote footnotes endnote endnotes bibliography citations navbox catlinks sister sisterbox portalbox hatnote dablink seealso',
  review: 'review reviews testimonial testimonials',
  disclaimer: 'disclaimer disclaimers disclosure disclosures legalese smallprint fineprint',
  overlay: 'modal popup popover tooltip drawer flyout lightbox',
};

const bySlot = new Uint16Array(SLOTS);
for (const [purpose, words] of Object.entries(WORDS)) {
  for (const word of words.split(' ')) bySlot[slotOfName(word)] |= PURPOSES[purpose as keyof typeof PURPOSES];
}

export function purposeOf(slot: number): number {
  return bySlot[slot];
}

const slots = new Int32Array(MAX_MARKUP_WORDS);

/** What the page says it is, in its Open Graph type and the names of its outermost elements. */
export function pagePurposes({ elements, meta }: Page): number {
  let purposes = meta.socialType?.includes('product')
    ? PURPOSES.product
    : meta.socialType === 'article'
      ? PURPOSES.article
      : 0;
  const html = elements.find(({ tag }) => tag === 'html');
  const body = elements.find(({ tag }) => tag === 'body');
  for (const element of [html, body]) {
    for (let i = element ? markupWords(element, slots) : 0; i > 0; i--) purposes |= bySlot[slots[i - 1]];
  }
  return namesForum(meta) ? purposes | PURPOSES.forum : purposes;
}

const DECLARED_TYPES: [RegExp, number][] = [
  [/Product/, PURPOSES.product],
  [/Article|BlogPosting/, PURPOSES.article],
  [/DiscussionForumPosting|QAPage/, PURPOSES.forum],
];

/** What the page's JSON-LD says it is. */
export function declaredPurposes({ linkedData = [] }: Page): number {
  const types = linkedData.map((data) => String(data['@type'])).join();
  return DECLARED_TYPES.reduce((purposes, [type, purpose]) => (type.test(types) ? purposes | purpose : purposes), 0);
}

const HEADLINE_NAME = /headline|(?:page|story|article|post|entry|main|product)[-_]?(?:title|head(?!er))/i;
const HEADING_NAME = /head|title|hdr?\b|\bh[1-6]|question|rubric/i;
const OTHER_NAME =
  /author|username|signature|byline|date|caption|credit|meta|price|btn|button|subtitle|kicker|label|quote/i;

/** From -1 to 2: whether the elements that hold just this line are named like a byline, a heading or a headline. */
export function nameHint(region: Region): number {
  for (let own = region; own.units === 1 && own.parent !== own; own = own.parent) {
    const name = own.element.attributes.class ?? own.element.attributes.id;
    if (!name) continue;
    if (OTHER_NAME.test(name)) return -1;
    if (HEADING_NAME.test(name)) return HEADLINE_NAME.test(name) ? 2 : 1;
  }
  return 0;
}

const CALLOUT_NAME =
  /(?:^|\s)(?:note|tip|warning|caution|important|admonition|callout|sidebar|figure|table|example)(?:\s|$)/i;

/** Whether a unit is the "Note" or "Table 3" atop a box. It opens no section: the text after the box is not under it. */
export function labelsCallout({ wider }: Region, unit: number, { text, headingTag }: Unit): boolean {
  return (
    wider.first === unit &&
    (text.length < 20 || headingTag === 0) &&
    CALLOUT_NAME.test(wider.element.attributes.class ?? '')
  );
}
