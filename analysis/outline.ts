import type { Page } from './page/types.ts';
import { titleOf } from './structure/headline.ts';
import type { Line, Outline, SectionNode, Structure } from './structure/types.ts';

/** Joins a page and a method's verdict on it into plain data. */
export function toOutline(
  { url, meta, units, truncated }: Page,
  { roles, parents, contentScores }: Structure,
): Outline {
  const outline: Outline = { url, title: '', meta, lines: [], clutter: [], truncated };
  const lineOfUnit = new Int32Array(units.length).fill(-1);
  units.forEach(({ text, block, anchor, cells, labels, ordinal, listDepth, noSnippet }, unit) => {
    const role = roles[unit];
    if (role === 'headline') return void (outline.title = text);
    const line: Line = {
      kind: role === 'heading' ? 'heading' : 'text',
      text,
      block,
      anchor,
      listDepth,
      parent: parents[unit] < 0 ? -1 : lineOfUnit[parents[unit]],
      unit,
      confidence: contentScores?.[unit] ?? Number(role !== 'clutter'),
    };
    if (cells) [line.cells, line.labels] = [cells, labels];
    if (ordinal !== undefined) line.ordinal = ordinal;
    if (noSnippet) line.noSnippet = true;
    if (role === 'clutter') outline.clutter.push(line);
    else lineOfUnit[unit] = outline.lines.push(line) - 1;
  });
  outline.title ||= titleOf(meta);
  return outline;
}

/** The main content as a tree. */
export function sectionsOf({ lines }: Outline): SectionNode[] {
  const top: SectionNode[] = [];
  const nodes = lines.map(({ kind, text, block, anchor }): SectionNode => ({
    kind,
    text,
    block,
    anchor,
    ...(kind === 'heading' && { children: [] }),
  }));
  lines.forEach(({ parent }, i) => (nodes[parent]?.children ?? top).push(nodes[i]));
  return top;
}

/** The main content as text, a line for each block, without the headline. */
export function mainText({ lines }: Outline): string {
  return lines.map((line) => line.text).join('\n');
}
