import { InputError } from '../../../../files/input-error.ts';
import { areaOf, bottomOf, boxFromEdges, intersect, pageBox, rightOf } from '../../../read/snapshot/boxes.ts';
import { treeOf } from '../../../read/snapshot/tree.ts';
import type { Snapshot } from '../../../read/snapshot/types.ts';
import type { Box } from '../../../read/types.ts';
import { MAX_OVERLAY_CELLS } from '../limits.ts';
import type { Region } from '../types.ts';

/** The index of the last of the sorted cuts that is at or before a coordinate; -1 if none is. */
function cutBefore(cuts: number[], at: number): number {
  let low = -1;
  let high = cuts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (cuts[middle] <= at) low = middle;
    else high = middle - 1;
  }
  return low;
}

const sortedCuts = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

/**
 * Regions laid over each other. The page is cut into a grid at every edge, and cells that lie in exactly the same
 * regions form an atom. Flattening, fitting, voting and the measures all work on atoms, so none needs polygon algebra.
 */
export class Overlay {
  readonly xs: number[];
  readonly ys: number[];
  readonly columns: number;
  /** Each cell's atom, row by row. Atom 0 is what no region covers. */
  readonly cells: Int32Array;
  /** For each atom, the regions that hold it, in ascending order. */
  readonly members: number[][] = [[]];
  readonly areas: number[] = [0];

  constructor(regions: Region[]) {
    const boxes = regions.flat();
    const xs = (this.xs = sortedCuts(boxes.flatMap((box) => [box.x, rightOf(box)])));
    const ys = (this.ys = sortedCuts(boxes.flatMap((box) => [box.y, bottomOf(box)])));
    const columns = (this.columns = Math.max(0, xs.length - 1));
    const size = columns * Math.max(0, ys.length - 1);
    if (size > MAX_OVERLAY_CELLS) {
      throw new InputError(
        `The segments cut the page into ${size} cells, and at most ${MAX_OVERLAY_CELLS} are handled.`,
      );
    }
    const cells = (this.cells = new Int32Array(size));

    // Painting a region splits each label that it touches: the new label is the old one plus that region.
    const labels = [{ from: -1, region: -1, splitBy: -1, splitInto: 0 }];
    regions.forEach((region, index) => {
      for (const box of region) {
        const [left, right] = [cutBefore(xs, box.x), cutBefore(xs, rightOf(box))];
        for (let row = cutBefore(ys, box.y); ys[row] < bottomOf(box); row++) {
          for (let cell = row * columns + left; cell < row * columns + right; cell++) {
            const label = labels[cells[cell]];
            if (label.region === index) continue;
            if (label.splitBy !== index) {
              label.splitBy = index;
              label.splitInto = labels.push({ from: cells[cell], region: index, splitBy: -1, splitInto: 0 }) - 1;
            }
            cells[cell] = label.splitInto;
          }
        }
      }
    });

    const atomOf = new Int32Array(labels.length);
    for (let row = 0, cell = 0; cell < size; row++) {
      for (let column = 0; column < columns; column++, cell++) {
        const label = cells[cell];
        if (!label) continue;
        if (!atomOf[label]) {
          const members: number[] = [];
          for (let at = label; at; at = labels[at].from) members.push(labels[at].region);
          atomOf[label] = this.members.push(members.reverse()) - 1;
          this.areas.push(0);
        }
        cells[cell] = atomOf[label];
        this.areas[atomOf[label]] += (xs[column + 1] - xs[column]) * (ys[row + 1] - ys[row]);
      }
    }
  }

  /** Looks up the atom of a pixel, for pixels from the origin up to a width and height. */
  pixelLookup(width: number, height: number): (x: number, y: number) => number {
    const spansOf = (cuts: number[], length: number): Int32Array =>
      Int32Array.from({ length }, (_, at) => (at < cuts[cuts.length - 1] ? cutBefore(cuts, at) : -1));
    const columnAt = spansOf(this.xs, width);
    const rowAt = spansOf(this.ys, height);
    return (x, y) => (columnAt[x] >= 0 && rowAt[y] >= 0 ? this.cells[rowAt[y] * this.columns + columnAt[x]] : 0);
  }

  /** How much of a box's area lies in each region that it touches. */
  coverage(box: Box): Map<number, number> {
    const { xs, ys, columns, cells } = this;
    const byAtom = new Map<number, number>();
    const [right, bottom] = [rightOf(box), bottomOf(box)];
    const firstColumn = Math.max(0, cutBefore(xs, box.x));
    for (let row = Math.max(0, cutBefore(ys, box.y)); row < ys.length - 1 && ys[row] < bottom; row++) {
      const height = Math.min(bottom, ys[row + 1]) - Math.max(box.y, ys[row]);
      for (let column = firstColumn; column < columns && xs[column] < right;) {
        const atom = cells[row * columns + column];
        const left = Math.max(box.x, xs[column]);
        do column++;
        while (column < columns && xs[column] < right && cells[row * columns + column] === atom);
        if (atom) byAtom.set(atom, (byAtom.get(atom) ?? 0) + height * (Math.min(right, xs[column]) - left));
      }
    }
    const byRegion = new Map<number, number>();
    for (const [atom, area] of byAtom) {
      for (const region of this.members[atom]) byRegion.set(region, (byRegion.get(region) ?? 0) + area);
    }
    return byRegion;
  }

  /** The area of each group of atoms as boxes that do not overlap, by group. Atoms of group -1 are left out. */
  regionsBy(groupOf: (atom: number) => number): Map<number, Region> {
    const { xs, ys, columns, cells } = this;
    const groups = this.members.map((_, atom) => (atom ? groupOf(atom) : -1));
    const regions = new Map<number, Region>();
    const lastRunAt: ({ group: number; box: Box } | undefined)[] = [];
    for (let row = 0; row < ys.length - 1; row++) {
      for (let column = 0; column < columns;) {
        const first = column;
        const group = groups[cells[row * columns + column]];
        while (column < columns && groups[cells[row * columns + column]] === group) column++;
        if (group < 0) continue;
        const box = boxFromEdges(xs[first], ys[row], xs[column], ys[row + 1]);
        const above = lastRunAt[first];
        if (above?.group === group && above.box.width === box.width && bottomOf(above.box) === box.y) {
          above.box.height += box.height;
          continue;
        }
        lastRunAt[first] = { group, box };
        if (!regions.has(group)) regions.set(group, []);
        regions.get(group)!.push(box);
      }
    }
    return regions;
  }
}

/** One region for each set of regions that cover some point, so that none overlaps another. From the top down. */
export function flatten(regions: Region[]): Region[] {
  return [...new Overlay(regions).regionsBy((atom) => atom).values()];
}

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
