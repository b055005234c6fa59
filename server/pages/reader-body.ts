import ejs from 'ejs';
import { postByline } from '../../analysis/formats/bylines.ts';
import { depthsOf } from '../../analysis/formats/depths.ts';
import { cellSpans, continuesTable } from '../../analysis/read/blocks.ts';
import type { Link } from '../../analysis/read/types.ts';
import type { Line, Outline } from '../../analysis/structure/types.ts';
import type { Span, SummaryNode } from '../../analysis/summary/types.ts';
import { directionOf, markedHtml, writeSpans } from '../../presentation/text.ts';

const MAX_INDENT = 4;
const TAGS: Partial<Record<Line['block'], string>> = { code: 'pre', quote: 'blockquote' };
const WITHHELD = '<p class="withheld" lang="en">The site asks that this part not be quoted.</p>';

/** The id of a heading, or of a sentence that the summary picked. */
export function idOf(line: number, start?: number): string {
  return start === undefined ? `h${line}` : `s${line}-${start}`;
}

/**
 * A page's main content as HTML, a line at a time, with folding sections, marked words and highlighted sentences.
 * `address` is where the page itself is.
 */
export function* readerBody(
  outline: Outline,
  picked: SummaryNode[],
  marksOf: (text: string) => Span[],
  address: string,
): Generator<string> {
  const { lines, posts } = outline;
  const depths = depthsOf(lines);
  let open = 0;
  for (const [index, line] of lines.entries()) {
    for (; open > depths[index]; open--) yield '</details>';
    if (line.noSnippet && line.kind === 'text') {
      if (!lines[index - 1]?.noSnippet) yield WITHHELD;
      continue;
    }
    const post = line.post === lines[index - 1]?.post ? undefined : posts?.[line.post ?? -1];
    if (post) yield `<p class="byline" lang="en" dir="ltr">${ejs.escapeXML(postByline(post))}</p>`;
    const own = picked.filter((node) => node.line === index);
    const highlighted = highlighter(line.text, marksOf(line.text), own);
    // A heading folds its section when it is clicked, so it cannot be a link as well.
    const html = line.kind === 'heading' ? highlighted : linker(line, address, highlighted);
    const dir = `dir="${directionOf(line.text)}"`;
    if (line.kind === 'heading') {
      const tag = `h${Math.min(6, 2 + open++)}`;
      yield `<details open><summary><${tag} id="${idOf(index)}" ${dir}>${line.noSnippet ? '…' : html()}</${tag}></summary>`;
      continue;
    }
    const [first, last] = [!sameRun(lines[index - 1], line), !sameRun(line, lines[index + 1])];
    if (line.cells) {
      const isHead = first && !last && !line.labels && lines[index + 1].labels !== undefined;
      if (first) yield `<div class="table" tabindex="0"><table>${labelRow(line)}`;
      yield `${row(line, isHead, html)}${last ? '</table></div>' : ''}`;
    } else if (line.block === 'list-item') {
      const number = line.ordinal === undefined ? '' : ` value="${Number(line.ordinal)}"`;
      const depth = Math.min(line.listDepth, MAX_INDENT);
      yield `${first ? '<ul>' : ''}<li ${dir} data-depth="${depth}"${number}>${html()}</li>${last ? '</ul>' : ''}`;
    } else {
      const tag = TAGS[line.block] ?? 'p';
      yield `<${tag} ${dir}${line.block === 'paragraph' ? '' : ` class="${line.block}"`}>${html()}</${tag}>`;
    }
  }
  yield '</details>'.repeat(open);
}

/** Whether two neighbours are rows of one table, or items of one list. */
function sameRun(before: Line | undefined, line: Line | undefined): boolean {
  if (before?.kind !== 'text' || line?.kind !== 'text' || before.noSnippet || line.noSnippet) return false;
  if (before.parent !== line.parent || before.post !== line.post) return false;
  return before.cells || line.cells ? continuesTable(before, line) : before.block === line.block;
}

type Highlighter = (from?: number, to?: number) => string;

/** Gives any stretch of a line as HTML. */
function highlighter(text: string, marks: Span[], picked: SummaryNode[]): Highlighter {
  const marked = (start: number, end: number): string => markedHtml(text, marks, start, end);
  return (from = 0, to = text.length) =>
    writeSpans(picked, { start: from, end: to }, marked, (start, end, node) => {
      const id = start === node.start ? ` id="${idOf(node.line, start)}"` : '';
      return `<span class="picked"${id}>${marked(start, end)}</span>`;
    });
}

/** Adds a line's links to any stretch of it. */
function linker({ text, links = [] }: Line, address: string, html: Highlighter): Highlighter {
  return (from = 0, to = text.length) =>
    writeSpans(links, { start: from, end: to }, html, (start, end, link) => {
      const href = start === link.start && end === link.end && targetOf(link, address);
      return href
        ? `<a href="${ejs.escapeXML(href)}" rel="noreferrer nofollow">${html(start, end)}</a>`
        : html(start, end);
    });
}

/** A file in a collection has no address of its own, so its links lead to the files beside it. */
function targetOf({ href }: Link, address: string): string | undefined {
  if (URL.canParse(href)) return href;
  if (!address.startsWith('/')) return URL.parse(href, address)?.href;
  const beside = /^[/\\]/.test(href) ? null : URL.parse(href, `http://server${address}`);
  return beside && !beside.pathname.startsWith('//') ? beside.pathname + beside.search + beside.hash : undefined;
}

/** The heads of a table that goes on after something came between its rows. */
function labelRow({ labels }: Line): string {
  const heads = labels?.map((label) => (label ? `<th scope="col">${ejs.escapeXML(label)}</th>` : '<td></td>'));
  return heads ? `<thead><tr>${heads.join('')}</tr></thead>` : '';
}

function row(line: Line, isHead: boolean, html: Highlighter): string {
  const cells = cellSpans(line).map(({ start, end }) =>
    isHead && end > start ? `<th scope="col">${html(start, end)}</th>` : `<td>${html(start, end)}</td>`,
  );
  return isHead ? `<thead><tr>${cells.join('')}</tr></thead>` : `<tr>${cells.join('')}</tr>`;
}
