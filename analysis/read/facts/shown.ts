import { commonAncestor } from '../elements.ts';
import type { Element, PageMeta, StatedFacts, Unit } from '../types.ts';
import { pricesIn, readNumber } from './amounts.ts';
import { findDate, readDate } from './dates.ts';

/** How many units around the headline may be its byline, and how many after it may be a product's offer. */
const NEAR = { before: 3, after: 10, offer: 40, button: 150, end: 40 };
const MAX_PRICE_LINES = 4;
const MAX_BYLINE_LENGTH = 160;

const CHANGED =
  /(?:updated?|modified|revised|edited|reviewed|review date|checked|verified|aktualisiert|mise? à jour|actualizad[oa]|aggiornato|更新)(?: by(?:(?!written|posted|publi)[^|·•–—]){1,60} on|\P{L}*(?:on|at|am|le|el|il)?)\P{L}*(?:\p{L}+day\P{L}*)?$/iu;
/** The words before a date that is a member's, a picture's or still to come. */
const OTHER_DATE =
  /\b(?:join(?:ed| date)|regist\p{L}+|since|seit|inscri\p{L}+|last (?:seen|visit|active)|taken|pictured|next review|due)\b(?: \p{L}+)?\P{L}*(?:\p{L}{3,9}\P{L}+)?$/iu;
/** A caption, a comment and a member's profile have dates and names of their own. */
const OTHER_BOX =
  /(?<!\b(?:has|no|with)[_-])(?:caption|comment(?!ar|s?[_-]?(?:count|link|open))|(?:photo|image)[_-]?credit|joined|join[_-]?date)/i;
