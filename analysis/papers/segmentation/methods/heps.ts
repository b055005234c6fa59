import { encloseAll, intersect, pageBox } from '../../../read/snapshot/boxes.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Region } from '../types.ts';
import { workingTree, type WorkingNode } from './heps-tree.ts';

/** For each filter, the share of a list's members at which the whole list is rejected. */
export interface HepsThresholds {
  hepsEnclosing: number;
  hepsEmpty: number;
  hepsAlone: number;
  hepsRepeated: number;
  hepsShort: number;
}

export interface HeadedBlock {
  heading: string;
  /** Its range in the raw string, heading included. */
  from: number;
  to: number;
  /** The siblings that it consists of. */
  nodes: WorkingNode[];
  children: HeadedBlock[];
}

/** A block shorter than this many times its heading is taken for body text. */
const SHORT_BLOCK = 1.5;

/** Where each member's block would begin: all are lifted together until two would meet. */
function frontNodes(members: WorkingNode[]): WorkingNode[] {
  for (let fronts = members; ;) {
    const parents = fronts.map((node) => node.parent);
    if (!parents[0] || new Set(parents).size < parents.length) return fronts;
    fronts = parents as WorkingNode[];
  }
}

/** Text and images that look alike, in the order in which their turns come: upper levels first. */
function candidateLists(body: WorkingNode, snapshot: Snapshot): { members: WorkingNode[]; fronts: WorkingNode[] }[] {
  const bySignature = new Map<string, WorkingNode[]>();
  (function collect(node: WorkingNode): void {
    if (node.content && !bySignature.get(node.signature)?.push(node)) bySignature.set(node.signature, [node]);
    node.children.forEach(collect);
  })(body);
  const lists = [...bySignature.values()].map((members) => {
    const fronts = frontNodes(members);
    let depth = 0;
    for (let node = fronts[0]; node.parent; node = node.parent) depth++;
    const style = snapshot.styles[snapshot.nodes[members[0].parent?.first ?? 0].style];
    return { members, fronts, depth, size: parseFloat(style['font-size']), weight: Number(style['font-weight']) };
  });
  return lists.sort((a, b) => a.depth - b.depth || b.size - a.size || b.weight - a.weight);
}

function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** HEPS (Manabe and Tajima 2015): the page as a tree of blocks, each opened by a heading. */
export function headedBlocks(snapshot: Snapshot, thresholds: HepsThresholds): HeadedBlock {
  const body = workingTree(snapshot);
  const blocks: HeadedBlock[] = [
    { heading: snapshot.title, from: body.from, to: body.to, nodes: [body], children: [] },
  ];
  /** For each node of the snapshot, the innermost block so far that holds it. */
  const contexts = new Int32Array(snapshot.nodes.length);
  const holdsHeading = new Set<WorkingNode>();

  for (const { members, fronts } of candidateLists(body, snapshot)) {
    const isFront = new Set(fronts);
    const candidates = members.map((heading, i) => {
      const front = fronts[i];
      const context = contexts[front.first];
      const nodes = [front];
      let { to } = front;
      for (let at = front.position + 1; front.parent && at < front.parent.children.length; at++) {
        const sibling = front.parent.children[at];
        if (isFront.has(sibling) || holdsHeading.has(sibling) || contexts[sibling.first] !== context) break;
        nodes.push(sibling);
        if (sibling.to > sibling.from) to = sibling.to;
      }
      const ratio = (to - front.from) / (heading.to - heading.from);
      const label = `${context} ${heading.content}`;
      return { heading, nodes, context, to, ratio, label, enclosing: holdsHeading.has(front), empty: ratio <= 1 };
    });
    const perContext = tally(candidates.map(({ context }) => context));
    const perLabel = tally(candidates.map(({ label }) => label));
    const shareOf = (test: (candidate: (typeof candidates)[number]) => boolean): number =>
      candidates.filter(test).length / candidates.length;
    const rejected =
      shareOf(({ enclosing }) => enclosing) >= thresholds.hepsEnclosing ||
      shareOf(({ empty }) => empty) >= thresholds.hepsEmpty ||
      shareOf(({ context }) => perContext.get(context) === 1) >= thresholds.hepsAlone ||
      shareOf(({ label }) => perLabel.get(label)! > 1) >= thresholds.hepsRepeated ||
      shareOf(({ ratio }) => ratio < SHORT_BLOCK) >= thresholds.hepsShort;
    if (rejected) continue;

    for (const { heading, nodes, context, to, enclosing, empty } of candidates) {
      if (enclosing || empty) continue;
      const block: HeadedBlock = { heading: heading.content, from: nodes[0].from, to, nodes, children: [] };
      blocks[context].children.push(block);
      contexts.fill(blocks.push(block) - 1, nodes[0].first, nodes[nodes.length - 1].after);
      for (let node: WorkingNode | undefined = heading; node; node = node.parent) holdsHeading.add(node);
    }
  }
  for (const block of blocks) block.children.sort((a, b) => a.from - b.from);
  return blocks[0];
}

/** The bounding rectangle of each of HEPS's blocks. */
export function heps(snapshot: Snapshot, thresholds: HepsThresholds): Region[] {
  function regionsOf(block: HeadedBlock): Region[] {
    // Descendants count too, since floats hang out of their parents.
    const inside = snapshot.nodes.slice(block.nodes[0].first, block.nodes[block.nodes.length - 1].after);
    const whole = encloseAll(inside.map((node) => node.box));
    const box = whole && intersect(whole, pageBox(snapshot));
    return [...(box ? [[box]] : []), ...block.children.flatMap(regionsOf)];
  }
  return regionsOf(headedBlocks(snapshot, thresholds));
}
