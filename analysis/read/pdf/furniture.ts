import type { PdfLine } from './lines.ts';

const PAGE_NUMBER = /^(?:page |[-–] ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|\/) ?\d+| ?[-–])?$/i;
const LEAST_REPEATS = 3;

/** A contents entry, whose dots lead to a page number. */
const LEADER = /(?:\. ?){5}\s*(?:\d+|[ivx]+)$/;

/** Leaves out page numbers, running heads and feet, and the entries of contents and index. */
export function withoutFurniture(pages: PdfLine[][], bodySize: number): PdfLine[] {
  const edges = pages.flatMap(edgeLinesOf);
  // The numbers in a running head change from page to page.
  const keyOf = ({ text, baseline }: PdfLine): string => `${Math.round(baseline / 4)} ${text.replace(/\d+/g, '')}`;
  const repeats = new Map<string, number>();
  for (const line of edges) repeats.set(keyOf(line), (repeats.get(keyOf(line)) ?? 0) + 1);
  const furniture = new Set(
    edges.filter(
      (line) => PAGE_NUMBER.test(line.text) || (repeats.get(keyOf(line))! >= LEAST_REPEATS && line.size <= bodySize),
    ),
  );
  return pages.flat().filter((line) => !furniture.has(line) && !LEADER.test(line.text.slice(-40)));
}

/** The lines on a page's top and bottom rows. */
function edgeLinesOf(lines: PdfLine[]): PdfLine[] {
  const top = lines.reduce((most, { baseline }) => Math.max(most, baseline), -Infinity);
  const bottom = lines.reduce((least, { baseline }) => Math.min(least, baseline), Infinity);
  return lines.filter(({ baseline, size }) => top - baseline < size / 2 || baseline - bottom < size / 2);
}
