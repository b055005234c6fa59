import { depthsOf } from '../../analysis/formats/depths.ts';
import type { Line, Outline } from '../../analysis/structure/types.ts';
import type { Span, SummaryNode } from '../../analysis/summary/types.ts';
import { directionOf } from '../../presentation/direction.ts';
import { markedHtml } from '../../presentation/marked-text.ts';

const CELL_SEPARATOR = ' | ';
const DEEPEST_INDENT = 4;
const TAGS: Partial<Record<Line['block'], string>> = { code: 'pre', quote: 'blockquote' };
const WITHHELD = '<p class="withheld" lang="en">The site asks that this part not be quoted.</p>';

/** The id of a heading, or of a sentence that the summary picked. */
export function idOf(line: number, start?: number): string {
  return start === undefined ? `h${line}` : `s${line}-${start}`;
}

/** A page's main content as HTML, a line at a time, with folding sections, marked words and highlighted sentences. */
export function* readerBody(
  outline: Outline,
  picked: SummaryNode[],
  marksOf: (text: string) => Span[],
): Generator<string> {
  const { lines } = outline;
  const depths = depthsOf(lines);
  let open = 0;
  for (const [index, line] of lines.entries()) {
    for (; open > depths[index]; open--) yield '</details>';
    if (line.noSnippet && line.kind === 'text') {
      if (!lines[index - 1]?.noSnippet) yield WITHHELD;
      continue;
    }
    const html = highlighter(
      line.text,
      marksOf(line.text),
      picked.filter((node) => node.line === index),
    );
    const dir = `dir="${directionOf(line.text)}"`;
    if (line.kind === 'heading') {
      const tag = `h${Math.min(6, 2 + open++)}`;
      yield `<details open><summary><${tag} id="${idOf(index)}" ${dir}>${line.noSnippet ? '…' : html()}</${tag}></summary>`;
      continue;
    }
    const [first, last] = [!sameRun(line, lines[index - 1]), !sameRun(line, lines[index + 1])];
    if (line.cells) {
      const head = first && lines[index + 1]?.labels?.join() === line.cells.join();
      yield `${first ? '<div class="table" tabindex="0"><table>' : ''}${row(line.cells, head, html)}${last ? '</table></div>' : ''}`;
    } else if (line.block === 'list-item') {
      const number = line.ordinal === undefined ? '' : ` value="${Number(line.ordinal)}"`;
      const depth = Math.min(line.listDepth, DEEPEST_INDENT);
      yield `${first ? '<ul>' : ''}<li ${dir} data-depth="${depth}"${number}>${html()}</li>${last ? '</ul>' : ''}`;
    } else {
      const tag = TAGS[line.block] ?? 'p';
      yield `<${tag} ${dir}${line.block === 'paragraph' ? '' : ` class="${line.block}"`}>${html()}</${tag}>`;
    }
  }
  yield '</details>'.repeat(open);
}

/** Whether a line's neighbour is a row of the same table, or an item of the same list. */
function sameRun(line: Line, other: Line | undefined): boolean {
  if (other?.kind !== 'text' || other.noSnippet || other.parent !== line.parent) return false;
  return other.block === line.block && Boolean(other.cells) === Boolean(line.cells);
}

type Highlighter = (from?: number, to?: number) => string;

/** Gives any stretch of a line as HTML. */
function highlighter(text: string, marks: Span[], picked: SummaryNode[]): Highlighter {
  return (from = 0, to = text.length) => {
    let html = '';
    let done = from;
    for (const node of picked) {
      const [start, end] = [Math.max(done, node.start), Math.min(to, node.end)];
      if (start >= end) continue;
      const id = start === node.start ? ` id="${idOf(node.line, start)}"` : '';
      html += `${markedHtml(text, marks, done, start)}<span class="picked"${id}>${markedHtml(text, marks, start, end)}</span>`;
      done = end;
    }
    return html + markedHtml(text, marks, done, to);
  };
}

function row(cells: string[], head: boolean, html: Highlighter): string {
  let from = 0;
  const shown = cells.map((cell) => {
    const tag = head && cell ? 'th' : 'td';
    const content = cell ? html(from, from + cell.length) : '';
    if (cell) from += cell.length + CELL_SEPARATOR.length;
    return `<${tag}>${content}</${tag}>`;
  });
  return `<tr>${shown.join('')}</tr>`;
}
