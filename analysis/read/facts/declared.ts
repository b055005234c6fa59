import { decodeHTML } from 'entities/decode';
import { collapseSpace, textOf } from '../elements.ts';
import { objectsIn } from '../linked-data.ts';
import type { Element, LinkedData, PageMeta, StatedFacts } from '../types.ts';
import { readStatedNumber } from './amounts.ts';
import { readDate } from './dates.ts';

const MAX_FACT_LENGTH = 200;
const MAX_ITEMS = 200;
const MAX_AUTHORS = 10;

/** The meta tags and the keys of Markdown's front matter that state each fact, the most trusted first. */
const META_NAMES = {
  published: `article:published_time citation_publication_date citation_date dc.date.issued dcterms.issued dcterms.created
    datepublished og:published_time parsely-pub-date sailthru.date publishdate publish-date publish_date pubdate published dc.date
    dcterms.date date`,
  modified:
    'article:modified_time og:updated_time dcterms.modified datemodified last-modified lastmod last_modified_at updated',
  author: 'citation_author author dc.creator dcterms.creator parsely-author sailthru.author article:author byl',
  siteName: 'og:site_name application-name',
  amount: 'product:sale_price:amount product:price:amount og:price:amount',
  currency: 'product:price:currency og:price:currency',
};
const NAMES = Object.fromEntries(Object.entries(META_NAMES).map(([fact, names]) => [fact, names.split(/\s+/)]));

const NONE: string[] = [];

const WRITTEN = /Article|Posting|Report|Recipe|HowTo$|Review$|Question|Dataset|Episode/;
const SOLD = /Product|Vehicle|Car$|Application|Book$|Course$|VideoGame/;
const ITEM_PROPERTY =
  /^(?:date(?:Published|Modified|Created)|name|headline|author|publisher|offers|(?:low)?[pP]rice(?:Currency)?|aggregateRating|(?:rating|review)(?:Value|Count)|bestRating|mainEntity)$/;

/** The facts that a page declares for machines: in JSON-LD, in microdata or in meta tags, trusted in that order. */
export function declaredFacts(
  /** Those with `itemtype` or `itemprop`. */
  elements: Element[],
  linkedData: LinkedData[],
  meta: PageMeta,
  tags: Map<string, string[]>,
  headline: string,
): StatedFacts {
  const objects: LinkedData[] = [];
  for (const object of linkedData.concat(microdataOf(elements)).slice(0, MAX_ITEMS)) {
    objects.push(object);
    if (object.mainEntity) objects.push(...objectsIn(object.mainEntity).slice(0, 1));
  }
  const resolve = (value: unknown): LinkedData[] =>
    objectsIn(value)
      .slice(0, MAX_AUTHORS)
      .map(
        (inner) => (!inner.name && !!inner['@id'] && objects.find((other) => other['@id'] === inner['@id'])) || inner,
      );
  const namesOf = (value: unknown): (string | undefined)[] =>
    objectsIn(value).length > 0
      ? resolve(value).map(({ name }) => textIn(name))
      : (Array.isArray(value) ? value : [value]).map(textIn);
  const tagged = (fact: keyof typeof META_NAMES): string[][] => NAMES[fact].map((name) => tags.get(name) ?? NONE);
  const firstTagged = (fact: keyof typeof META_NAMES): string | undefined =>
    firstOf(NAMES[fact], (name) => tags.get(name)?.[0]);
  const types = objects.map(typeOf);
  const ofType = (type: RegExp): LinkedData[] => objects.filter((_, i) => type.test(types[i]));

  const titles = `${meta.title} ${meta.socialTitle ?? ''} ${headline}`.slice(0, 1000).toLowerCase();
  const isThisPage = (object: LinkedData): boolean => isNamedIn(titles, textIn(object.headline ?? object.name));
  const written = ofType(WRITTEN);
  // A list of stories declares each of them, and none is the page.
  const works = [...(written.length > 2 ? written.filter(isThisPage) : written), ...ofType(/Page$/)];
  const products = ofType(SOLD).filter(isThisPage);
  const isList = new Set(products.map(({ name }) => textIn(name))).size > 3;
  const asDate = (value: unknown): string | undefined => readDate(textIn(value), meta.language);
  const dateOf = (stated: unknown[], fact: 'published' | 'modified'): string | undefined =>
    firstOf(stated, asDate) ?? firstOf(tagged(fact), (values) => firstOf(values, asDate));

  return {
    published: dateOf(
      works.map((work) => work.datePublished ?? work.dateCreated),
      'published',
    ),
    modified: dateOf(
      works.map((work) => work.dateModified),
      'modified',
    ),
    author: firstOf(works, (work) => authorsOf(namesOf(work.author))) ?? firstOf(tagged('author'), authorsOf),
    siteName:
      textIn(tagged('siteName')[0][0]) ??
      firstOf(ofType(/WebSite/), ({ name }) => textIn(name)) ??
      firstOf(works, (work) => textIn(namesOf(work.publisher)[0])) ??
      textIn(tagged('siteName')[1][0]),
    price:
      firstOf(isList ? [] : products, priceOf) ??
      priceOf({ offers: { price: firstTagged('amount'), priceCurrency: firstTagged('currency') } }),
    rating: firstOf(
      isList ? [] : [...products, ...written.filter((work) => work.aggregateRating && isThisPage(work))],
      ratingOf,
    ),
  };
}

