import { collapseSpace, textOf } from './elements.ts';
import { KNOWN_TAGS } from './html/tags.ts';
import { MAX_NAME_LENGTH } from './limits.ts';
import type { Element } from './types.ts';

/** How many lines a cell of data may hold, in a table with header cells and in one without. */
const MAX_LINES = { withHeads: 12, plain: 1 };
const MAX_COLUMNS = 200;
const LEAST_MENU_LINKS = 3;
const LEAST_PROSE_LENGTH = 250;
const MARGIN_HEADING = /^\p{L}.{3,100}$/u;

export const cellsOf = (row: Element): Element[] =>
  row.children.filter((child): child is Element => child.tag === 'td' || child.tag === 'th');

/** Follows one table's rows, to tell rows of data from layout and to give each cell its column's head. */
export class TableReader {
  #hasHeads = false;
  #hasMarginHeadings: boolean | undefined;
  #heads: string[] = [];
  /** For each column, how many more rows a cell from above covers. */
  readonly #covered: number[] = [];

  /** A row of data is read as one line. A row that lays out a page is read cell by cell, as prose. */
  isDataRow(cells: Element[]): boolean {
    this.#hasHeads ||= cells.some((cell) => cell.tag === 'th' || cell.parent!.parent!.tag === 'thead');
    const limit = this.#hasHeads ? MAX_LINES.withHeads : MAX_LINES.plain;
    let filled = 0;
    for (const cell of cells) {
      const count = { lines: 0, open: false, limit };
      if (!countLines(cell, count)) return false;
      if (count.lines > 0) filled++;
    }
    // A row that names a group of rows, such as "Age", heads nothing outside its table.
    if (this.#hasHeads) return filled > 1 || (filled === 1 && this.#heads.length > 1);
    if (filled < 2 || isMenuBesideProse(cells)) return false;
    return filled > 2 || !(this.#hasMarginHeadings ??= hasMarginHeadings(cells[0].parent!.parent!));
  }

  /** The heads above a data row's cells, if the table has any. A row of heads has none itself. */
  labelsFor(cells: Element[], texts: string[]): string[] | undefined {
    const columns = this.#place(cells);
    const isHeadRow =
      cells[0].parent!.parent!.tag === 'thead' ||
      (texts.filter(Boolean).length > 1 && cells.every((cell, i) => cell.tag === 'th' || !texts[i]));
    if (!isHeadRow) return this.#heads.length > 0 ? columns.map(([first]) => this.#heads[first] ?? '') : undefined;
    columns.forEach(([first, end], i) => {
      for (let column = first; column < end; column++)
        this.#heads[column] = texts[i].slice(0, MAX_NAME_LENGTH) || this.#heads[column];
    });
    return undefined;
  }

  /** Each cell's first column and the one past its last. */
  #place(cells: Element[]): [number, number][] {
    let next = 0;
    const columns = cells.map(({ attributes }): [number, number] => {
      while (this.#covered[next] > 0) next++;
      const first = next;
      next = Math.min(MAX_COLUMNS, first + Math.max(1, Number.parseInt(attributes.colspan ?? '') || 1));
      for (let column = first; column < next; column++) this.#covered[column] = Number(attributes.rowspan) || 1;
      return [first, next];
    });
    this.#covered.forEach((rows, column) => (this.#covered[column] = rows - 1));
    return columns;
  }
}

/** Whether a table is mostly prose, with nothing beside it but its headings. */
function hasMarginHeadings(rows: Element): boolean {
  const pairs = rows.children
    .flatMap((row) => (row.tag === 'tr' ? [cellsOf(row)] : []))
    .filter(({ length }) => length > 1);
  const headed = pairs.filter(
    (cells) => isProse(cells.at(-1)!) && MARGIN_HEADING.test(collapseSpace(textOf(cells[0]))),
  );
  return 2 * headed.length > pairs.length;
}

function isMenuBesideProse(cells: Element[]): boolean {
  const menu = cells.find((cell) => cell.children.filter((child) => child.tag === 'a').length >= LEAST_MENU_LINKS);
  return menu !== undefined && cells.some((cell) => cell !== menu && isProse(cell));
}

function isProse(cell: Element): boolean {
  return textOf(cell).trim().length >= LEAST_PROSE_LENGTH;
}

/** False as soon as the element is seen to hold more than a cell of data would. */
function countLines(element: Element, count: { lines: number; open: boolean; limit: number }): boolean {
  for (const child of element.children) {
    if (child.tag === undefined) {
      if (count.open || child.text.trim() === '') continue;
      count.open = true;
      if (++count.lines > count.limit) return false;
      continue;
    }
    const tag = KNOWN_TAGS.get(child.tag);
    if (child.tag === 'table' || child.tag === 'pre' || tag?.heading) return false;
    const breaks = child.tag === 'br' || tag?.block;
    if (breaks) count.open = false;
    if (!countLines(child, count)) return false;
    if (breaks) count.open = false;
  }
  return true;
}
