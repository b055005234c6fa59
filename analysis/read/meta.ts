import { collapseSpace, textOf } from './elements.ts';
import { declaredFacts } from './facts/declared.ts';
import { shownFacts } from './facts/shown.ts';
import type { Element, LinkedData, PageMeta, Unit } from './types.ts';

/** Reads the title and the meta tags, wherever in the page they stand, and the facts that the page states. */
export function readMeta(elements: Element[], units: Unit[], linkedData: LinkedData[] = []): PageMeta {
  const meta: PageMeta = { title: '', robots: [] };
  /** The contents of the meta tags of each name. */
  const tags = new Map<string, string[]>();
  for (const element of elements) {
    const { tag, attributes } = element;
    if (tag === 'meta') readMetaTag(element, meta, tags);
    else if (tag === 'title') meta.title ||= collapseSpace(textOf(element));
    else if (tag === 'html') meta.language = attributes.lang?.trim() || undefined;
    else if (tag === 'base') meta.base ??= attributes.href;
  }
  const top = headlineAmong(units, meta.socialTitle ?? meta.title);
  addMissing(meta, declaredFacts(elements, linkedData, meta, tags, units[top]?.text ?? ''));
  addMissing(meta, shownFacts(elements, units, top, meta));
  return meta;
}

/** A quick guess, since the structure is not known yet: the heading that the title repeats, or else the first `<h1>`. */
function headlineAmong(units: Unit[], title: string): number {
  const start = title.slice(0, 300);
  const isInTitle = ({ text, headingTag }: Unit): boolean =>
    headingTag > 0 && headingTag < 4 && 3 * text.length > start.length && start.includes(text);
  const repeated = units.findIndex(isInTitle);
  return repeated >= 0 ? repeated : units.findIndex(({ headingTag }) => headingTag === 1);
}

function addMissing(meta: PageMeta, facts: Partial<PageMeta>): void {
  for (const [name, fact] of Object.entries(facts))
    if (fact !== undefined && !(name in meta)) Object.assign(meta, { [name]: fact });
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
