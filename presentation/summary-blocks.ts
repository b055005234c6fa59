import type { SummaryNode } from '../analysis/summary/types.ts';

/** A heading with what is under it, or sentences that follow one another in one paragraph of the page. */
export type SummaryBlock =
  | { heading: SummaryNode; blocks: SummaryBlock[]; budget: number }
  | { heading?: undefined; sentences: SummaryNode[]; budget: number };

/** The most characters, such as a comma and a space, between two sentences or clauses that still count as adjacent. */
const JOINING_GAP = 3;

export function toBlocks(nodes: readonly SummaryNode[]): SummaryBlock[] {
  const blocks: SummaryBlock[] = [];
  nodes.forEach((node, index) => {
    const { budget } = node;
    const block = blocks.at(-1);
    if (node.kind === 'heading') blocks.push({ heading: node, blocks: toBlocks(node.children ?? []), budget });
    else if (block && !block.heading && follows(nodes[index - 1], node)) {
      block.sentences.push(node);
      block.budget = Math.min(block.budget, budget);
    } else blocks.push({ sentences: [node], budget });
  });
  return blocks;
}

function follows(before: SummaryNode, node: SummaryNode): boolean {
  return node.continues || (node.line >= 0 && node.line === before.line && node.start - before.end <= JOINING_GAP);
}
