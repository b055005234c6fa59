import type { Table } from './cells.ts';
import { tablesOf } from './tables.ts';
import type { Report } from './types.ts';

/** A float cannot break across pages, so a longer table is set in parts. */
const ROWS_ON_A_PAGE = 30;

/** Only TeX knows a table's width. One that is too wide shrinks to the text, and the others keep their size. */
const FITTED = String.raw`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}`;

const SYMBOLS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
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
    .replace(/\bd_z\b|[\\~^<>−–′²αεηκχ&%$#_{}]/g, (symbol) => SYMBOLS[symbol] ?? `\\${symbol}`)
    .replace(/"([^"]*)"/g, "``$1''");
}

function floatOf({ id, title, head, rows, notes }: Table): string {
  const line = (cells: string[]): string => `    ${cells.map(escape).join(' & ')} \\\\`;
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape([`${title}.`, ...notes].join(' '))}}`,
    `  \\label{tab:${id}}`,
    `  ${FITTED}{\\begin{tabular}{l${'r'.repeat(head.length - 1)}}`,
    '    \\toprule',
    line(head),
    '    \\midrule',
    ...rows.map(line),
    '    \\bottomrule',
    '  \\end{tabular}}',
    '\\end{table}',
  ].join('\n');
}

/** The label has the study's name in it, as one paper may report several. */
export function tableLatex(table: Table, study: string): string {
  const id = `${study}-${table.id}`;
  return Array.from({ length: Math.ceil(table.rows.length / ROWS_ON_A_PAGE) }, (_, part) => {
    const rows = table.rows.slice(part * ROWS_ON_A_PAGE, (part + 1) * ROWS_ON_A_PAGE);
    const later = part > 0 && { id: `${id}-${part + 1}`, title: `${table.title}, continued`, notes: [] };
    return floatOf({ ...table, id, rows, ...later });
  }).join('\n\n');
}

/** Every table, to be read into a paper with `\input`. */
export function reportLatex(report: Report): string {
  const opening = ['Needs \\usepackage{booktabs,graphicx}.', ...report.notes].map((line) => `% ${line}`).join('\n');
  return `${[opening, ...tablesOf(report).map((table) => tableLatex(table, report.study.name))].join('\n\n')}\n`;
}
