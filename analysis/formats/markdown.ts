import type { Line, Outline } from '../structure/types.ts';
import { depthsOf } from './depths.ts';

/** The main content as GitHub-flavoured Markdown. The page's own text never becomes markup. */
export function toMarkdown({ title, lines }: Outline): string {
  const depths = depthsOf(lines);
  const blocks = title ? [`# ${escapeHeading(title)}`] : [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start];
    while (end < lines.length && continuesBlock(first, lines[end])) end++;
    blocks.push(
      first.kind === 'heading'
        ? `${'#'.repeat(Math.min(6, depths[start] + 2))} ${escapeHeading(first.text)}`
        : writeBlock(lines.slice(start, end)),
    );
  }
  return blocks.join('\n\n');
}

function continuesBlock(first: Line, line: Line): boolean {
  if (first.kind === 'heading' || line.kind === 'heading' || first.block !== line.block) return false;
  return line.block === 'list-item' || (line.block === 'table-row' && line.cells?.length === first.cells?.length);
}

function writeBlock(lines: Line[]): string {
  const [{ block, text, cells }] = lines;
  if (block === 'list-item') return writeList(lines);
  if (block === 'code') return writeCode(text);
  if (block === 'quote') return `> ${escapeLine(text)}`;
  if (block === 'term') return `**${escapeInline(text)}**`;
  return cells ? writeTable(lines) : lines.map((line) => escapeLine(line.text)).join('\n\n');
}

function writeList(items: Line[]): string {
  // An item nests under another only if it is indented to that item's text.
  const open: { depth: number; indent: string }[] = [];
  const written = items.map(({ text, ordinal, listDepth }) => {
    while (open.length > 0 && open.at(-1)!.depth >= listDepth) open.pop();
    const marker = (open.at(-1)?.indent ?? '') + (ordinal === undefined || ordinal < 0 ? '- ' : `${ordinal}. `);
    open.push({ depth: listDepth, indent: ' '.repeat(marker.length) });
    return marker + escapeLine(text);
  });
  return written.join('\n');
}

function writeCode(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${code}\n${fence}`;
}

function writeTable(lines: Line[]): string {
  const rows = lines.map((line) => line.cells!);
  const labels = lines.find((line) => line.labels?.length === rows[0].length)?.labels ?? rows[0].map(() => '');
  const body = labels.every((label, i) => label === rows[0][i]) ? rows.slice(1) : rows;
  const writeRow = (cells: string[]): string => `| ${cells.map(escapeInline).join(' | ')} |`;
  return [labels, labels.map(() => '---'), ...body].map(writeRow).join('\n');
}

export function escapeInline(text: string): string {
  // An underscore inside a word, as in a name from code, is no markup.
  return text
    .replace(/[\\`*[\]<|~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/\n/g, ' ');
}

function escapeLine(text: string): string {
  return escapeInline(text)
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

function escapeHeading(text: string): string {
  return escapeInline(text).replace(/#$/, '\\#');
}
