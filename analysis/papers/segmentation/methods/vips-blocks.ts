import { areaOf, enclose, intersect, pageBox } from '../../../read/snapshot/boxes.ts';
import { backgroundsOf, isVisibleText, treeOf } from '../../../read/snapshot/tree.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';

export const MOST_COHERENT = 11;

export interface VisualBlock {
  box: Box;
  /** The degree of coherence, from 1 (mixed) to 11 (uniform). */
  coherence: number;
  background: string;
  fontSize: number;
  fontWeight: number;
  plainText: boolean;
}

/** A node's fate: a block of some coherence, or divided. */
type Verdict = number | 'divide';

/** The numbers of the paper's rules that apply to each kind of element. Rule 1, on empty nodes, applies to all. */
const RULES = {
  inline: [2, 3, 4, 5, 6, 8, 9, 12],
  table: [2, 3, 7, 9, 12],
  cell: [2, 3, 4, 8, 9, 10, 12],
  paragraph: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
  other: [2, 3, 4, 6, 8, 9, 11],
};
const RULES_BY_TAG = new Map([
  ['table', RULES.table],
  ['tr', RULES.table],
  ['td', RULES.cell],
  ['p', RULES.paragraph],
]);

/** Gives a function that picks a page's visual blocks. Those up to the area `threshold` tend to stay whole. */
export function blockExtractor(snapshot: Snapshot): (threshold: number) => VisualBlock[] {
  const { nodes, styles } = snapshot;
  const tree = treeOf(snapshot);
  const backgrounds = backgroundsOf(snapshot);
  const page = pageBox(snapshot);
  const styleOf = (node: number): (typeof styles)[number] => styles[nodes[node].style];
  const isText = (node: number): boolean => nodes[node].text !== undefined;
  const isInline = (node: number): boolean => isText(node) || styleOf(node).display.startsWith('inline');

  // A node is valid if it shows text, an image or a field. One that only holds floats has their extent as its box.
  const extents: (Box | undefined)[] = Array.from({ length: nodes.length });
  const holdsRule = new Uint8Array(nodes.length);
  const holdsText = new Uint8Array(nodes.length);
  const virtualText = new Uint8Array(nodes.length);
  const children: number[][] = Array.from({ length: nodes.length });
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { tag, box, parent } = nodes[node];
    children[node] = tree.children[node].filter((child) => extents[child]);
    if (isVisibleText(nodes[node])) holdsText[node] = 1;
    if (extents[node] || holdsText[node] || tag === 'img' || tag === 'input') extents[node] = box ?? extents[node];
    if (holdsText[node] && isInline(node) && children[node].every((child) => virtualText[child])) virtualText[node] = 1;
    if (parent < 0) continue;
    if (holdsRule[node] || (tag === 'hr' && box)) holdsRule[parent] = 1;
    holdsText[parent] |= holdsText[node];
    if (extents[node]) extents[parent] = enclose(extents[parent], extents[node]!);
  }

  function applyRule(rule: number, node: number, threshold: number, previousWhole: boolean): Verdict | false {
    const { tag } = nodes[node];
    const inside = children[node];
    const fontOf = (child: number): string => styleOf(child)['font-size'] + styleOf(child)['font-weight'];
    switch (rule) {
      case 2:
        return inside.length === 1 && !isText(inside[0]) && 'divide';
      case 3:
        return node === tree.body && 'divide';
      case 4:
        if (!inside.every((child) => virtualText[child])) return false;
        return inside.every((child) => fontOf(child) === fontOf(inside[0])) ? 10 : 9;
      case 5:
        return !inside.every(isInline) && 'divide';
      case 6:
        return holdsRule[node] === 1 && 'divide';
      case 7:
        return inside.some((child) => backgrounds[child] !== backgrounds[node]) && 'divide';
      case 8:
        if (!holdsText[node] || areaOf(extents[node]!) > threshold) return false;
        return tag === 'ul' ? 'divide' : tag === 'div' ? 5 : tag === 'code' ? 7 : 8;
      case 9:
        if (inside.some((child) => areaOf(extents[child]!) > threshold)) return 'divide';
        return tag === 'a' ? MOST_COHERENT : 8;
      case 10:
        return previousWhole && 8;
      case 11:
        return 'divide';
      default:
        return ['li', 'span', 'sup'].includes(tag) ? 8 : MOST_COHERENT;
    }
  }

  return (threshold) => {
    const blocks: VisualBlock[] = [];
    function keep(node: number, coherence: number): void {
      const box = intersect(extents[node]!, page);
      if (!box) return;
      const style = styleOf(node);
      blocks.push({
        box,
        coherence,
        background: backgrounds[node],
        fontSize: parseFloat(style['font-size']),
        fontWeight: Number(style['font-weight']),
        plainText: isText(node),
      });
    }
    /** Whether the node stayed whole. */
    function visit(node: number, previousWhole: boolean): boolean {
      let verdict: Verdict | false = children[node].length ? false : isText(node) ? 10 : 8;
      let decidedBy = 1;
      const rules =
        RULES_BY_TAG.get(nodes[node].tag) ?? (styleOf(node).display === 'block' ? RULES.other : RULES.inline);
      for (let i = 0; verdict === false; i++)
        verdict = applyRule((decidedBy = rules[i]), node, threshold, previousWhole);
      if (verdict !== 'divide') {
        keep(node, verdict);
        return true;
      }
      let whole = false;
      for (const child of children[node]) {
        const standsOut = decidedBy === 7 && backgrounds[child] !== backgrounds[node];
        if (standsOut) keep(child, 7);
        whole = standsOut || visit(child, whole);
      }
      return false;
    }
    if (extents[tree.body]) visit(tree.body, false);
    return blocks;
  };
}
