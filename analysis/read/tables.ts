import { childElements, collapseSpace, textOf } from './elements.ts';
import { withAttribute } from './html/attributes.ts';
import { KNOWN_TAGS } from './html/tags.ts';
import { iconIn } from './icons.ts';
import type { Element, Style, TextNode } from './types.ts';
import { NEVER_TEXT } from './visibility.ts';

/** How many lines a cell of data may hold, in a table with header cells, in one whose first row is bold, and in any other. */
const CELL_LINES = { withHeads: 12, regular: 4, plain: 1 };
const MAX_INNER_TABLE_LENGTH = 30;
const MAX_FLAT_HEAD_LENGTH = 60;
const LEAST_FLAT_CELLS = 6;
const LEAST_MENU_LINKS = 3;
const LEAST_PROSE_LENGTH = 250;
const MARGIN_HEADING = /^\p{L}.{3,100}$/u;
const ROW_NAME = /(?:(?:^|[\s_-])(?:row|tr)|[a-z]Row)(?:\s|$)/;
const HEAD_NAME = /head|(?:^|[\s_-])th(?:\s|$)/i;
const PLACED_CELL = /(?:col|row)-(?:span|start|end)|grid-(?:column|row|area)/;
const CELL_ROLES = new Set<string | undefined>(['cell', 'gridcell', 'columnheader', 'rowheader']);

export function isTable({ tag, attributes: { role } }: Element): boolean {
  return tag === 'table' || role === 'table' || role === 'grid';
}

function isCell({ tag, attributes }: Element): boolean {
  return tag === 'td' || tag === 'th' || CELL_ROLES.has(attributes.role);
}

/** A row's child as a cell. Components often wrap each cell in a box. */
function cellIn(child: Element | TextNode): Element | undefined {
  if (child.tag === undefined) return undefined;
  if (isCell(child)) return child;
  const inner = childElements(child);
  return inner.length === 1 && CELL_ROLES.has(inner[0].attributes.role) && !hasLooseText(child) ? inner[0] : undefined;
}

export function cellsOf(row: Element): Element[] {
  return row.children.map(cellIn).filter((cell) => cell !== undefined);
}

function hasLooseText({ children }: Element): boolean {
  return children.some((child) => child.tag === undefined && child.text.trim() !== '');
}

function giveRole(box: Element, role: string): void {
  box.attributes = withAttribute(box.attributes, 'role', role);
}

/**
 * Marks boxes that are set as a table with ARIA's roles, if they make whole rows of equal length. A page's layout in such
 * boxes seldom does.
 */
export function giveTableRoles(table: Element, isSetAsRow: (box: Element) => boolean): void {
  const isRow = (box: Element): boolean => isSetAsRow(box) || ROW_NAME.test(box.attributes.class ?? '');
  const rows = childElements(table).flatMap((box) => (isRow(box) ? box : childElements(box)));
  const width = rows.length < 2 ? 0 : childElements(rows[0]).length;
  const isWhole = (row: Element): boolean => isRow(row) && !hasLooseText(row) && childElements(row).length === width;
  if (width < 2 || rows[0].tag === 'tr' || !rows.every(isWhole)) return;
  giveRole(table, 'table');
  for (const row of rows) {
    giveRole(row, 'row');
    for (const cell of childElements(row)) {
      const isHead = [cell, row, row.parent!].some(
        (box) => box !== table && HEAD_NAME.test(box.attributes.class ?? ''),
      );
      giveRole(cell, isHead ? 'columnheader' : 'cell');
    }
  }
}

/**
 * The rows of a grid whose cells have no boxes around them. Its opening heads say how wide it is. The rows are only views
 * of the grid, and no part of the tree.
 */
export function rowsOfFlatGrid(grid: Element, styleOf: (cell: Element) => Style): Element[] | undefined {
  if (grid.children.length < LEAST_FLAT_CELLS || hasLooseText(grid)) return undefined;
  const cells = childElements(grid);
  const isHead = (cell: Element, at: number): boolean => {
    if (cell.tag !== 'div' && cell.tag !== 'span') return false;
    const text = collapseSpace(textOf(cell));
    if (text === '') return at === 0;
    return (
      text.length <= MAX_FLAT_HEAD_LENGTH && (HEAD_NAME.test(cell.attributes.class ?? '') || styleOf(cell).look.bold)
    );
  };
  const heads = cells.findIndex((cell, at) => !isHead(cell, at));
  const fits = (width: number): boolean => width > 1 && cells.length % width === 0 && cells.length > 2 * width;
  // If each row starts with a head, the last of the opening heads belongs to the second row.
  const hasRowHeads = fits(heads - 1) && cells.every((cell, at) => at % (heads - 1) > 0 || isHead(cell, at));
  const width = hasRowHeads ? heads - 1 : heads;
  // After a cell that spans others or takes no place, each value would stand under a wrong head.
  const shiftsOthers = (cell: Element): boolean =>
    NEVER_TEXT.has(cell.tag) ||
    PLACED_CELL.test(`${cell.attributes.class} ${cell.attributes.style}`) ||
    styleOf(cell).display === 'none';
  if (!fits(width) || cells.some(shiftsOthers)) return undefined;
  cells.forEach((cell, at) => giveRole(cell, at < width ? 'columnheader' : 'cell'));
  return Array.from({ length: cells.length / width }, (_, row) => ({
    ...grid,
    parent: grid,
    children: cells.slice(row * width, (row + 1) * width),
  }));
}

