import { collapseSpace, textOf } from './elements.ts';
import { declaredFacts } from './facts/declared.ts';
import { shownFacts } from './facts/shown.ts';
import type { Element, LinkedData, PageMeta, StatedFacts, Unit } from './types.ts';

/** It has every field from the start, so that all pages' have one shape. */
export function emptyMeta(): PageMeta {
  return {
    title: '',
    socialTitle: undefined,
    socialType: undefined,
    description: undefined,
    language: undefined,
    robots: [],
    refresh: undefined,
    base: undefined,
    published: undefined,
    modified: undefined,
    author: undefined,
    siteName: undefined,
    price: undefined,
    rating: undefined,
  };
}

/** Reads the title and the meta tags, wherever in the page they stand, and the facts that the page states. */
export function readMeta(elements: Element[], units: Unit[], linkedData: LinkedData[] = []): PageMeta {
  const meta = emptyMeta();
  /** The contents of the meta tags of each name. */
  const tags = new Map<string, string[]>();
  const microdata: Element[] = [];
  for (const element of elements) {
    const { tag, attributes } = element;
    if (attributes.itemtype || attributes.itemprop) microdata.push(element);
    if (tag === 'meta') readMetaTag(element, meta, tags);
    else if (tag === 'title') meta.title ||= collapseSpace(textOf(element));
    else if (tag === 'html') meta.language = attributes.lang?.trim() || undefined;
    else if (tag === 'base') meta.base ??= attributes.href;
  }
  const top = headlineAmong(units, meta.socialTitle ?? meta.title);
  addMissing(meta, declaredFacts(microdata, linkedData, meta, tags, units[top]?.text ?? ''));
  addMissing(meta, shownFacts(elements, units, top, meta));
  return meta;
}

/**
 * A quick guess, since the structure is not known yet: the heading that the title repeats, or else the first `<h1>` that
 * is no link, or else any line that the title starts with.
 */
function headlineAmong(units: Unit[], title: string): number {
  const start = title.slice(0, 300);
  let first = -1;
  let plain = -1;
  for (let i = 0; i < units.length; i++) {
    const { text, headingTag, linkShare } = units[i];
    const isTitle = text.length <= start.length && 3 * text.length > start.length && start.includes(text);
    if (isTitle && headingTag > 0 && headingTag < 4) return i;
    if (first < 0 && headingTag === 1 && (linkShare < 0.5 || text.length > 30)) first = i;
    if (plain < 0 && isTitle && linkShare < 0.5 && start.startsWith(text)) plain = i;
  }
  return first >= 0 ? first : plain;
}

function addMissing(meta: PageMeta, facts: StatedFacts): void {
  meta.published ??= facts.published;
  meta.modified ??= facts.modified;
  meta.author ??= facts.author;
  meta.siteName ??= facts.siteName;
  meta.price ??= facts.price;
  meta.rating ??= facts.rating;
}

function readMetaTag({ attributes, parent }: Element, meta: PageMeta, tags: Map<string, string[]>): void {
  const { content } = attributes;
  const name = (attributes.name ?? attributes.property ?? attributes['http-equiv'])?.toLowerCase();
  if (!content || !name) return;
  switch (name) {
    case 'robots':
    case 'skimtree':
      meta.robots.push(content);
      break;
    case 'description':
    case 'og:description':
      meta.description ??= collapseSpace(content);
      break;
    case 'og:title':
      meta.socialTitle ??= collapseSpace(content);
      break;
    case 'og:type':
      meta.socialType ??= content.trim().toLowerCase();
      break;
    case 'content-language':
      meta.language ??= content.trim();
      break;
    case 'refresh':
      if (attributes['http-equiv'] && parent?.tag !== 'noscript') meta.refresh ??= content;
      break;
    default: {
      // A tag may have both, as in name="publish_date" property="article:published_time".
      const key = attributes.property?.toLowerCase() ?? name;
      if (!tags.get(key)?.push(content)) tags.set(key, [content]);
    }
  }
}
