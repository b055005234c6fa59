import { bottomOf, boxFromEdges, intersect } from '../../../read/snapshot/boxes.ts';
import type { Box } from '../../../read/types.ts';
import type { Region } from '../types.ts';
import { Overlay } from './overlay.ts';

export type Point = [x: number, y: number];
/** Its last point repeats its first. */
export type Ring = Point[];
/** An outline and then its holes. */
export type Polygon = Ring[];

/** Down, right, up, left: the order in which a walk turns round a cell, keeping it on the same side. */
const STEPS: Point[] = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
/** The corner of a cell at which the side walked in each direction ends. */
const SIDE_ENDS: Point[] = [
  [0, 1],
  [1, 1],
  [1, 0],
  [0, 0],
];

/** A region's outlines. Rings never cross or touch themselves, as geometry libraries require. */
export function toPolygons(region: Region): Polygon[] {
  const { xs, ys, columns, cells } = new Overlay([region]);
  const rows = ys.length - 1;
  const onGrid = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < columns && y < rows;

  // Pieces that meet only at a corner are polygons of their own.
  const pieceOf = new Int32Array(cells.length);
  const polygons: Polygon[] = [];
  for (let seed = 0; seed < cells.length; seed++) {
    if (!cells[seed] || pieceOf[seed]) continue;
    pieceOf[seed] = polygons.push([]);
    for (const stack = [seed]; stack.length;) {
      const cell = stack.pop()!;
      for (const [dx, dy] of STEPS) {
        const next = cell + dy * columns + dx;
        if (!onGrid((cell % columns) + dx, Math.floor(cell / columns) + dy) || !cells[next] || pieceOf[next]) continue;
        pieceOf[next] = pieceOf[seed];
        stack.push(next);
      }
    }
  }

  const leftSideWalked = new Uint8Array(cells.length);
  for (let start = 0; start < cells.length; start++) {
    const piece = pieceOf[start];
    const inside = (x: number, y: number): boolean => onGrid(x, y) && pieceOf[y * columns + x] === piece;
    let [x, y] = [start % columns, Math.floor(start / columns)];
    if (!piece || leftSideWalked[start] || inside(x - 1, y)) continue;
    const ring: Ring = [];
    let direction = 0;
    do {
      if (direction === 0) leftSideWalked[y * columns + x] = 1;
      const corner: Point = [xs[x + SIDE_ENDS[direction][0]], ys[y + SIDE_ENDS[direction][1]]];
      const [aheadX, aheadY] = STEPS[direction];
      const [outX, outY] = STEPS[(direction + 3) % 4];
      if (inside(x + aheadX + outX, y + aheadY + outY)) {
        [x, y, direction] = [x + aheadX + outX, y + aheadY + outY, (direction + 3) % 4];
        ring.push(corner);
      } else if (inside(x + aheadX, y + aheadY)) [x, y] = [x + aheadX, y + aheadY];
      else {
        direction = (direction + 1) % 4;
        ring.push(corner);
      }
    } while (direction !== 0 || y * columns + x !== start);
    polygons[piece - 1].push([ring[ring.length - 1], ...ring]);
  }
  return polygons;
}

/** The pixels of a page whose centres lie inside the polygons, which may have any shape. */
export function fromPolygons(polygons: Polygon[], page: Box): Region {
  const region: Region = [];
  for (const polygon of polygons) {
    const sides = polygon.flatMap((ring) => ring.map((from, i) => ({ from, to: ring[(i + 1) % ring.length] })));
    const onPage = (y: number): number => Math.min(bottomOf(page), Math.max(page.y, Math.round(y)));
    const ys = [...new Set(sides.map(({ from }) => onPage(from[1])))].sort((a, b) => a - b);
    for (let band = 0; band + 1 < ys.length; band++) {
      const middle = ys[band] + 0.5;
      const crossing = sides.filter(({ from, to }) => from[1] < middle !== to[1] < middle);
      const height = crossing.every(({ from, to }) => from[0] === to[0]) ? ys[band + 1] - ys[band] : 1;
      for (let y = ys[band]; y < ys[band + 1]; y += height) {
        const xs = crossing
          .map(({ from, to }) => Math.round(from[0] + ((to[0] - from[0]) * (y + 0.5 - from[1])) / (to[1] - from[1])))
          .sort((a, b) => a - b);
        for (let i = 0; i + 1 < xs.length; i += 2) {
          const box = intersect(boxFromEdges(xs[i], y, xs[i + 1], y + height), page);
          if (box) region.push(box);
        }
      }
    }
  }
  return region;
}
