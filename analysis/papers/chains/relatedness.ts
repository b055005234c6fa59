import { type Chain, elementsByGroup } from './chains.ts';

/** 0 when all is on one side, 1 when the sides are equal. */
function spread(inside: number, outside: number): number {
  return (2 * Math.min(inside, outside)) / (inside + outside);
}

/**
 * For each segment, how much of the chains' scores crosses its border, for each of its words. The mean of these is
 * the paper's relatedness factor. `sizes` are in words.
 */
export function relatednessOfSegments(chains: Chain[], segmentOfText: ArrayLike<number>, sizes: number[]): number[] {
  const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);
  const elements = chains.map((chain) => elementsByGroup(chain, segmentOfText));
  const nouns = sizes.map(() => 0);
  for (const counts of elements) counts.forEach((count, segment) => (nouns[segment] += count));
  const allNouns = sum(nouns);

  const crossing = sizes.map(() => 0);
  elements.forEach((counts, chain) => {
    const all = sum(counts.values());
    counts.forEach((inside, segment) => {
      if (inside === all) return;
      const byCount = spread(inside, all - inside);
      const byShare = spread(inside / nouns[segment], (all - inside) / (allNouns - nouns[segment]));
      crossing[segment] += Math.max(byCount, byShare) * chains[chain].score;
    });
  });
  const allWords = sum(sizes);
  return sizes.map((size, segment) => crossing[segment] / Math.max(1, Math.min(size, allWords - size)));
}
