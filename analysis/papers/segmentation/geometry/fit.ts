import { areaOf, intersect, pageBox } from '../../../read/snapshot/boxes.ts';
import { treeOf } from '../../../read/snapshot/tree.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Region } from '../types.ts';
import { Overlay } from './overlay.ts';

/** Replaces each region by the boxes of the visible nodes that have at least `share` of their area inside it. */
export function fitToNodes(regions: Region[], snapshot: Snapshot, share: number): Region[] {
  const overlay = new Overlay(regions);
  const { body, end } = treeOf(snapshot);
  const fitted = regions.map((): Region => []);
  for (let node = body; node < end[body]; node++) {
    const whole = snapshot.nodes[node].box;
    const box = whole && intersect(whole, pageBox(snapshot));
    if (!box) continue;
    for (const [region, area] of overlay.coverage(box)) {
      // Most nodes lie within the last one taken, their ancestor, and add nothing.
      const last = fitted[region].at(-1);
      const shared = last && intersect(last, box);
      if (area >= share * areaOf(box) && !(shared && areaOf(shared) === areaOf(box))) fitted[region].push(box);
    }
  }
  return [
    ...new Map(fitted.filter((region) => region.length).map((region) => [JSON.stringify(region), region])).values(),
  ];
}