const OVER_COMMENTS = /^(?:\d+ |one )?(?:comments?|responses?|replies|thoughts on)\b/i;
const CREDIT = /(?:^|[.(|] ?)(?:file )?(?:photo(?:graph)?|image|picture|foto)s?(?: credit)?(?::| by | courtesy )/i;
const PUBLISHED = /publi|posted|written|\bby\b|\bdate\b|veröffentlicht|min(?:ute)?s? read|发布|公開/i;
/** A label on a line of its own, above its date or name. */
const LABEL =
  /^(?:(?:last |date )?(?:updated|modified|reviewed|published|posted|joined|registered|member since)(?: on| at)?|join date|(?:written |posted |words )?by|author):?$/i;
const NAME = String.raw`\p{Lu}[\p{L}'’.-]*(?: (?:(?:van|von|de|der|da|di|al|bin) )*\p{Lu}[\p{L}'’.-]*){1,3}`;
/** What follows a lone comma is a person's post. */
const NAMES = `${NAME}(?:(?:, ${NAME}){0,8},? (?:and|&) ${NAME})?`;
const BYLINE = new RegExp(
  String.raw`(?:^|(?:[Ww]ritten|[Pp]osted|Words|\d) |[|·•–—] ?)(?:[Bb]y|BY|Author:|Von|Par|Por):? (${NAMES})`,
  'u',
);
const NAME_ALONE = new RegExp(`^${NAMES}$`, 'u');
const AFTER_NAME = / (?:Published|Updated|Posted|Last|On)\b.*/;
const BUY =
  /^(?:add to (?:my |shopping )?(?:cart|basket|bag|trolley)|buy (?:it )?now|in den warenkorb|ajouter au panier|añadir al carrito)\b/i;
const OTHER_SUM =
  /\b(?:save|off|was|rrp|msrp|list|compare|over|orders?|shipping|delivery|month|mo|payments?|instal+ments?)\b/i;
const OLD_PRICE = /old|was|compare|strike|through|original/i;
const RATING = /(?:^|\s|\()(\d(?:[.,]\d\d?)?) ?(?:out of|\/) ?(5|10)(?![\d/])/;

/** The facts that a page shows people beside its headline, which is the unit at `top`. Those in `known` are not sought. */
export function shownFacts(elements: Element[], units: Unit[], top: number, known: PageMeta): StatedFacts {
  const isShort = ({ text, block }: Unit): boolean => text.length <= MAX_BYLINE_LENGTH && block !== 'code';
  const around = (after: number): Unit[] =>
    top < 0 ? [] : [...units.slice(top + 1, top + 1 + after), ...units.slice(Math.max(0, top - NEAR.before), top)];
  const below = units.slice(top + 1, top + 1 + NEAR.after);
  // A heading that is a link starts a teaser, whose date and author are another page's. So are those of comments.
  const next = below.findIndex(
    ({ headingTag, linkShare, text }) => headingTag > 0 && (linkShare > 0.5 || OVER_COMMENTS.test(text)),
  );
  const bylines = around(next < 0 ? NEAR.after : next)
    .filter((unit) => isShort(unit) && !unit.cells && unit.headingTag !== 1 && !isOfOther(unit, units[top]))
    .map(({ text, node }, i, all) => ({
      node,
      text: i > 0 && LABEL.test(all[i - 1].text) ? `${all[i - 1].text} ${text}` : text,
    }));
  const facts: StatedFacts = known.published ? {} : datesIn(bylines, elements, known.language);
  if (!known.modified) facts.modified ??= lastChange(units.slice(-NEAR.end).filter(isShort), known.language);
  if (!known.author) facts.author = authorIn(bylines);
  const offer = known.price && known.rating ? [] : around(NEAR.offer).filter(isShort);
  if (known.price || (offer.length > 0 && isOneOffer(units, top, known))) {
    facts.price = known.price ?? priceIn(offer);
    facts.rating = ratingIn(offer);
  }
  return facts;
}

/** Whether a line is in a caption, a comment or the like. A box that holds the headline too may have any name. */
function isOfOther({ block, node, text }: Unit, headline: Unit): boolean {
  if (block === 'caption' || (CREDIT.test(text) && !BYLINE.test(text))) return true;
  const shared = commonAncestor(node, headline.node);
  for (let box = node; box !== shared; box = box.parent!) {
    const { class: name = '', id = '', itemtype = '' } = box.attributes;
    if (OTHER_BOX.test(`${name} ${id} ${itemtype}`)) return true;
  }
  return false;
}

/** Whether the page sells one thing. A list of products has a price and a button for each, under a link to it. */
function isOneOffer(units: Unit[], top: number, { socialType }: PageMeta): boolean {
  const after = units.slice(top + 1, top + 1 + NEAR.button);
  const button = after.findIndex(({ text }) => BUY.test(text));
  if (button < 0 && !socialType?.startsWith('product')) return false;
  const near = after.slice(0, NEAR.offer);
  const priced = near.flatMap(({ text }, i) =>
    text.length <= MAX_BYLINE_LENGTH && pricesIn(text).length > 0 ? i : [],
  );
  const isTeaser = ({ text, linkShare, headingTag }: Unit): boolean =>
    linkShare > 0.9 && (headingTag > 0 || text.length > 30) && !/review|rating|stars|store|seller/i.test(text);
  if (near.slice(0, (priced[0] ?? NEAR.after) + 1).some(isTeaser)) return false;
  const buttons = near.filter(({ text }) => BUY.test(text)).length;
  return buttons <= 2 && priced.filter((at) => button < 0 || at < button).length <= MAX_PRICE_LINES;
}

type Byline = Pick<Unit, 'text' | 'node'>;

function datesIn(bylines: Byline[], elements: Element[], language: string | undefined): StatedFacts {
  const facts: StatedFacts = {};
  for (const { text, node } of bylines) {
    let rest = text;
    for (let found; (found = findDate(rest, language)); rest = rest.slice(found.end)) {
      const before = rest.slice(0, found.start);
      if (OTHER_DATE.test(before)) continue;
      // A date within a sentence is that of something else.
      const [part] = rest.slice(found.start).split(/[|·•–—]/, 1);
      const opens =
        before.length < 14 || /[|·•–—] ?$/.test(before) || NAME_ALONE.test(before.replace(/(?: on|,)? $/, ''));
      const standsAlone = opens && !/\p{Ll} \p{Ll}+ \p{Ll}/u.test(before.slice(-14) + part);
      if (CHANGED.test(before)) facts.modified ??= found.date;
      else if (PUBLISHED.test(text) || standsAlone) facts.published ??= found.date;
    }
    const time = rest === text ? timeIn(node, elements) : undefined;
    if (time && !OTHER_DATE.test(text.replace(/\d.*/, '')))
      facts[/updated|modified|edited|reviewed/i.test(text) ? 'modified' : 'published'] ??= readDate(time, language);
  }
  return facts;
}

/** The machine's form of a date that is shown as "2 days ago" or "3 May". */
function timeIn(node: Element, elements: Element[]): string | undefined {
  const inside = elements.slice(node.index, node.index + 8);
  const end = inside.findIndex(({ depth }, i) => i > 0 && depth <= node.depth);
  return inside.slice(0, end < 0 ? undefined : end).find(({ attributes }) => attributes.datetime)?.attributes.datetime;
}

/** Manuals and wikis say at their foot when they were last changed. */
function lastChange(foot: Unit[], language: string | undefined): string | undefined {
  for (const { text } of foot) {
    const at = text.search(/[Ll]ast (?:updated|modified|edited|changed|reviewed)/);
    const found = at < 0 ? undefined : findDate(text.slice(at), language);
    if (found) return found.date;
  }
  return undefined;
}

function authorIn(bylines: Byline[]): string | undefined {
  for (const { text, node } of bylines) {
    const isMarked = /author|byline/i.test(`${node.attributes.class} ${node.parent?.attributes.class}`);
    const name = BYLINE.exec(text)?.[1] ?? (isMarked ? NAME_ALONE.exec(text)?.[0] : undefined);
    if (name && !/\b(?:by|author|writer|editor|share|read)\b/i.test(name))
      return name.replace(AFTER_NAME, '').replace(/(?<=\p{Ll}{3})\.(?: .*)?$/u, '');
  }
  return undefined;
}

/** Of an old and a new price side by side, the lower is asked. */
function priceIn(offer: Unit[]): StatedFacts['price'] {
  for (const { text, node } of offer) {
    const isStruck = [node, node.parent!].some(
      (one) =>
        one?.tag === 'del' ||
        one?.tag === 's' ||
        OLD_PRICE.test(one?.attributes.class?.replace(/bold|sold|holder/g, '') ?? ''),
    );
    if (isStruck || text.length > MAX_BYLINE_LENGTH / 2) continue;
    const asked = text.replace(/\b(?:was|rrp|msrp|save):? \S+/gi, '');
    const prices = OTHER_SUM.test(asked.replace(/\d+% off/i, '')) ? [] : pricesIn(asked);
    if (prices.length > 0) return prices.slice(0, 2).sort((a, b) => a.amount - b.amount)[0];
  }
  return undefined;
}

function ratingIn(offer: Unit[]): StatedFacts['rating'] {
  for (const { text } of offer.slice(0, NEAR.after)) {
    const [, value, best] = (/out of|star|rat|review/i.test(text) && RATING.exec(text)) || [];
    const count = readNumber(
      /([\d,.]+)\)? (?:customer )?(?:reviews?|ratings?)|\(([\d,.]+)\)/i.exec(text)?.slice(1).find(Boolean),
    );
    if (value && readNumber(value)! <= Number(best)) return { value: readNumber(value)!, best: Number(best), count };
  }
  return undefined;
}
