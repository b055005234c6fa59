import { intersect, pageBox } from '../../read/snapshot/boxes.ts';
import { visibleTextNodes } from '../../read/snapshot/tree.ts';
import type { Snapshot } from '../../read/snapshot/types.ts';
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
