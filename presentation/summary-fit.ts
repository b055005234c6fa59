import { nodesInOrder } from '../analysis/summary/plain-text.ts';
import type { SummaryNode } from '../analysis/summary/types.ts';
import { type SummaryBlock } from './summary-blocks.ts';
import { linesOf, widthOf } from './text-width.ts';

// These follow static/summary.css, in ems. The column's font shrinks with it, so one estimate serves every width.
const COLUMN = 44;
const INDENT = 1.1;
const JUMP_LINK = 1.6;
const HEADING_EXTRA = 2.3;
const MAX_CLOSED_HEADING_LENGTH = 19;
/** The space above each block, in lines. */
const BLOCK_GAP = 0.125;
/** What a slot has for that space, beyond its lines. */
const ROOM_FOR_GAPS = 0.75;
const BOLD = 1.08;
const CODE_CHARACTER = 0.535;

/** What a slot shows before "More". */
export interface Fit {
  /** Nodes up to this budget show. */
  budget: number;
  /** Further headings that show closed. */
  closed: Set<SummaryNode>;
  /** Whether a line is left for the page's other headings. */
  roomLeft: boolean;
  /** The best sentence alone is too long, as a block of code may be. */
  overflows: boolean;
}

type Shown = Pick<Fit, 'budget' | 'closed'>;

function heightOf(blocks: SummaryBlock[], column: number, fit: Shown): number {
  let lines = 0;
  /** What is left of the line on which closed headings stand side by side. */
  let rowLeft = 0;
  for (const block of blocks) {
    if (block.budget <= fit.budget) {
      lines += BLOCK_GAP + openHeightOf(block, column - INDENT, fit);
      rowLeft = 0;
    } else if (block.heading && fit.closed.has(block.heading)) {
      const width = Math.min(widthOf(block.heading.text), MAX_CLOSED_HEADING_LENGTH) + HEADING_EXTRA;
      if (width > rowLeft) [lines, rowLeft] = [lines + 1 + BLOCK_GAP, column];
      rowLeft -= width;
    }
  }
  return lines;
}

function openHeightOf(block: SummaryBlock, column: number, fit: Shown): number {
  if (block.heading) {
    return linesOf(block.heading.text, (column - JUMP_LINK) / BOLD) + heightOf(block.blocks, column, fit);
  }
  const shown = block.sentences.filter(({ budget }) => budget <= fit.budget);
  if (shown[0].block !== 'code') return linesOf(shown.map(({ text }) => text).join(' '), column);
  const codeLines = shown.flatMap(({ text }) => text.split('\n'));
  return codeLines.reduce((lines, line) => lines + Math.max(1, Math.ceil((line.length * CODE_CHARACTER) / column)), 0);
}

/** The headings that could show closed: those directly under something open. */
function closable(blocks: SummaryBlock[], budget: number): SummaryNode[] {
  return blocks.flatMap((block) => {
    if (!block.heading) return [];
    return block.budget <= budget ? closable(block.blocks, budget) : [block.heading];
  });
}

/**
 * Takes as much from the top of the ranking as fits in so many lines, then fills what is left with closed headings.
 * It is an estimate, made on the server so that a page looks the same without scripts. For wider fonts the slot
 * has a line to spare, past which the style sheet drops the last block whole.
 */
export function fitSummary(sections: SummaryNode[], blocks: SummaryBlock[], lines: number): Fit {
  const closed = new Set<SummaryNode>();
  const fits = (budget: number, spare = 0): boolean =>
    heightOf(blocks, COLUMN, { budget, closed }) + spare <= lines + ROOM_FOR_GAPS;
  const nodes = nodesInOrder(sections).toSorted((a, b) => a.budget - b.budget);
  // The best sentence shows even if it is too long.
  let budget = nodes.find(({ kind }) => kind === 'text')?.budget ?? 0;
  for (const node of nodes) {
    if (node.budget <= budget) continue;
    if (!fits(node.budget)) break;
    budget = node.budget;
  }
  for (const heading of closable(blocks, budget).toSorted((a, b) => a.budget - b.budget)) {
    closed.add(heading);
    if (!fits(budget)) closed.delete(heading);
  }
  return { budget, closed, roomLeft: fits(budget, 1 + BLOCK_GAP), overflows: !fits(budget, -1) };
}
