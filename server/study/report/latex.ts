import { type Table, tablesOf } from './tables.ts';
import type { Report } from './types.ts';

/** Tables with more columns are scaled to the width of the text. */
const WIDE_FROM_COLUMNS = 9;
const WIDE_FROM_CHARACTERS = 80;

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

export function tableLatex({ id, title, head, rows, notes }: Table): string {
  const line = (cells: string[]): string => `    ${cells.map(escape).join(' & ')} \\\\`;
  const wide = head.length >= WIDE_FROM_COLUMNS || rows.some((row) => row.join('  ').length >= WIDE_FROM_CHARACTERS);
  return [
    '\\begin{table}',
    '  \\centering',
    `  \\caption{${escape([`${title}.`, ...notes].join(' '))}}`,
    `  \\label{tab:${id}}`,
    `  ${wide ? '\\resizebox{\\linewidth}{!}{' : ''}\\begin{tabular}{l${'r'.repeat(head.length - 1)}}`,
    '    \\toprule',
    line(head),
    '    \\midrule',
    ...rows.map(line),
    '    \\bottomrule',
    `  \\end{tabular}${wide ? '}' : ''}`,
    '\\end{table}',
  ].join('\n');
}

/** Every table, to be read into a paper with `\input`. */
export function reportLatex(report: Report): string {
  const opening = ['Needs \\usepackage{booktabs,graphicx}.', ...report.notes].map((line) => `% ${line}`).join('\n');
  return `${[opening, ...tablesOf(report).map(tableLatex)].join('\n\n')}\n`;
}
