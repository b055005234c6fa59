import type { Table } from '../../presentation/table.ts';
import type { Tables } from './cells.ts';

/** A float cannot break across pages, so a longer table is set in parts. */
const ROWS_ON_A_PAGE = 30;

/** With more columns than this, long heads take two lines, so that the table shrinks less. */
const WIDE_FROM_COLUMNS = 7;

/** Only TeX knows a table's width. One that is too wide shrinks to the text, and the others keep their size. */
const FITTED = String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`;

const SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '|': '\\textbar{}',
  '<': '$<$',
  '>': '$>$',
  '−': '$-$',
  '–': '--',
  '′': "$'$",
  '²': '$^2$',
  α: '$\\alpha$',
  ε: '$\\varepsilon$',
  η: '$\\eta$',
  κ: '$\\kappa$',
  χ: '$\\chi$',
  d_z: '$d_z$',
};

function escape(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/\bd_z\b|[\\~^|<>−–′²αεηκχ&%$#_{}]/g, (symbol) => SYMBOLS[symbol] ?? `\\${symbol}`)
    .replace(/"([^"]*)"/g, "``$1''");
}

function stacked(head: string): string {
  const [, first, rest] = /^(\S{4,}) (.+)$/.exec(head) ?? [];
  return first ? `\\shortstack[r]{${escape(first)}\\\\{}${escape(rest)}}` : escape(head);
}

function floatOf({ title, columns, rows, note = '' }: Table, label: string): string {
  // A bracket or star that starts a row would be read as an option of the line's end before it.
  const line = (cells: string[]): string => `    ${cells.join(' & ').replace(/^[[*]/, '{$&}')} \\\\`;
  const heads = columns.map((name, column) =>
    column > 0 && columns.length > WIDE_FROM_COLUMNS ? stacked(name) : escape(name),
  );
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape(`${title}. ${note}`.trim())}}`,
    `  \\label{tab:${label}}`,
    '  \\smallskip',
    `  ${FITTED}{\\begin{tabular}{l${'r'.repeat(columns.length - 1)}}`,
    '    \\toprule',
    line(heads),
    '    \\midrule',
    ...rows.map((cells) => line(cells.map(String).map(escape))),
    '    \\bottomrule',
    '  \\end{tabular}}',
    '\\end{table}',
  ].join('\n');
}

export function tableLatex(table: Table, label: string): string {
  return Array.from({ length: Math.ceil(table.rows.length / ROWS_ON_A_PAGE) }, (_, part) => {
    const rows = table.rows.slice(part * ROWS_ON_A_PAGE, (part + 1) * ROWS_ON_A_PAGE);
    if (part === 0) return floatOf({ ...table, rows }, label);
    return floatOf({ title: `${table.title}, continued`, columns: table.columns, rows }, `${label}-${part + 1}`);
  }).join('\n\n');
}

/** Tables to be read into a paper with `\input`. Their labels start with `name`, as one paper may report several studies. */
export function tablesLatex(tables: Tables, name: string, notes: string[] = []): string {
  const opening = ['Needs \\usepackage{booktabs,graphicx}.', ...notes].map((line) => `% ${line}`).join('\n');
  const floats = Object.entries(tables).map(([id, table]) => tableLatex(table, `${name}-${id}`));
  return `${[opening, ...floats].join('\n\n')}\n`;
}
