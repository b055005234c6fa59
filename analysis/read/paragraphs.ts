import { DEFAULT_LOOK } from './css/declarations.ts';
import { addElement, listElements } from './elements.ts';
import { attributesOf } from './html/attributes.ts';
import { MAX_LINES } from './limits.ts';
import { emptyMeta } from './meta.ts';
import type { Box, Element, Look, Page, PageMeta, StyleOf } from './types.ts';
import { makeUnits } from './units.ts';

/** A paragraph of a document that has no markup, such as plain text or a PDF. */
export interface Paragraph {
  text: string;
  /** The HTML element that it is most like, if that is known: `p` by default. */
  tag?: string;
  look?: Partial<Look>;
  anchor?: string;
  box?: Box;
}

export interface DocumentFacts {
  url?: string;
  meta?: Partial<PageMeta>;
  truncated?: boolean;
}

/** Gives bare paragraphs the same model as a page of HTML. */
export function pageFromParagraphs(
  paragraphs: Paragraph[],
  { url, meta, truncated = false }: DocumentFacts = {},
): Page {
  const root = addElement(undefined, '#root');
  const body = addElement(addElement(root, 'body'), 'article');
  const looks = new Map<Element, Look>();
  for (const { text, tag = 'p', look, anchor, box } of paragraphs.slice(0, MAX_LINES)) {
    const element = addElement(body, tag, attributesOf({ id: anchor }));
    element.children.push(box ? { text, box } : { text });
    if (look) looks.set(element, { ...DEFAULT_LOOK, ...look });
  }
  const elements = listElements(root);
  const styleOf: StyleOf = (element) => ({ display: 'block', look: looks.get(element) ?? DEFAULT_LOOK });
  const isCut = truncated || paragraphs.length > MAX_LINES;
  return { url, meta: Object.assign(emptyMeta(), meta), elements, ...makeUnits(elements, styleOf, isCut) };
}

/** Plain text's paragraphs end at blank lines. A line marked with "#" or underlined with "=" or "-" stands out. */
export function paragraphsOfText(text: string): Paragraph[] {
  const marked = /^(#{1,6}) +(.+)$|^(.{1,120})\n(?:(=){3,}|-{3,}) *$/m;
  return text
    .replace(/\r\n?/g, '\n')
    .split(/\n[^\S\n]*\n/, MAX_LINES + 1)
    .flatMap((block): Paragraph[] => {
      const heading = marked.exec(block.trimStart());
      if (heading?.index !== 0) return [{ text: block }];
      const level = heading[1]?.length ?? (heading[4] ? 1 : 2);
      const look = { bold: true, fontSize: DEFAULT_LOOK.fontSize * (1 + 1 / level) };
      return [
        { text: heading[2] ?? heading[3], tag: `h${level}`, look },
        { text: block.trimStart().slice(heading[0].length) },
      ];
    });
}
