/** A number is shown with three decimals, as a measure. Give a count as text. */
export type Cell = string | number | undefined;

export interface Table {
  title?: string;
  columns: string[];
  rows: Cell[][];
  note?: string;
}

export const TABLE_FORMATS = ['text', 'markdown', 'json'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** Such as `12`, `−0.12`, `<.001`, `0.71 [0.65, 0.78]`, or a dash for none. */
const FIGURE = /^\\?[-−–<>\d.][-−\d.,%[\]\\ ]*$/;

function show(cell: Cell): string {
  return typeof cell === 'number' ? cell.toFixed(3) : (cell ?? '-').replaceAll(/\p{Cc}+/gu, ' ');
}

/** The heads and then the rows, padded to their columns' widths. Columns of figures are set to the right. */
function aligned({ columns, rows }: Table, escape: (text: string) => string): { lines: string[][]; right: boolean[] } {
  const lines = [columns, ...rows].map((row) => columns.map((_, column) => escape(show(row[column]))));
  const right = columns.map((_, column) => lines.slice(1).every((line) => FIGURE.test(line[column])));
  const widths = columns.map((_, column) => Math.max(3, ...lines.map((line) => line[column].length)));
  const pad = (text: string, column: number): string => text[right[column] ? 'padStart' : 'padEnd'](widths[column]);
  return { lines: lines.map((line) => line.map(pad)), right };
}

function asText(table: Table): string {
  const lines = aligned(table, String).lines.map((line) => line.join('  ').trimEnd());
  return [table.title, ...lines, table.note].filter(Boolean).join('\n');
}

function asMarkdown(table: Table): string {
  const { lines, right } = aligned(table, (text) => text.replaceAll(/[\\|<*`[]/g, String.raw`\$&`));
  const rule = lines[0].map(({ length }, column) => (right[column] ? ':' : '-').padStart(length, '-'));
  const body = [lines[0], rule, ...lines.slice(1)].map((line) => `| ${line.join(' | ')} |`).join('\n');
  return [table.title && `### ${table.title}`, body, table.note].filter(Boolean).join('\n\n');
}

export function formatTables(tables: Table[], format: TableFormat): string {
  if (format === 'json') return `${JSON.stringify(tables)}\n`;
  return `${tables.map(format === 'text' ? asText : asMarkdown).join('\n\n')}\n`;
}
