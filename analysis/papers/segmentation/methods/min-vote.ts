import { InputError } from '../../../../files/input-error.ts';
import { flatten, Overlay } from '../geometry/overlay.ts';
import { MAX_VOTED_ATOMS } from '../limits.ts';
import type { Region } from '../types.ts';

/** Merges items by average linkage while some pair is at least `least` similar. Gives each item's cluster. */
function clusterByAverage(similarity: Float32Array[], weights: number[], least: number): number[] {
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

/** Min-vote@n (Kiesel et al. 2021): joins the parts of a page that, on average, at least `votes` voters put together. */
export function minVote(voters: Region[][], votes: number): Region[] {
  if (votes > voters.length) {
    throw new InputError(`Min-vote needs ${votes} votes, but the number of voters is ${voters.length}.`);
  }
  // Flat, since a segment that holds the whole page would vote for every pair.
  const overlay = new Overlay(voters.flatMap(flatten));
  const atoms = overlay.members.flatMap((members, atom) => (members.length >= votes ? [atom] : []));
  if (atoms.length > MAX_VOTED_ATOMS) {
    throw new InputError(
      `The voters cut the page into ${atoms.length} pieces, and at most ${MAX_VOTED_ATOMS} are joined.`,
    );
  }
  const similarity = atoms.map((a) => {
    const segments = new Set(overlay.members[a]);
    return Float32Array.from(atoms, (b) => overlay.members[b].reduce((sum, at) => sum + Number(segments.has(at)), 0));
  });
  const areas = atoms.map((atom) => overlay.areas[atom]);
  const clusters = clusterByAverage(similarity, areas, votes - 0.5);
  const clusterOf = new Map(atoms.map((atom, i) => [atom, clusters[i]]));
  return [...overlay.regionsBy((atom) => clusterOf.get(atom) ?? -1).values()];
}
