import { stripVTControlCharacters } from 'node:util';
import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../files/input-error.ts';
import { plainName } from '../../files/json-lines.ts';
import { faultAt } from '../../files/text.ts';

/** What people call the column of topic ids, in the form that `plainName` gives. */
export const TOPIC_NAMES = ['topic', 'topicid', 'qid', 'queryid', 'topicnumber', 'topicno'];

export function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** Early TREC topics are numbered `051` and their qrels `51`, and a spreadsheet may write `51.0`, `5.1E+01` or `1,051`. */
export function topicId(text: string): string {
  const plain = text.normalize('NFKC');
  if (/^[1-9](\.\d+)?e\+0\d$/i.test(plain)) return String(Number(plain));
  return /^0*(\d+?)(?:[.,]0)?$/.exec(plain.replace(/(?<=^\d{1,3})[, ](?=\d{3}$)/, ''))?.[1] ?? text;
}

/** A formula's failure starts with `#` as a comment does, but stands where data should. */
export function refuseSpreadsheetError(path: string, line: number, cell: string): void {
  const error = /^"?(#(?:N\/A|(?:DIV\/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?))/.exec(cell)?.[1];
  if (error) throw faultAt(path, line, `a cell holds the spreadsheet error ${error}.`);
}

/** A number as a program or a spreadsheet writes it. `1,234` could be either of two numbers, and is refused. */
export function parseNumber(path: string, line: number, what: string, text: string): number {
  const signed = text.normalize('NFKC').replace('−', '-');
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(signed)) {
    throw faultAt(path, line, `the comma in the ${what} "${text}" is ambiguous. Use a decimal point and no commas.`);
  }
  const plain = signed.replace(/(?<=\d)(?:[,.](?=\d{3}[,.]\d)| (?=\d{3}))/g, '').replace(',', '.');
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain)) return Number(plain);
  throw faultAt(path, line, `the ${what} "${text}" is not a number.`);
}

/** How far down a header is looked for, past titles and notes. */
const HEADER_LINES = 30;
const SPACES = ' ';
const SEPARATORS = ['\t', ';', ',', '|', SPACES];

export interface TableShape<Needed extends string, Optional extends string> {
  /** Each column's accepted names, best first, in the form that `plainName` gives. */
  required: Record<Needed, readonly string[]>;
  optional: Record<Optional, readonly string[]>;
  /** The columns of a file without a header, given its number of columns. `null` is a column to skip. */
  positions(width: number): readonly (NoInfer<Needed | Optional> | null)[] | undefined;
  /** What a line should hold, for messages. */
  expected: string;
}

export type TableRow<Needed extends string, Optional extends string> = { line: number } & Record<Needed, string> &
  Partial<Record<Optional, string>>;

interface Layout {
  separator: string;
  /** The index of the first line of data. */
  start: number;
  columns: readonly (string | null)[];
  /** Lines are CSV records. Files without a header are mostly not: a quote in them is a quote. */
  quoted: boolean;
}

/** In plain TSV, quotes mark a phrase. A spreadsheet's quotes show by what they guard: a line break, quote or comma. */
const SPREADSHEET_QUOTES = /^"|\t"(?:[^"\n]*\n|[^\n]*""|[^"\n]*,[^"\n]*"$)/m;

const isBlank = (text: string): boolean => /^[\s,;|"]*$/.test(text);

/** An empty row, a comment, or what Excel and Markdown put around a table. */
export const holdsNoData = (text: string): boolean => isBlank(text) || /^[\s"]*(#|```|sep=)/i.test(text);

function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== '') + 1);
}

function splitLine(text: string, separator: string): string[] {
  const cells = separator === SPACES ? text.trim().split(/\s+/) : text.split(separator);
  return withoutEmptyEnd(cells.map((cell) => cell.trim()));
}

function findHeader(lines: string[], { required, optional }: TableShape<string, string>): Layout | undefined {
  for (const [index, text] of lines.slice(0, HEADER_LINES).entries()) {
    for (const separator of SEPARATORS) {
      const names = splitLine(text, separator).map(plainName);
      const columns: (string | null)[] = names.map(() => null);
      for (const [column, accepted] of Object.entries({ ...required, ...optional })) {
        const place = accepted.map((name) => names.indexOf(name)).find((at) => at >= 0 && !columns[at]);
        if (place !== undefined) columns[place] = column;
      }
      // A title such as "Topic and query list" has the words of a header, but others too.
      if (separator === SPACES && columns.filter(Boolean).length * 2 <= columns.length) continue;
      if (!Object.keys(required).every((column) => columns.includes(column))) continue;
      return { separator, start: index + 1, columns, quoted: separator !== SPACES };
    }
  }
  return undefined;
}

function layoutFrom(start: number, lines: string[], shape: TableShape<string, string>): Layout | undefined {
  // The first cell is an id, so what ends it is the separator. Later ones may be part of a text.
  const ending = /^\s*[^\s,;|]* *([\t,;|]?)/.exec(lines[start])![1] || SPACES;
  for (const separator of ending === '\t' ? [ending, SPACES] : [ending]) {
    const line = separator === '\t' ? lines[start] : lines[start].replace(/"[^"]*"/g, 'quoted');
    const columns = shape.positions(splitLine(line, separator).length);
    const quoted = separator === '\t' ? SPREADSHEET_QUOTES.test(lines.join('\n')) : separator !== SPACES;
    if (columns) return { separator, start, columns, quoted };
  }
  return undefined;
}

