import { cellSpans, continuesTable, sliceBlock, STRUCK } from '../read/blocks.ts';
import type { BlockText } from '../read/types.ts';
import type { Line, Outline } from '../structure/types.ts';
import { pageByline, postByline } from './bylines.ts';
import { depthsOf } from './depths.ts';

/** The main content as GitHub-flavoured Markdown, with its links. The page's own text never becomes markup. */
export function toMarkdown({ title, meta, lines, posts }: Outline): string {
  const depths = depthsOf(lines);
  const byline = title && pageByline(meta);
  const blocks = [title && `# ${writeHeading({ text: title })}`, byline && `*${escapeInline(byline)}*`].filter(Boolean);
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const first = lines[start];
    const post = first.post === lines[start - 1]?.post ? undefined : posts?.[first.post ?? -1];
    if (post) blocks.push(`**${escapeInline(postByline(post))}**`);
    while (end < lines.length && continuesBlock(lines[end - 1], lines[end])) end++;
    blocks.push(
      first.kind === 'heading'
        ? `${'#'.repeat(Math.min(6, depths[start] + 2))} ${writeHeading(first)}`
        : writeBlock(lines.slice(start, end)),
    );
  }
  return blocks.join('\n\n');
}

function continuesBlock(before: Line, line: Line): boolean {
  if (before.kind === 'heading' || line.kind === 'heading' || before.post !== line.post) return false;
  return (line.block === 'list-item' && before.block === 'list-item') || continuesTable(before, line);
}

function writeBlock(lines: Line[]): string {
  const [first] = lines;
  if (first.block === 'list-item') return writeList(lines);
  if (first.block === 'code') return writeCode(first.text);
  if (first.block === 'quote') return `> ${writeLine(first)}`;
  if (first.block === 'term') return `**${writeInline(first)}**`;
  return first.cells ? writeTable(lines) : writeLine(first);
}

function writeList(items: Line[]): string {
  // An item nests under another only if it is indented to that item's text.
  const open: { depth: number; indent: string }[] = [];
  const written = items.map((item) => {
    const { ordinal, listDepth } = item;
    while (open.length > 0 && open.at(-1)!.depth >= listDepth) open.pop();
    const marker = (open.at(-1)?.indent ?? '') + (ordinal === undefined || ordinal < 0 ? '- ' : `${ordinal}. `);
    open.push({ depth: listDepth, indent: ' '.repeat(marker.length) });
    return marker + writeLine(item);
  });
  return written.join('\n');
}

function writeCode(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${code}\n${fence}`;
}

function writeTable(lines: Line[]): string {
  const rows = lines.map((line) => cellSpans(line).map(({ start, end }) => writeInline(sliceBlock(line, start, end))));
  const startsWithHeads = !lines[0].labels && lines[1]?.labels !== undefined;
  const heads = startsWithHeads ? rows.shift()! : rows[0].map((_, i) => escapeInline(lines[0].labels?.[i] ?? ''));
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function writeInline({ text, links = [], edits = [] }: BlockText): string {
  let written = '';
  let done = 0;
  for (const { start, end, href } of links) {
    // After "!" a link would be a picture.
    written += escapeInline(text.slice(done, start)).replace(/!$/, '\\!');
    written += `[${escapeInline(text.slice(start, end))}](${escapeAddress(href)})`;
    done = end;
  }
  written += escapeInline(text.slice(done));
  // Only our own marks are markup, and not the tildes that a page writes.
  const isStruck = edits.some(({ start, end }) => text.slice(start, end).includes(STRUCK));
  return isStruck ? written.replaceAll(escapeInline(STRUCK), STRUCK) : written;
}

function escapeAddress(href: string): string {
  return href.replace(/[\s<>\\|`\p{Cc}]/gu, encodeURIComponent).replace(/[()]|&(?=#?\w{1,32};)/g, '\\$&');
}

/** Text that stays text within a line of Markdown. */
export function escapeInline(text: string): string {
  // An underscore inside a word, as in a name from code, is no markup.
  return text
    .replace(/[\\`*[\]<|~]|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/\n/g, ' ');
}

function writeLine(line: BlockText): string {
  return writeInline(line)
    .replace(/^[#>+=-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

/** A heading's link to a place in a page is nearly always to itself. */
function writeHeading({ text, links }: BlockText): string {
  return writeInline({ text, links: links?.filter(({ href }) => !href.includes('#')) }).replace(/#$/, '\\#');
}
