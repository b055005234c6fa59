import type { Page } from '../../read/types.ts';

/** For each element, the sum of a figure over the units inside it. */
export function totalsBelow({ elements, units }: Page, perUnit: ArrayLike<number>): Float32Array {
  const totals = new Float32Array(elements.length);
  for (let i = 0; i < units.length; i++) totals[units[i].node.index] += perUnit[i];
  for (let i = elements.length - 1; i > 0; i--) totals[elements[i].parent!.index] += totals[i];
  return totals;
}

/** The index of the element with the highest total. Of a chain of wrappers, it is the innermost. */
export function bestElement(totals: Float32Array): number {
  let best = 0;
  for (let i = 1; i < totals.length; i++) if (totals[i] >= totals[best] && totals[i] > 0) best = i;
  return best;
}

/** For each element, whether it is `container` or inside it. */
export function insideOf({ elements }: Page, container: number): Uint8Array {
  const inside = new Uint8Array(elements.length);
  let end = container + 1;
  while (end < elements.length && elements[end].depth > elements[container].depth) end++;
  return inside.fill(1, container, end);
}
