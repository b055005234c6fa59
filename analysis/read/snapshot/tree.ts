import type { Snapshot, SnapshotNode } from './types.ts';

export const CANVAS_COLOR = 'rgb(255, 255, 255)';

export interface Tree {
  children: number[][];
  /** The index after a node's last descendant: its subtree is the range from itself to here. */
  end: Int32Array;
  /** The index of `<body>`, or of the root if there is none. */
  body: number;
}

export function treeOf({ nodes }: Snapshot): Tree {
  const children = nodes.map((): number[] => []);
  const end = Int32Array.from(nodes, (_, i) => i + 1);
  for (let i = 1; i < nodes.length; i++) children[nodes[i].parent].push(i);
  for (let i = nodes.length - 1; i > 0; i--) end[nodes[i].parent] = Math.max(end[nodes[i].parent], end[i]);
  return { children, end, body: children[0].find((child) => nodes[child].tag === 'body') ?? 0 };
}

export function isVisibleText(node: SnapshotNode): boolean {
  return node.box !== undefined && node.text !== undefined && /\S/.test(node.text);
}

/** The indices of the text nodes that can be seen, in document order. */
export function visibleTextNodes({ nodes }: Snapshot): number[] {
  return nodes.flatMap((node, i) => (isVisibleText(node) ? [i] : []));
}

export function collapsedText(node: SnapshotNode): string {
  return (node.text ?? '').replace(/\s+/g, ' ').trim();
}

/** For each node, the colour painted behind it: its own background or the nearest one above. */
export function backgroundsOf({ nodes, styles }: Snapshot): string[] {
  const backgrounds: string[] = [];
  for (const { parent, style } of nodes) {
    const own = styles[style]['background-color'];
    const seeThrough = !own || /^rgba\(.*, 0\)$/.test(own);
    backgrounds.push(seeThrough ? (backgrounds[parent] ?? CANVAS_COLOR) : own);
  }
  return backgrounds;
}
