import { essenceOf, type PdfLine } from './lines.ts';

const PAGE_NUMBER = /^(?:page |[-–] ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|\/) ?\d+| ?[-–])?$/i;
const NUMBER_AT_EDGE = /^\d{1,4}(?= )|(?<= )\d{1,4}$/g;
const LEAST_REPEATS = 3;
/** As a multiple of the body text's size. A larger line that repeats is the title of several slides. */
const MAX_RUNNING_SIZE = 1.25;

/** A contents entry, whose dots lead to a page number. */
const LEADER = /(?:\. ?){5}\s*(?:\d+|[ivx]+)$/;
const ENDS_IN_PAGE = /[ .](?:\d{1,4}|[ivx]{1,6})$/;
const CONTENTS = /^(?:(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|sommaire|[íi]ndice)$/i;

/** Leaves out page numbers, running heads and feet, and the entries of contents and index. */
export function withoutFurniture(pages: PdfLine[][], bodySize: number): PdfLine[][] {
  const running = runningLines(pages, bodySize);
  const bodies = pages.map((lines) => lines.filter((line) => !running.has(line)));
  const lastPageOf = new Map(bodies.flat().map(({ text, page }) => [essenceOf(text.replace(/^[\d. ]+/, '')), page]));
  return bodies.map((lines) => withoutContents(lines, lastPageOf));
}

function runningLines(pages: PdfLine[][], bodySize: number): Set<PdfLine> {
  const edges = pages.flatMap(edgeLinesOf);
  const small = edges.filter(({ size }) => size <= MAX_RUNNING_SIZE * bodySize);
  const rowOf = ({ baseline }: PdfLine): number => Math.round(baseline / 4);
  // A running head has the same words on several pages, or a number that keeps step with the pages.
  const keysOf = (line: PdfLine): string[] => [
    `${rowOf(line)} ${line.size > bodySize && /^\D+\d+$/.test(line.text) ? line.text : line.text.replace(/\d+/g, '')}`,
    ...(line.text.match(NUMBER_AT_EDGE) ?? []).map((number) => `${rowOf(line)}+${Number(number) - line.page}`),
  ];
  const repeats = countsOf(small.flatMap(keysOf));
  const sure = new Set([
    ...edges.filter(({ text }) => PAGE_NUMBER.test(text)),
    ...small.filter((line) => keysOf(line).some((key) => repeats.get(key)! >= LEAST_REPEATS)),
  ]);
  // Where most lines at one height are furniture, so are the rest, such as the head of a chapter of two pages.
  const [inRow, sureInRow] = [countsOf(small.map(rowOf)), countsOf([...sure].map(rowOf))];
  const isMargin = (row: number): boolean => sureInRow.get(row)! >= Math.max(LEAST_REPEATS, inRow.get(row)! / 2);
  return new Set([...sure, ...small.filter((line) => isMargin(rowOf(line)))]);
}

function countsOf<T>(keys: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** The lines on a page's top and bottom rows. */
function edgeLinesOf(lines: PdfLine[]): PdfLine[] {
  const top = lines.reduce((most, { baseline }) => Math.max(most, baseline), -Infinity);
  const bottom = lines.reduce((least, { baseline }) => Math.min(least, baseline), Infinity);
  return lines.filter(({ baseline, size }) => top - baseline < size / 2 || baseline - bottom < size / 2);
}

/** An entry has dots that lead to a page number, or is a later line's words and a number. So is all between a few of them. */
function withoutContents(lines: PdfLine[], lastPageOf: ReadonlyMap<string, number>): PdfLine[] {
  const hasLeader = ({ text }: PdfLine): boolean => LEADER.test(text.slice(-40));
  const isEntry = (line: PdfLine): boolean => {
    const title = ENDS_IN_PAGE.test(line.text)
      ? essenceOf(line.text.replace(ENDS_IN_PAGE, '').replace(/^[\d. ]+/, ''))
      : '';
    return hasLeader(line) || (title.length > 3 && lastPageOf.get(title)! > line.page);
  };
  const entries = lines.flatMap((line, i) => (isEntry(line) ? i : []));
  let [first, last] = [entries[0], entries.at(-1)!];
  if (entries.length < LEAST_REPEATS || 2 * entries.length < last - first)
    return lines.filter((line) => !hasLeader(line));
  while (first > 0 && (ENDS_IN_PAGE.test(lines[first - 1].text) || CONTENTS.test(lines[first - 1].text))) first--;
  while (last + 1 < lines.length && ENDS_IN_PAGE.test(lines[last + 1].text)) last++;
  return lines.filter((_, i) => i < first || i > last);
}
