import { decodeHTMLAttribute } from 'entities/decode';
import type { Block, BlockText, Link, Page, Span } from './types.ts';

/** Stands on both sides of words that the page strikes out, as in Markdown, so that they do not read as its facts. */
export const STRUCK = '~~';
const SAFE_SCHEME = /^(?:https?|mailto|tel):/;
/** Stands for an address that is not known, to tell relative links from others as a browser would. */
const NOWHERE = 'https://nowhere.invalid/';

/** The address that a page's relative links start from, if it is known. */
export function baseOf({ url, meta }: Pick<Page, 'url' | 'meta'>): string | undefined {
  const base = URL.parse(meta.base ?? '', url)?.href ?? url;
  return base && /^https?:/i.test(base) ? base : undefined;
}

/** A unit's links as a line has them: absolute, and without those that run a script or open a file. */
export function safeLinks(links: Link[] | undefined, base: string | undefined): Link[] | undefined {
  if (!links) return undefined;
  const safe: Link[] = [];
  for (const { start, end, href: written } of links) {
    const href = safeAddress(written.includes('&') ? decodeHTMLAttribute(written) : written, base);
    if (href) safe.push({ start, end, href });
  }
  return safe.length > 0 ? safe : undefined;
}

function safeAddress(written: string, base: string | undefined): string | undefined {
  // A bare "#" is a button that a script works.
  if (written === '#') return undefined;
  const address = URL.parse(written, base ?? NOWHERE)?.href;
  if (!address || !SAFE_SCHEME.test(address)) return undefined;
  return address.startsWith(NOWHERE) ? written.trim() : address;
}

/** A part of a block's text, with the links and edits that lie in it. */
export function sliceBlock({ text, links, edits }: BlockText, start: number, end: number = text.length): BlockText {
  return { text: text.slice(start, end), links: spansIn(links, start, end), edits: spansIn(edits, start, end) };
}

function spansIn<T extends Span>(spans: T[] | undefined, start: number, end: number): T[] | undefined {
  const inside = spans
    ?.filter((span) => span.end > start && span.start < end)
    .map((span) => ({ ...span, start: Math.max(span.start, start) - start, end: Math.min(span.end, end) - start }));
  return inside?.length ? inside : undefined;
}

/** Adds one text to the end of another. What parts them is ours. */
export function appendBlock(whole: BlockText, separator: string, { text, links, edits }: BlockText): void {
  const at = whole.text.length + separator.length;
  if (separator) (whole.edits ??= []).push({ start: whole.text.length, end: at });
  if (links)
    for (const { start, end, href } of links) (whole.links ??= []).push({ start: start + at, end: end + at, href });
  if (edits) for (const { start, end } of edits) (whole.edits ??= []).push({ start: start + at, end: end + at });
  whole.text += separator + text;
}

/** Where each of a row's cells lies in its text. */
export function cellSpans({ text, cells = [] }: Block): Span[] {
  let end = 0;
  return cells.map((cell) => {
    const start = cell ? Math.max(end, text.indexOf(cell, end)) : end;
    end = start + cell.length;
    return { start, end };
  });
}

/** Whether a row belongs to the same table as the row just before it. */
export function continuesTable(before: Block, row: Block): boolean {
  if (!row.cells || row.cells.length !== before.cells?.length) return false;
  return String(row.labels) === String(before.labels) || String(row.labels) === String(before.cells);
}
