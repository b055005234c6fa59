import type { Line } from '../structure/types.ts';

/** How many headings stand above each line. */
export function depthsOf(lines: readonly Line[]): number[] {
  const depths: number[] = [];
  for (const { parent } of lines) depths.push(parent < 0 ? 0 : depths[parent] + 1);
  return depths;
}
