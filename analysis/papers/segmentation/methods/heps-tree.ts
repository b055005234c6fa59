import { collapsedText, treeOf } from '../../../read/snapshot/tree.ts';
import type { Snapshot, SnapshotNode } from '../../../read/snapshot/types.ts';

const SKIPPED_TAGS = new Set(['script', 'style', 'noscript', 'iframe']);

/** A node of HEPS's working tree, in which inline markup has been fused into its sentences. */
export interface WorkingNode {
  /** The snapshot's nodes that it stands for: from `first` up to, not including, `after`. */
  first: number;
  after: number;
  /** Its range in the raw string, which is the title and all contents joined by spaces. Empty without content. */
  from: number;
  to: number;
  isText: boolean;
  /** Of text and images. */
  content: string;
  /** Equal for nodes that look alike and have the same tag path. */
  signature: string;
  parent?: WorkingNode;
  /** Its place among its parent's children. */
  position: number;
  children: WorkingNode[];
}

const wordsOf = (address: string): string =>
  address
    .replace(/^\w+:\/\//, '')
    .split(/\W+/)
    .filter(Boolean)
    .join(' ');

function contentOf(node: SnapshotNode): string {
  if (node.tag !== 'img') return collapsedText(node);
  return `${wordsOf(node.attributes?.src ?? '')} ${node.attributes?.alt ?? ''}`.trim();
}

const wholeContent = (node: WorkingNode): string =>
  node.content || node.children.map(wholeContent).filter(Boolean).join(' ');

/** Gives the node for `<body>`. */
export function workingTree(snapshot: Snapshot): WorkingNode {
  const { nodes, styles } = snapshot;
  const tree = treeOf(snapshot);
  const looks = styles.map((style) =>
    [style['font-size'], style['font-weight'], style['font-style'], style['text-decoration-line'], style.color].join(),
  );
  const ids = new Map<string, number>();
  const idOf = (key: string): number => ids.get(key) ?? ids.set(key, ids.size).size - 1;
  const lookIds = looks.map(idOf);
  /** For the signature of each node that breaks a sentence, that of the text after it. */
  const breakers = new Map<string, string>();
  let length = (snapshot.title.trim() || wordsOf(snapshot.url ?? '')).length;

  function copy(index: number, pathAbove: number): WorkingNode | undefined {
    const source = nodes[index];
    const content = contentOf(source);
    const isText = source.text !== undefined;
    if (isText && !content) return undefined;
    const path = idOf(`${pathAbove}/${source.tag}`);
    const from = length + 1;
    if (content) length = from + content.length;
    const inside = SKIPPED_TAGS.has(source.tag) ? [] : tree.children[index];
    const children = inside.map((child) => copy(child, path)).filter((child) => child !== undefined);
    for (let i = 1; i + 1 < children.length; i++) {
      if (!children[i].isText && children[i - 1].isText && children[i + 1].isText) {
        breakers.set(children[i].signature, children[i + 1].signature);
      }
    }
    const signature = `${path} ${lookIds[source.style]} ${source.tag === 'img' ? source.box?.height : ''}`;
    const to = Math.max(from, length);
    return { first: index, after: tree.end[index], from, to, isText, content, signature, position: 0, children };
  }

  function fuse(parent: WorkingNode): void {
    const fused: WorkingNode[] = [];
    for (const node of parent.children) {
      const textSignature = breakers.get(node.signature);
      if (textSignature) {
        Object.assign(node, { isText: true, content: wholeContent(node), signature: textSignature, children: [] });
      }
      const previous = fused.at(-1);
      if (node.isText && previous?.isText) {
        previous.after = node.after;
        if (node.content) previous.to = node.to;
        previous.content += previous.content && node.content ? ` ${node.content}` : node.content;
        continue;
      }
      node.parent = parent;
      node.position = fused.push(node) - 1;
      fuse(node);
    }
    parent.children = fused;
  }

  const body = copy(tree.body, -1)!;
  fuse(body);
  return body;
}
