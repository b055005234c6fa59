import { areaOf, enclose, intersect, pageBox } from '../../read/snapshot/boxes.ts';
import { visibleTextNodes } from '../../read/snapshot/tree.ts';
import type { Snapshot } from '../../read/snapshot/types.ts';
import type { Box } from '../../read/types.ts';
import { Overlay } from './geometry/overlay.ts';
import type { Segment } from './types.ts';

/**
 * For each visible text node, the segments that it is in. Unless the segments name their nodes, these are the ones that
 * hold the most of its box, so that a line which a cut grazes still has a segment.
 */
export function segmentsOfText(snapshot: Snapshot, segments: Segment[]): Map<number, number[]> {
  const found = new Map(visibleTextNodes(snapshot).map((node): [number, number[]] => [node, []]));
  if (segments.every(({ textNodes }) => textNodes)) {
    segments.forEach(({ textNodes }, segment) => textNodes!.forEach((node) => found.get(node)?.push(segment)));
    return found;
  }
  const overlay = new Overlay(segments.map(({ region }) => region));
  for (const node of found.keys()) {
    const box = intersect(snapshot.nodes[node].box!, pageBox(snapshot));
    const covering = box ? [...overlay.coverage(box)] : [];
    const total = covering.reduce((most, [, area]) => Math.max(most, area), 0);
    const [first, ...others] = covering.filter(([, area]) => area === total).sort(([a], [b]) => a - b);
    // Equal shares that are less than the whole box lie side by side, not within each other.
    const nested = box && total === box.width * box.height;
    if (first)
      found.set(
        node,
        [first, ...(nested ? others : [])].map(([segment]) => segment),
      );
  }
  return found;
}

const NO_TEXT = -1;
const MIXED = -2;

/**
 * Gives groups of text nodes an area: the rectangle around the elements that hold a group's text and no other, with
 * their padding and images. Where rectangles overlap, the smaller one keeps the place.
 */
export function segmentsAroundText(snapshot: Snapshot, groups: number[][]): Segment[] {
  const { nodes } = snapshot;
  const owners = new Int32Array(nodes.length).fill(NO_TEXT);
  groups.forEach((textNodes, group) => textNodes.forEach((node) => (owners[node] = group)));
  const boxes: (Box | undefined)[] = groups.map(() => undefined);
  for (let node = nodes.length - 1; node > 0; node--) {
    const owner = owners[node];
    if (owner === NO_TEXT) continue;
    const { parent, box } = nodes[node];
    owners[parent] = owners[parent] === NO_TEXT || owners[parent] === owner ? owner : MIXED;
    const shown = owner !== MIXED && box && intersect(box, pageBox(snapshot));
    if (shown) boxes[owner] = enclose(boxes[owner], shown);
  }
  const overlay = new Overlay(boxes.map((box) => (box ? [box] : [])));
  const regions = overlay.regionsBy((atom) =>
    overlay.members[atom].reduce((a, b) => (areaOf(boxes[b]!) < areaOf(boxes[a]!) ? b : a)),
  );
  return groups.map((textNodes, group) => ({ region: regions.get(group) ?? [], textNodes }));
}
