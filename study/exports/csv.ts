import { inChunks } from '../../files/whole-files.ts';
import type { Value } from './columns.ts';

/** Excel takes a file for UTF-8 only with this mark. */
const BYTE_ORDER_MARK = '\uFEFF';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?';

/** Text that a spreadsheet would not keep as it is, even in quotes. */
const CHANGED_BY_SPREADSHEETS = new RegExp(
  [
    // Formulas, and our own guard, so that taking one apostrophe off always gives the text back.
    String.raw`^['\t\r\n\0]|^\s*[=+\-@＝＋－＠]`,
    // Numbers, dates and times, but for whole numbers that come back the same.
    String.raw`^(?!(?:0|[1-9]\d{0,10})$)\s*[$€£(.]?\d[\d\s.,:/-]*(?:e[+-]?\d+|[%)]|[ap]m)?\s*$`,
    String.raw`^(?:\d+[ /-]?${MONTH}(?:[ /-]?\d+)?|${MONTH}[ /-]?\d[\d, /-]*)$`,
  ].join('|'),
  'i',
);

function cell(value: Value, isText: boolean): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return String(value);
  // R stops reading a line at a NUL.
  const text = (isText && CHANGED_BY_SPREADSHEETS.test(value) ? `'${value}` : value).replaceAll('\0', '\uFFFD');
  // Where the list separator is a semicolon, Excel would start a new cell at an unquoted one.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A CSV file, streamed. Columns are given as their name and type. */
export function csvOf(
  columns: readonly (readonly [name: string, type: string, ...unknown[]])[],
  rows: Iterable<Value[]>,
  { mark = true } = {},
): Iterable<string> {
  const isText = columns.map(([, type]) => type === 'text');
  function* lines(): Generator<string> {
    yield `${mark ? BYTE_ORDER_MARK : ''}${columns.map(([name]) => name).join()}\r\n`;
    for (const row of rows) yield `${row.map((value, column) => cell(value, isText[column])).join()}\r\n`;
  }
  return inChunks(lines());
}

export function jsonLinesOf(records: Iterable<object>): Iterable<string> {
  function* lines(): Generator<string> {
    for (const record of records) yield `${JSON.stringify(record)}\n`;
  }
  return inChunks(lines());
}
