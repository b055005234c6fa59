import { commonAncestor } from '../../read/elements.ts';
import { bottomOf, enclose, overlapX } from '../../read/snapshot/boxes.ts';
import type { Box } from '../../read/types.ts';
import type { TextBlock } from './objects.ts';

/** Text blocks that a reader takes in as one rectangle. */
export interface Area {
  blocks: TextBlock[];
  box: Box;
  size: number;
  /** The format of most of its text. */
  format: string;
}

/** Merging goes on, over ever wider gaps, until there are no more areas than this. */
const MAX_AREAS = 12;
/** In lines of text. */
const GAPS = [1.5, 2, 3, 4];
/** Blocks of one format are merged over a gap this many times as wide. */
const SAME_FORMAT_REACH = 2;
/** How many of the areas before it an area may continue, since others may stand beside them. */
const LOOK_BACK = 8;

function majorFormat(blocks: TextBlock[]): string {
  const sizes = new Map<string, number>();
  for (const { format, size } of blocks) sizes.set(format, (sizes.get(format) ?? 0) + size);
  return [...sizes].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

/** Whether most of the narrower box lies above or below the other. */
export function shareColumn(a: Box, b: Box): boolean {
  return overlapX(a, b) > 0.7 * Math.min(a.width, b.width);
}

/** How many objects end or begin between two blocks. */
export function stepsBetween(a: TextBlock, b: TextBlock): number {
  const [first, second] = [a.unit.node, b.unit.node];
  return Math.min(first.depth, second.depth) - commonAncestor(first, second).depth;
}

function continues(upper: Area, lower: Area, lines: number): boolean {
  const [last, next] = [upper.blocks[upper.blocks.length - 1], lower.blocks[0]];
  const gap = next.box.y - bottomOf(last.box);
  const line = Math.max(last.unit.look.fontSize, next.unit.look.fontSize);
  const reach = upper.format === lower.format ? SAME_FORMAT_REACH : 1;
  return gap > -line && gap <= lines * line * reach && shareColumn(last.box, next.box) && stepsBetween(last, next) <= 2;
}

function mergeOnce(areas: Area[], lines: number): Area[] {
  const merged: Area[] = [];
  for (const area of areas) {
    const upper = merged.slice(-LOOK_BACK).findLast((candidate) => continues(candidate, area, lines));
    if (!upper) {
      merged.push(area);
      continue;
    }
    for (const block of area.blocks) upper.blocks.push(block);
    upper.box = enclose(upper.box, area.box);
    if (area.size > upper.size) upper.format = area.format;
    upper.size += area.size;
  }
  for (const area of merged) area.format = majorFormat(area.blocks);
  return merged;
}

/** Merges vertically adjacent blocks with small gaps or like formats, from the bottom up. */
export function detectAreas(blocks: TextBlock[]): Area[] {
  let areas = blocks.map((block): Area => ({
    blocks: [block],
    box: block.box,
    size: block.size,
    format: block.format,
  }));
  for (const lines of GAPS) {
    areas = mergeOnce(areas, lines);
    if (areas.length <= MAX_AREAS) break;
  }
  return areas;
}
