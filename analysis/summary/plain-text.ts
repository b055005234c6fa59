import type { SectionNode } from '../structure/types.ts';

/** A tree's nodes in reading order. */
export function nodesInOrder<Node extends SectionNode>(sections: readonly Node[]): Node[] {
  return sections.flatMap((node) => [node, ...nodesInOrder(node.children ?? [])]);
}

/** A summary as plain text, with a line for each heading and sentence. */
export function summaryText({ sections }: { sections: readonly SectionNode[] }): string {
  return nodesInOrder(sections)
    .map(({ text }) => text)
    .join('\n');
}
