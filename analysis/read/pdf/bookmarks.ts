import type { getDocumentProxy } from 'unpdf';
import { MAX_BOOKMARKS } from '../limits.ts';
import { essenceOf, type PdfLine } from './lines.ts';

export type PdfDocument = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Entry {
  title: string;
  /** A name, or a page and a way to show it. */
  dest: string | [page: number | { num: number; gen: number }, view: { name: string }, ...(number | null)[]] | null;
  items: Entry[];
}

/** An entry of the file's own outline. */
export interface Bookmark {
  title: string;
  /** From 1 at the top. */
  level: number;
  page: number;
  /** The height on the page that it leads to, if it names one. */
  top?: number;
}

const MAX_HEADING_LINES = 3;
/** What a page may print before a title that its bookmark has bare, as letters and digits. */
const NUMBERING = /^(?:chapter|appendix|part|section|kapitel|chapitre)?(?:[a-z]?\d*|[ivxl]+)$/;

/** The outline, flat and in order. Entries that lead nowhere are left out. */
export async function bookmarksOf(document: PdfDocument): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  const top: Entry[] = (await document.getOutline().catch(() => null)) ?? [];
  const open = top.map((entry) => ({ entry, level: 1 })).reverse();
  for (let seen = 0, next; seen < MAX_BOOKMARKS && (next = open.pop()); seen++) {
    const { entry, level } = next;
    const place = await placeOf(entry, document).catch(() => undefined);
    if (place) bookmarks.push({ title: entry.title, level, ...place });
    for (const inner of entry.items.toReversed()) open.push({ entry: inner, level: level + 1 });
  }
  return bookmarks;
}

async function placeOf({ dest }: Entry, document: PdfDocument): Promise<Pick<Bookmark, 'page' | 'top'> | undefined> {
  const [page, view, ...numbers] = (typeof dest === 'string' ? await document.getDestination(dest) : dest) ?? [];
  if (page === undefined) return undefined;
  const top = view.name === 'XYZ' ? numbers[1] : view.name.endsWith('H') ? numbers[0] : undefined;
  return { page: 1 + (typeof page === 'number' ? page : await document.getPageIndex(page)), top: top ?? undefined };
}

/** Gives each bookmark to the lines that print its title. An outline that mostly names other things is not used. */
export function markHeadings(pages: PdfLine[][], bookmarks: Bookmark[]): void {
  const wanted = bookmarks.filter(({ page }) => page <= pages.length);
  const essences = pages.map((lines) => lines.map(({ text }) => essenceOf(text)));
  const found = new Map<PdfLine, Bookmark>();
  for (const bookmark of wanted) {
    const { page, top } = bookmark;
    // A bookmark may be set just before the break to its heading's page.
    const matches = [page - 1, page].flatMap((at) =>
      linesTitled(essenceOf(bookmark.title), pages[at] ?? [], essences[at]),
    );
    const distance = ([line]: PdfLine[]): number =>
      (line.page - page) * 1e4 + (top === undefined ? -line.size : Math.abs(top - line.baseline));
    const [best = []] = matches
      .filter((lines) => !lines.some((line) => found.has(line)))
      .sort((a, b) => distance(a) - distance(b));
    for (const line of best) found.set(line, bookmark);
  }
  const { size } = new Set(found.values());
  if (size > 1 && 2 * size > wanted.length) for (const [line, bookmark] of found) line.bookmark = bookmark;
}

function linesTitled(title: string, lines: PdfLine[], essences: string[]): PdfLine[][] {
  return lines.flatMap((_, first) => {
    for (
      let end = first + 1, printed = essences[first];
      printed && end <= Math.min(lines.length, first + MAX_HEADING_LINES);
      printed += essences[end++]
    ) {
      const [longer, shorter] = printed.length > title.length ? [printed, title] : [title, printed];
      const extra = longer.slice(0, longer.length - shorter.length);
      const startsInFirstLine = longer === title || extra.length < essences[first].length;
      if (shorter && longer.endsWith(shorter) && NUMBERING.test(extra) && startsInFirstLine)
        return [lines.slice(first, end)];
    }
    return [];
  });
}
