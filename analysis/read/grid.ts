import { appendBlock } from './blocks.ts';
import { MAX_COLUMNS, MAX_NAME_LENGTH, MAX_REPEATED_LENGTH } from './limits.ts';
import { isHeadCell } from './tables.ts';
import type { BlockText, Element, Unit } from './types.ts';

/** Older pages set lists as tables, with a bullet or a number in the first cell. */
const BULLET = /^(?:\W|\(?\w{1,2}[.)])$/;
const MAX_HEAD_ROWS = 4;
const EMPTY: BlockText = { text: '' };

export interface Cell extends BlockText {
  element: Element;
}

interface Row {
  unit: Unit;
  /** By column. A cell that spans columns or rows is in each. */
  cells: (Cell | undefined)[];
  own: Cell[];
  isHead: boolean;
}

/** Puts one table's cells in their columns and, when all are known, writes each row's text and labels. */
export class Grid {
  /** The heads of a table just above that had nothing else. */
  headsAbove: string[] | undefined;
  readonly #rows: Row[] = [];
  /** For each column, the cell from above that covers it and for how many more rows. */
  #covering: ({ cell: Cell; rows: number } | undefined)[] = [];
  #group: Element | undefined;
  /** The columns in which some text starts. The others only make room. */
  readonly #used = new Set<number>();
  readonly #allowance: { cells: number };

  /** `allowance` is how many more cells the page may be given that its markup does not have. */
  constructor(allowance: { cells: number }) {
    this.#allowance = allowance;
  }