export function isHeadCell({ tag, attributes, parent }: Element): boolean {
  return (
    tag === 'th' || attributes.role === 'columnheader' || attributes.scope === 'col' || parent!.parent!.tag === 'thead'
  );
}

/** Code of several lines fits in no cell, so it is read after its row. */
export function isSample(element: Element): boolean {
  return element.tag === 'pre' && textOf(element).trim().includes('\n');
}

/** Follows one table's rows, to tell data from layout. A row of data is read as one line, and any other as prose. */
export class RowJudge {
  #hasHeads = false;
  #hasData = false;
  #rows = 0;
  /** How many cells a row has, if the first was all in bold. */
  #width = 0;
  #lastWidth = 0;
  #hasMarginHeadings: boolean | undefined;

  isData(row: Element, cells: Element[]): boolean {
    const isLoose =
      hasLooseText(row) || row.children.some((child) => child.tag && child.children.length > 0 && !cellIn(child));
    const isData = !isLoose && this.#holdsData(cells);
    this.#hasData ||= isData;
    this.#rows++;
    return isData;
  }

  /** Told after a row of data that is all in bold. */
  noteBoldRow(): void {
    if (this.#rows === 1) this.#width = this.#lastWidth;
  }

  #holdsData(cells: Element[]): boolean {
    this.#hasHeads ||= cells.some(isHeadCell);
    const limit = this.#hasHeads
      ? CELL_LINES.withHeads
      : cells.length === this.#width
        ? CELL_LINES.regular
        : CELL_LINES.plain;
    this.#lastWidth = cells.length;
    let filled = 0;
    let hasSample = false;
    for (const cell of cells) {
      const count: LineCount = {
        lines: 0,
        open: false,
        limit,
        isHead: cells.length > 2 && isHeadCell(cell),
        hasSample,
      };
      if (!countLines(cell, count)) return false;
      hasSample = count.hasSample;
      if (count.lines > 0 || iconIn(cell, this.#hasHeads, '')) filled++;
    }
    if (hasSample) return filled > 1;
    // A row that names a group of rows, such as "Age", heads nothing outside its table.
    if (this.#hasHeads)
      return filled > 1 || (filled === 1 && (this.#hasData || (cells.length > 1 && cells.every(isHeadCell))));
    if (filled < 2 || isMenuBesideProse(cells)) return false;
    return filled > 2 || !(this.#hasMarginHeadings ??= hasMarginHeadings(cells[0].parent!.parent!));
  }

  get hasHeads(): boolean {
    return this.#hasHeads;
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

interface LineCount {
  lines: number;
  open: boolean;
  limit: number;
  isHead: boolean;
  hasSample: boolean;
}

/** False as soon as the element is seen to hold more than a cell of data would. */
function countLines(element: Element, count: LineCount): boolean {
  for (const child of element.children) {
    if (child.tag === undefined) {
      if (count.open || child.text.trim() === '') continue;
      count.open = true;
      if (++count.lines > count.limit) return false;
      continue;
    }
    const tag = KNOWN_TAGS.get(child.tag);
    // Under heads, a tiny table only lines up a value with its sign or its picture.
    if (
      child.tag === 'table' &&
      (count.limit < CELL_LINES.withHeads || textOf(child).trim().length > MAX_INNER_TABLE_LENGTH)
    )
      return false;
    if (tag?.heading && !count.isHead) return false;
    if (child.tag === 'pre' && count.limit === CELL_LINES.plain) return false;
    if (isSample(child)) {
      count.hasSample = true;
      continue;
    }
    const breaks = child.tag === 'br' || tag?.block;
    if (breaks) count.open = false;
    if (!countLines(child, count)) return false;
    if (breaks) count.open = false;
  }
  return true;
}
