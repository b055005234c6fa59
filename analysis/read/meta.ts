import { collapseSpace, textOf } from './elements.ts';
import type { Element, PageMeta } from './types.ts';

/** Reads the title and the meta tags, wherever in the page they stand. */
export function readMeta(elements: Element[]): PageMeta {
  const meta: PageMeta = { title: '', robots: [] };
  for (const element of elements) {
    const { tag, attributes } = element;
    if (tag === 'meta') readMetaTag(element, meta);
    else if (tag === 'title') meta.title ||= collapseSpace(textOf(element));
    else if (tag === 'html') meta.language = attributes.lang?.trim() || undefined;
    else if (tag === 'base') meta.base ??= attributes.href;
  }
  return meta;
}

function readMetaTag({ attributes, parent }: Element, meta: PageMeta): void {
  const { content } = attributes;
  if (!content) return;
  switch ((attributes.name ?? attributes.property ?? attributes['http-equiv'])?.toLowerCase()) {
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
    case 'og:site_name':
      meta.siteName ??= collapseSpace(content);
      break;
    case 'content-language':
      meta.language ??= content.trim();
      break;
    case 'refresh':
      if (attributes['http-equiv'] && parent?.tag !== 'noscript') meta.refresh ??= content;
  }
}
