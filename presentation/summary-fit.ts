import { nodesInOrder } from '../analysis/summary/plain-text.ts';
import type { SummaryNode } from '../analysis/summary/types.ts';
import { opensPost, type SummaryBlock, type TextBlock, tightened } from './summary-blocks.ts';
import { linesOf, widthOf } from './text.ts';

// These follow static/summary.css, in ems. The column's font shrinks with it, so one estimate serves every width.
const COLUMN = 44;
const INDENT = 1.1;
const JUMP_LINK = 1.6;
const HEADING_EXTRA = 2.3;
const MAX_CLOSED_HEADING_LENGTH = 19;
/** The space above each block, in lines. */
const BLOCK_GAP = 0.1;
/** What a slot has for that space, beyond its lines. */
const ROOM_FOR_GAPS = 0.7;
const MAX_CLAMPED_LINES = 6;
const BOLD = 1.08;
const CODE_CHARACTER = 0.535;

/** What a slot shows before "More". */
export interface Fit {
  /** Nodes up to this budget show. */
  budget: number;
  /** The block of the last of those nodes, if there is room only for its first lines. */
  clamp?: { block: TextBlock; lines: number };
  /** Further headings that show closed. */
  closed: Set<SummaryNode>;
  /** Whether a line is left for the page's other headings. */
  roomLeft: boolean;
  /** The best sentence alone is too long, as a block of code may be. */
  overflows: boolean;
}

type Shown = Pick<Fit, 'budget' | 'closed' | 'clamp'>;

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
  if (block === fit.clamp?.block) return fit.clamp.lines;
  const shown = block.sentences.filter(({ budget }) => budget <= fit.budget);
  const texts = [...(opensPost(block, fit.budget) ? [block.byline] : []), ...shown.map(({ text }) => text)];
  if (block.row === 'labelled') texts.push(...shown[0].labels!);
  if (shown[0].block !== 'code') return linesOf(texts.join(' '), column);
  const codeLines = texts.flatMap((text) => tightened(text).split('\n'));
  return codeLines.reduce((lines, line) => lines + Math.max(1, Math.ceil((line.length * CODE_CHARACTER) / column)), 0);
}

function textBlocks(blocks: SummaryBlock[]): TextBlock[] {
  return blocks.flatMap((block) => (block.heading ? textBlocks(block.blocks) : [block]));
}

/** The headings that could show closed: those directly under something open. */
function closable(blocks: SummaryBlock[], budget: number): SummaryNode[] {
  return blocks.flatMap((block) => {
    if (!block.heading || block.blocks.length === 0) return [];
    return block.budget <= budget ? closable(block.blocks, budget) : [block.heading];
  });
}

/**
 * Takes as much from the top of the ranking as fits in so many lines. What is left goes to the start of the next
 * sentence, or to closed headings. It is an estimate, made on the server so that a page looks the same without scripts.
 * With a wider font, the style sheet drops the lines that overflow.
 */
export function fitSummary(sections: SummaryNode[], blocks: SummaryBlock[], lines: number): Fit {
  const sentences = nodesInOrder(sections).filter(({ children }) => !children?.length);
  const budgets = [...new Set(sentences.map(({ budget }) => budget))].sort((a, b) => a - b);
  const spareAt = (shown: Shown): number => Math.floor(lines + ROOM_FOR_GAPS - heightOf(blocks, COLUMN, shown) + 1e-6);
  // The best sentence shows even if it is too long.
  const fit: Shown = { budget: budgets.shift() ?? Infinity, closed: new Set() };
  while (budgets.length > 0 && spareAt({ ...fit, budget: budgets[0] }) >= 0) fit.budget = budgets.shift()!;

  const withStartOf = (budget: number): Shown | undefined => {
    const block = textBlocks(blocks).findLast((other) => other.sentences.some((node) => node.budget === budget));
    const shown = block?.sentences.filter((node) => node.budget <= budget);
    // Cutting the block's end must not hide a better sentence.
    if (!block || block.row || shown!.some((node, at) => node.budget < (shown![at - 1]?.budget ?? 0))) return undefined;
    const room = spareAt({ ...fit, budget, clamp: { block, lines: 0 } });
    return room > 0 ? { ...fit, budget, clamp: { block, lines: room } } : undefined;
  };
  const spare = spareAt(fit);
  const headings = closable(blocks, fit.budget).toSorted((a, b) => a.budget - b.budget);
  // One line says more as a row of headings than as the start of a sentence.
  const clamped =
    spare < 0 ? withStartOf(fit.budget) : spare > (headings.length > 0 ? 1 : 0) && withStartOf(budgets[0]);
  if (clamped && (spare >= 0 || clamped.clamp!.lines <= MAX_CLAMPED_LINES))
    return { ...clamped, roomLeft: false, overflows: false };
  for (const heading of headings) {
    fit.closed.add(heading);
    if (spareAt(fit) < 0) fit.closed.delete(heading);
  }
  return {
    ...fit,
    roomLeft: heightOf(blocks, COLUMN, fit) + 1 + BLOCK_GAP <= lines + ROOM_FOR_GAPS,
    overflows: spare < 0,
  };
}
