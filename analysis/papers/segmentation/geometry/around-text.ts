import { areaOf, enclose, intersect, pageBox } from '../../../read/snapshot/boxes.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';
import type { Segment } from '../types.ts';
import { Overlay } from './overlay.ts';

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