function layoutByPosition(path: string, lines: string[], shape: TableShape<string, string>): Layout {
  const start = lines.findIndex((text) => !holdsNoData(text));
  if (start < 0) throw new InputError(`${path} is empty. Each line should hold ${shape.expected}.`);
  refuseSpreadsheetError(path, 1, lines[0]);
  // Without a header, a title is known by the empty line under it, and by starting with words where ids have digits.
  const gap = lines.findIndex((text, index) => index > start && isBlank(text));
  const below = lines.findIndex((text, index) => index > gap && !holdsNoData(text));
  const hasId = (text: string): boolean => /^\s*[^\s,;|]*\d/.test(text);
  const titled =
    gap > 0 &&
    gap < HEADER_LINES &&
    below > 0 &&
    hasId(lines[below]) &&
    !lines.slice(start, gap).some((text) => hasId(text) || /\S\t+\S/.test(text));
  const layout = layoutFrom(titled ? below : start, lines, shape);
  if (layout) return layout;
  throw faultAt(
    path,
    (titled ? below : start) + 1,
    `expected ${shape.expected}, or a header that names these columns.`,
  );
}

/** Whether a quoted cell runs over lines that are all rows themselves, as when two stray quotes pair up. */
function swallowsRows(cell: string, separator: string): boolean {
  const later = cell
    .split('\n')
    .slice(1)
    .filter((text) => !holdsNoData(text));
  // Prose has commas too, so there a row is known by an id with a digit.
  const start = separator === '\t' ? /^[^\t]+\t/ : new RegExp(`^[\\w.-]*\\d[\\w.-]*[${separator}]`);
  return later.length > 0 && later.every((text) => start.test(text));
}

function splitRows(path: string, lines: string[], layout: Layout): { line: number; cells: string[] }[] {
  const { separator, start, quoted, columns } = layout;
  const body = lines.slice(start);
  if (!quoted) {
    return body.map((text, index) => {
      // TREC's files may mix tabs and spaces.
      const cells = splitLine(text, separator);
      return { line: start + index + 1, cells: cells.length < columns.length ? splitLine(text, SPACES) : cells };
    });
  }
  const rows: { line: number; cells: string[] }[] = [];
  let line = start + 1;
  try {
    parse(body.join('\n'), {
      delimiter: separator,
      relax_column_count: true,
      relax_quotes: true,
      // Spaces may stand before an opening quote. Trimming would also eat the tabs between empty cells.
      ltrim: separator !== '\t',
      on_record(cells: string[], context) {
        rows.push({ line, cells: withoutEmptyEnd(cells.map((cell) => cell.trim())) });
        line = start + context.lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw faultAt(path, line, 'a quotation mark opens a cell and is never closed. Write "" for one inside a cell.');
  }
  const stray = rows.find(({ cells }) => cells.some((cell) => swallowsRows(cell, separator)));
  if (!stray) return rows;
  if (separator === '\t') return splitRows(path, lines, { ...layout, quoted: false });
  throw faultAt(
    path,
    stray.line,
    'a quotation mark opens a cell that takes in the next rows. Write "" for one inside a cell.',
  );
}

/** The rows of a table as people save one: with any usual separator, with or without a header and a title above it. */
export function readTable<Needed extends string, Optional extends string>(
  path: string,
  text: string,
  shape: TableShape<Needed, Optional>,
): TableRow<Needed, Optional>[] {
  const lines = text.split('\n');
  const header = findHeader(lines, shape);
  const layout = header ?? layoutByPosition(path, lines, shape);
  const headerName = header && plainName(lines[header.start - 1]);
  const required = Object.keys(shape.required);
  const rows: TableRow<Needed, Optional>[] = [];
  for (const { line, cells } of splitRows(path, lines, layout)) {
    for (const cell of cells) refuseSpreadsheetError(path, line, cell);
    // Under a header any column may come first, and a text may start with `#`.
    if (holdsNoData(cells.join(' ')) && (!header || cells.length < 2 || !header.quoted)) continue;
    // Files that were joined repeat their header.
    if (headerName && plainName(cells.join('')) === headerName) continue;
    const { columns } = layout;
    // With a column missing, the others would be taken for what they are not.
    if (!header && String(shape.positions(cells.length)) !== String(columns)) {
      throw faultAt(path, line, `expected ${shape.expected}, but found ${cells.length} column(s).`);
    }
    if (header && cells.length > columns.length) {
      throw faultAt(path, line, 'it has more cells than the header. Put text that holds the separator in quotes.');
    }
    const row: Record<string, string | number> = { line };
    for (const [index, column] of columns.entries()) if (column && cells[index]) row[column] = cells[index];
    const missing = required.find((column) => !(column in row));
    if (missing) throw faultAt(path, line, `the ${missing} is missing. Each line should hold ${shape.expected}.`);
    rows.push(row as TableRow<Needed, Optional>);
  }
  if (rows.length === 0) throw new InputError(`${path} has a header and no rows.`);
  return rows;
}