function firstOf<T, R>(values: T[], read: (value: T) => R | undefined): R | undefined {
  for (const value of values) {
    const result = read(value);
    if (result !== undefined) return result;
  }
  return undefined;
}

export function typeOf(object: LinkedData): string {
  const type = object['@type'];
  if (typeof type === 'string') return type;
  return Array.isArray(type) ? type.filter((one) => typeof one === 'string').join(' ') : '';
}

/** JSON-LD may hold anything where text belongs, and its text often has HTML's entities. */
function textIn(value: unknown): string | undefined {
  const only = Array.isArray(value) ? value[0] : value;
  if (typeof only !== 'string' && typeof only !== 'number') return undefined;
  return collapseSpace(decodeHTML(String(only).slice(0, MAX_FACT_LENGTH))) || undefined;
}

/** Whether most of a name's words are in the page's titles. Shops declare the products that they suggest, too. */
function isNamedIn(titles: string, name = ''): boolean {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return 2 * words.filter((word) => titles.includes(word)).length >= words.length;
}

function authorsOf(names: (string | undefined)[]): string | undefined {
  if (names.length === 0) return undefined;
  const people = names.slice(0, MAX_AUTHORS).map((name) => textIn(name)?.replace(/^by:? /i, '') ?? '');
  return (
    [
      ...new Set(
        people.filter(
          (name) =>
            /\p{L}/u.test(name) && !/:\/\/|^www\.|@|^(?:admin|undefined|null|unknown)$|^\w+\.\w+\.\w\w/i.test(name),
        ),
      ),
    ].join(', ') || undefined
  );
}

function priceOf(product: LinkedData): StatedFacts['price'] {
  const offers = objectsIn(product.offers ?? objectsIn(product.hasVariant)[0]?.offers ?? product);
  return firstOf(offers, (offer) => {
    const [terms = {}] = objectsIn(offer.priceSpecification).filter(({ priceType }) => !priceType);
    const amount = readStatedNumber(textIn(offer.price ?? offer.lowPrice ?? terms.price));
    const currency = /^[a-z]{3}$/i.exec(textIn(offer.priceCurrency ?? terms.priceCurrency) ?? '')?.[0].toUpperCase();
    return amount ? { amount, currency } : undefined;
  });
}

function ratingOf({ aggregateRating }: LinkedData): StatedFacts['rating'] {
  const [rating] = objectsIn(aggregateRating);
  const value = readStatedNumber(textIn(rating?.ratingValue));
  if (!value) return undefined;
  const best = readStatedNumber(textIn(rating.bestRating)) || 5;
  const count = readStatedNumber(textIn(rating.ratingCount ?? rating.reviewCount)) || undefined;
  return value <= best ? { value: Math.round(value * 100) / 100, best, count } : undefined;
}

/** The outermost items of a page's microdata, in the shape of JSON-LD, with only the properties that are facts. */
function microdataOf(elements: Element[]): LinkedData[] {
  const items = new Map<Element | undefined, LinkedData>();
  const outermost: LinkedData[] = [];
  for (const element of elements) {
    const { itemtype, itemprop, content, datetime } = element.attributes;
    const own = itemtype ? { '@type': itemtype } : undefined;
    if (own && items.set(element, own).size > MAX_ITEMS) break;
    if (own && !itemprop) outermost.push(own);
    const names = itemprop?.split(' ').filter((name) => ITEM_PROPERTY.test(name)) ?? [];
    let around = names.length > 0 ? element.parent : undefined;
    while (around && !items.has(around)) around = around.parent;
    const item = items.get(around);
    if (item) for (const name of names) item[name] ??= own ?? content ?? datetime ?? collapseSpace(textOf(element));
  }
  return outermost;
}
