import type { SummaryNode } from '../analysis/summary/types.ts';
import { postLabel } from './labels.ts';
import { widthOf } from './text.ts';

/** Sentences that follow one another in one paragraph of the page, or one row of a table. */
export interface TextBlock {
  heading?: undefined;
  sentences: SummaryNode[];
  budget: number;
  /** Whose post it is from, or ''. */
  byline: string;
  /** A table's rows stand in columns under their heads if they fit. If not, each value has its head before it. */
  row?: 'head' | 'aligned' | 'labelled';
}

export type SummaryBlock = (TextBlock | { heading: SummaryNode; blocks: SummaryBlock[]; budget: number }) & {
  /** The block before it in its section or, for the first there, the block before that section. */
  previous?: SummaryBlock;
};

/** The most characters, such as a comma and a space, between two sentences or clauses that still count as adjacent. */
const JOINING_GAP = 3;

/** In ems. */
const MAX_TABLE_WIDTH = 38;
const CELL_GAP = 1.2;

export function toBlocks(nodes: readonly SummaryNode[]): SummaryBlock[] {
  return chained(grouped(nodes));
}

function chained(blocks: SummaryBlock[], previous?: SummaryBlock): SummaryBlock[] {
  blocks.forEach((block, at) => {
    block.previous = blocks[at - 1] ?? previous;
    if (block.heading) chained(block.blocks, block.previous);
  });
  return blocks;
}

function grouped(nodes: readonly SummaryNode[]): SummaryBlock[] {
  const blocks: SummaryBlock[] = [];
  nodes.forEach((node, index) => {
    const { budget } = node;
    const block = blocks.at(-1);
    if (node.kind === 'heading') blocks.push({ heading: node, blocks: grouped(node.children ?? []), budget });
    else if (block && !block.heading && follows(nodes[index - 1], node)) {
      block.sentences.push(node);
      block.budget = Math.min(block.budget, budget);
    } else blocks.push({ sentences: [node], budget, byline: node.post ? postLabel(node.post) : '' });
  });
  const spareHeads = new Set<SummaryBlock | undefined>(tablesIn(blocks).map(layOut));
  return blocks.filter((block) => !spareHeads.has(block));
}

function follows(before: SummaryNode, node: SummaryNode): boolean {
  return node.continues || (node.line >= 0 && node.line === before.line && node.start - before.end <= JOINING_GAP);
}

function cellsOf(block?: SummaryBlock): string[] {
  return (block && !block.heading && block.sentences.length === 1 && block.sentences[0].cells) || [];
}

function tablesIn(blocks: SummaryBlock[]): TextBlock[][] {
  const tables: TextBlock[][] = [];
  blocks.forEach((block, index) => {
    const { length } = cellsOf(block);
    if (block.heading || length < 2) return;
    if (length !== cellsOf(blocks[index - 1]).length) tables.push([]);
    tables.at(-1)!.push(block);
  });
  return tables;
}

/** Gives the row of heads if it is not needed, because each value names its own. */
function layOut(rows: TextBlock[]): TextBlock | undefined {
  const labels = rows.map(({ sentences }) => sentences[0].labels?.join(' | '));
  const hasHeads = rows.length > 1 && labels.slice(1).every((heads) => heads === cellsOf(rows[0]).join(' | '));
  const widths = cellsOf(rows[0]).map((_, column) => Math.max(...rows.map((row) => widthOf(cellsOf(row)[column]))));
  const fits = widths.reduce((sum, width) => sum + width + CELL_GAP, 0) <= MAX_TABLE_WIDTH;
  const aligned = fits && (hasHeads || (rows.length > 1 && !labels.some(Boolean)));
  rows.forEach((row, at) => {
    if (aligned) row.row = at === 0 && hasHeads ? 'head' : 'aligned';
    else if (labels[at]) row.row = 'labelled';
  });
  return hasHeads && !aligned && rows[0].budget === Math.min(...rows.slice(1).map(({ budget }) => budget))
    ? rows[0]
    : undefined;
}

/** A byline is given once, for as long as the blocks that show are from the same post. */
export function opensPost(block: SummaryBlock, budget = Infinity): boolean {
  if (block.heading || !block.byline || block.budget > budget) return false;
  let { previous } = block;
  while (previous && previous.budget > budget) previous = previous.previous;
  return !previous || Boolean(previous.heading) || (previous as TextBlock).byline !== block.byline;
}

/** Code without its empty lines, for which a summary has no room. */
export function tightened(code: string): string {
  return code.replace(/\n(?:[ \t]*\n)+/g, '\n');
}
