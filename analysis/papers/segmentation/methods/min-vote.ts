import { InputError } from '../../../../files/input-error.ts';
import { clusterByAverage } from '../../clusters.ts';
import { flatten, Overlay } from '../geometry/overlay.ts';
import { MAX_VOTED_ATOMS } from '../limits.ts';
import type { Region } from '../types.ts';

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
