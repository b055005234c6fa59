import { collapseSpace, findInside, textOf } from './elements.ts';
import { KNOWN_TAGS } from './html/tags.ts';
import type { Element } from './types.ts';

/** How many lines a cell of data may hold, in a table with header cells and in one without. */
const CELL_LINES = { withHeads: 12, plain: 1 };
const LEAST_MENU_LINKS = 3;
const LEAST_PROSE_LENGTH = 250;
const MARGIN_HEADING = /^\p{L}.{3,100}$/u;
const CELL_ROLES = new Set<string | undefined>(['cell', 'gridcell', 'columnheader', 'rowheader']);

export function isTable({ tag, attributes: { role } }: Element): boolean {
  return tag === 'table' || role === 'table' || role === 'grid';
}

function isCell({ tag, attributes }: Element): boolean {
  return tag === 'td' || tag === 'th' || CELL_ROLES.has(attributes.role);
}

export function cellsOf(row: Element): Element[] {
  return row.children.filter((child): child is Element => child.tag !== undefined && isCell(child));
}

export function isHeadCell({ tag, attributes, parent }: Element): boolean {
  return tag === 'th' || attributes.role === 'columnheader' || parent!.parent!.tag === 'thead';
}

/** Follows one table's rows, to tell data from layout. A row of data is read as one line, and any other as prose. */
export class RowJudge {
  #hasHeads = false;
  #hasData = false;
  #hasMarginHeadings: boolean | undefined;

  isData(row: Element, cells: Element[]): boolean {
    const isLoose = row.children.some((child) =>
      child.tag === undefined ? child.text.trim() !== '' : !isCell(child) && child.children.length > 0,
    );
    const isData = !isLoose && this.#holdsData(cells);
    this.#hasData ||= isData;
    return isData;
  }

  #holdsData(cells: Element[]): boolean {
    this.#hasHeads ||= cells.some(isHeadCell);
    const limit = this.#hasHeads ? CELL_LINES.withHeads : CELL_LINES.plain;
    let filled = 0;
    for (const cell of cells) {
      const count = { lines: 0, open: false, limit };
      if (!countLines(cell, count)) return false;
      if (count.lines > 0 || iconIn(cell, this.#hasHeads)) filled++;
    }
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

const MAX_ICON_LABEL_LENGTH = 60;
const YES_OR_NO =
  /^(?:yes|no|true|false|(?:not |un)?(?:included|supported|available)|check(?:ed| ?mark)?|tick|cross|[✓✔✅✗✘❌]\ufe0f?)$/i;
const TICK = /(?:^|[\s_/#-])(?:check(?:mark)?|tick|yes)(?:[\s_.-]|$)/i;
const CROSS = /(?:^|[\s_/#-])(?:times|xmark|cross|close)(?:[\s_.-]|$)|(?:icon|bi|lucide|feather)-(?:x|no)\b/i;

/** What a cell without text says with an icon. A layout table is full of pictures, so there only a yes or a no counts. */
export function iconIn(cell: Element, takesAnyLabel: boolean): string | undefined {
  const labelOf = (icon: Element): string | undefined => {
    const { alt, title, 'aria-label': spoken, class: classes = '' } = icon.attributes;
    const forScreenReaders = /sr-only|visually-?hidden|screen-reader/.test(classes) ? textOf(icon) : '';
    const label = collapseSpace(spoken || alt || forScreenReaders || title || '');
    const isTaken = takesAnyLabel
      ? label.length <= MAX_ICON_LABEL_LENGTH && !/\.\w{3,4}$/.test(label)
      : YES_OR_NO.test(label);
    return isTaken ? label || undefined : undefined;
  };
  const signOf = ({ attributes: { class: classes = '', src = '', type } }: Element): string | undefined => {
    const names = type === 'checkbox' ? '' : `${classes} ${src.slice(-40)}`;
    return TICK.test(names) ? '✓' : CROSS.test(names) ? '✗' : undefined;
  };
  const labelled = findInside(cell, (inner) => labelOf(inner) !== undefined) ?? cell;
  return labelOf(labelled) ?? signOf(findInside(cell, (inner) => signOf(inner) !== undefined) ?? cell);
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
