import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { cascade } from './css/cascade.ts';
import { htmlOfLinkedData, htmlOfState, isPaidFor } from './data-text.ts';
import { decode, toUtf8 } from './decode.ts';
import { listElements } from './elements.ts';
import { parseHtml, type Script } from './html/parse.ts';
import { MAX_PAGE_BYTES } from './limits.ts';
import { readLinkedData } from './linked-data.ts';
import { htmlOfMarkdown } from './markdown.ts';
import { readMeta } from './meta.ts';
import { pageFromParagraphs, paragraphsOfText } from './paragraphs.ts';
import type { Element, LinkedData, Page } from './types.ts';
import { makeUnits, proseLength } from './units.ts';

/** A page with no longer line than this, and few of them, has only its menus and notices in its markup. */
const FRAME = { line: 200, prose: 1000 };
/** JSON-LD says that its text is the page's, so less of it will do than of a script's state. */
const LEAST_DATA_LENGTH = { declared: 100, state: 200 };
const WAITING = /^(?:loading|please wait)\b.{0,20}$/i;

/** Reads HTML, Markdown or plain text into text units. `assets` has the linked style sheets that came with it. */
export function readPage(source: PageSource, assets?: ReadonlyMap<string, PageSource>): Page {
  const { bytes, contentType = '', url, truncated = false } = source;
  if (bytes.length > MAX_PAGE_BYTES) throw new InputError(`The page is larger than ${MAX_PAGE_BYTES / 2 ** 20} MB.`);
  const isPlain = /^\s*text\/plain/i.test(contentType);
  // Code hosts serve Markdown files as plain text.
  const isMarkdown = isPlain
    ? /^[^?#]*\.(?:mdx?|markdown)(?:[?#]|$)/i.test(url ?? '')
    : /^\s*text\/(?:x-)?markdown/i.test(contentType);
  if (isPlain && !isMarkdown) return pageFromParagraphs(paragraphsOfText(decode(source)), { url, truncated });
  const { elements, scripts, isCut } = parseHtml(
    isMarkdown ? Buffer.from(htmlOfMarkdown(decode(source))) : toUtf8(source),
  );
  if (assets) inlineSheets(elements, assets);
  const linkedData = readLinkedData(scripts);
  const shown = contentOf(elements, truncated || isCut);
  const content = withTextOfData(shown, scripts, linkedData) ?? shown;
  return {
    url,
    meta: readMeta(content.elements, content.units, linkedData),
    linkedData,
    isDeclared: isMarkdown && content.units.some(({ headingTag }) => headingTag > 1),
    ...content,
  };
}

function inlineSheets(elements: Element[], assets: ReadonlyMap<string, PageSource>): void {
  const used = new Set<PageSource>();
  for (const element of elements) {
    const sheet = element.tag === 'link' && assets.get(element.attributes.href?.replaceAll('&amp;', '&') ?? '');
    if (!sheet || !sheet.contentType?.startsWith('text/css') || used.has(sheet)) continue;
    used.add(sheet);
    [element.tag, element.children] = ['style', [{ text: decode(sheet) }]];
  }
}

type Content = Pick<Page, 'elements' | 'units' | 'truncated'>;

function contentOf(elements: Element[], isCut: boolean): Content {
  return { elements, ...makeUnits(elements, cascade(elements), isCut) };
}

/** If the markup is only a frame, puts the text that the page has as data in front of it. */
function withTextOfData(shown: Content, scripts: Script[], linkedData: LinkedData[]): Content | undefined {
  if (shown.units.some(({ text }) => text.length > FRAME.line && !/cookie|javascript/i.test(text))) return undefined;
  const prose = proseLength(shown.units);
  if (scripts.length === 0 || prose > FRAME.prose || isPaidFor(linkedData)) return undefined;
  const [declared, state] = [htmlOfLinkedData(linkedData), htmlOfState(scripts)].map((html) => {
    const { elements, isCut } = parseHtml(Buffer.from(`<main><article>${html}</article></main>`));
    return { root: elements[0], isCut, length: proseLength(contentOf(elements, isCut).units) };
  });
  // JSON-LD says which text is the page's, but may have only the start of it.
  const data = state.length > 2 * declared.length ? state : declared;
  if (data.length < LEAST_DATA_LENGTH[data === state ? 'state' : 'declared'] || data.length < 1.5 * prose)
    return undefined;
  const [root] = shown.elements;
  for (const child of data.root.children) if (child.tag !== undefined) child.parent = root;
  root.children = [...data.root.children, ...root.children];
  const content = contentOf(listElements(root), shown.truncated || data.isCut);
  return { ...content, units: content.units.filter(({ text }) => !WAITING.test(text)) };
}
