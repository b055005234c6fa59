import type { Box } from '../types.ts';

export const rightOf = (box: Box): number => box.x + box.width;
export const bottomOf = (box: Box): number => box.y + box.height;
export const areaOf = (box: Box): number => box.width * box.height;

export function boxFromEdges(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The smallest box that holds both. */
export function enclose(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  return boxFromEdges(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(rightOf(a), rightOf(b)),
    Math.max(bottomOf(a), bottomOf(b)),
  );
}

export function encloseAll(boxes: Iterable<Box | undefined>): Box | undefined {
  let all: Box | undefined;
  for (const box of boxes) if (box) all = enclose(all, box);
  return all;
}

/** How far two boxes overlap from left to right; the gap between them if negative. */
export const overlapX = (a: Box, b: Box): number => Math.min(rightOf(a), rightOf(b)) - Math.max(a.x, b.x);
export const overlapY = (a: Box, b: Box): number => Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y);

export function intersect(a: Box, b: Box): Box | undefined {
  const width = overlapX(a, b);
  const height = overlapY(a, b);
  return width > 0 && height > 0 ? { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y), width, height } : undefined;
}

export function pageBox({ width, height }: { width: number; height: number }): Box {
  return { x: 0, y: 0, width, height };
}