  /** A row that is not read as data has no unit, but its cells still push aside those below. */
  add(row: Element, own: Cell[], unit?: Unit): void {
    if (row.parent !== this.#group && row.tag === 'tr') [this.#group, this.#covering] = [row.parent, []];
    const hasRoom = this.#allowance.cells > 0;
    const cells = hasRoom ? this.#covering.map((above) => (above && above.rows-- > 0 ? above.cell : undefined)) : [];
    let column = 0;
    for (const cell of own) {
      while (cells[column]) column++;
      if (cell.text) this.#used.add(column);
      const { colspan, rowspan } = cell.element.attributes;
      const end = Math.min(MAX_COLUMNS, column + ((hasRoom && colspan && Number.parseInt(colspan)) || 1));
      const rows = rowspan === '0' ? Infinity : Number.parseInt(rowspan ?? '') - 1;
      do {
        if (rows > 0 && column < MAX_COLUMNS) this.#covering[column] = { cell, rows };
        cells[column++] = cell;
      } while (column < end);
    }
    this.#allowance.cells -= cells.length - own.length;
    if (unit) this.#rows.push({ unit, cells, own, isHead: this.#isHead(row, own) });
  }

  #isHead(row: Element, cells: Cell[]): boolean {
    if (row.parent!.tag === 'tfoot' || !cells.every(({ element, text }) => isHeadCell(element) || !text)) return false;
    if (cells.filter(({ text }) => text).length > 1) return true;
    // One head alone in the body of a table names a group of rows.
    return row.parent!.tag === 'thead' || (this.#rows.at(-1)?.isHead !== false && !cells[0].text);
  }

  get loneHeads(): Unit | undefined {
    return this.#rows.length === 1 && this.#rows[0].isHead ? this.#rows[0].unit : undefined;
  }

  /** Gives the units that are no longer needed, since several rows of heads become one. */
  finish(): Unit[] {
    const rows = this.#rows;
    if (rows.length === 0) return [];
    let labels = rows[0].cells.length === this.headsAbove?.length ? this.headsAbove : undefined;
    const columns = labels?.map((_, column) => column) ?? [...this.#used].sort((a, b) => a - b);
    if (!labels) settleHeads(rows, columns.length);
    const spare: Unit[] = [];
    for (let i = 0; i < rows.length; i++) {
      const { unit, cells, own, isHead } = rows[i];
      const filled = own.filter(({ text }) => text);
      unit.leadLength = 0;
      this.#allowance.cells -= Math.max(0, columns.length - cells.length);
      const shown = this.#allowance.cells > 0 ? columns : cells.map((_, column) => column);
      if (isHead) {
        const heads = [rows[i]];
        while (rows[i + 1]?.isHead && heads.length < MAX_HEAD_ROWS) heads.push(rows[++i]);
        spare.push(...heads.slice(1).map((head) => head.unit));
        writeRow(
          unit,
          shown.map((column) => headOf(heads, column)),
        );
        labels = unit.cells!.map((text) => text.slice(0, MAX_NAME_LENGTH));
      } else if (!labels && filled.length === 2 && BULLET.test(filled[0].text)) {
        unit.block = 'list-item';
        for (const cell of filled) appendBlock(unit, unit.text && ' ', cell);
      } else {
        const repeats = labels !== undefined && cells.some((cell) => cell?.text && cell !== filled[0]);
        writeRow(
          unit,
          shown.map((column, at) => valueOf(rows[i], column, shown[at - 1], repeats)),
        );
        unit.labels = labels?.slice(0, shown.length);
      }
    }
    return spare;
  }
}

function settleHeads(rows: Row[], columns: number): void {
  const [first, second, third] = rows;
  if (!rows.some(({ isHead }) => isHead)) {
    const isTwoDeep = third && hasSpans(first) && first.unit.boldShare + second.unit.boldShare === 2;
    if (isTwoDeep && third.unit.boldShare < 1) first.isHead = second.isHead = true;
    else first.isHead = startsWithHeads(rows, columns);
    return;
  }
  // Heads with nothing under them are a total.
  if (second && !rows.at(-2)!.isHead) rows.at(-1)!.isHead = false;
  // Under a full row of plain heads, more head cells are only values in bold.
  if (!first.isHead || hasSpans(first) || first.own.slice(1).some(({ text }) => !text)) return;
  for (let i = 1; rows[i]?.isHead && rows[i].own[0].element.parent!.parent!.tag !== 'thead'; i++)
    rows[i].isHead = false;
}

function hasSpans({ own }: Row): boolean {
  return own.some(({ element: { attributes } }) => Number(attributes.colspan) > 1 || Number(attributes.rowspan) > 1);
}

/** Many tables mark their heads only by a bold first row, or by words above numbers. */
function startsWithHeads([first, second, third]: Row[], columns: number): boolean {
  if (!second || first.own.filter(({ text }) => text).length < Math.max(2, columns - 1)) return false;
  if (first.unit.boldShare === 1) return second.unit.boldShare < 1;
  const hasNumber = ({ own }: Row): boolean => own.slice(1).some(({ text }) => /^\W?\d/.test(text));
  const isWords = first.own.every(({ text }) => text.length < 40 && !/\d/.test(text));
  return columns > 2 && isWords && third !== undefined && hasNumber(second) && hasNumber(third);
}

/** The heads above a column, from the top down, as in "2024 Spring". */
function headOf(heads: Row[], column: number): BlockText {
  const head: BlockText = { text: '' };
  for (const cell of new Set(heads.map(({ cells }) => cells[column]))) {
    const isRepeated = heads.some(({ cells }) => cells[column - 1] === cell);
    if (cell?.text && !(isRepeated && cell.text.length > MAX_REPEATED_LENGTH))
      appendBlock(head, head.text && ' ', cell);
  }
  return head;
}

/** A value that spans columns stands under each of their heads, and one that spans rows stands in each row. */
function valueOf({ cells, own }: Row, column: number, columnBefore: number | undefined, repeats: boolean): BlockText {
  const cell = cells[column];
  if (!cell?.text) return EMPTY;
  const isFromLeft = columnBefore !== undefined && cells[columnBefore] === cell;
  if (!isFromLeft && cell.element.parent === own[0].element.parent) return cell;
  if (cell.text.length > MAX_REPEATED_LENGTH || (isFromLeft && !repeats)) return EMPTY;
  return { ...cell, edits: [{ start: 0, end: cell.text.length }] };
}

/** An empty cell keeps its bar, so that the next value stays in its column. */
function writeRow(unit: Unit, cells: BlockText[]): void {
  const last = cells.findLastIndex(({ text }) => text !== '');
  for (let i = 0; i <= last; i++)
    appendBlock(unit, i === 0 ? '' : `${unit.text && ' '}|${cells[i].text && ' '}`, cells[i]);
  unit.cells = cells.map(({ text }) => text);
}
