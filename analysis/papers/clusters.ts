/**
 * Merges items by average linkage while some pair is at least `least` similar, and gives each item's cluster.
 * `similarity` is a square matrix, and is used up.
 */
export function clusterByAverage(
  similarity: (Float32Array | Float64Array)[],
  weights: number[],
  least: number,
): number[] {
  const sizes = [...weights];
  const mergedInto = weights.map((_, i) => i);
  const open = new Set(mergedInto);
  // Following best neighbours until two choose each other gives the same merges as always taking the best pair.
  const chain: number[] = [];
  while (open.size) {
    if (!chain.length) chain.push(open.values().next().value!);
    const last = chain[chain.length - 1];
    const previous: number | undefined = chain[chain.length - 2];
    let best = previous;
    for (const other of open) {
      if (other !== last && (best === undefined || similarity[last][other] > similarity[last][best])) best = other;
    }
    if (best === undefined || similarity[last][best] < least) open.delete(chain.pop()!);
    else if (best !== previous) chain.push(best);
    else {
      chain.length -= 2;
      open.delete(last);
      for (const other of open) {
        const sum = similarity[best][other] * sizes[best] + similarity[last][other] * sizes[last];
        similarity[best][other] = similarity[other][best] = sum / (sizes[best] + sizes[last]);
      }
      sizes[best] += sizes[last];
      mergedInto[last] = best;
    }
  }
  const clusterOf = (item: number): number => (mergedInto[item] === item ? item : clusterOf(mergedInto[item]));
  return mergedInto.map(clusterOf);
}
