import { mean } from '../../numbers.ts';
import type { Noun } from './nouns.ts';
import { wordNet } from './wordnet.ts';

const SYNONYM = 1;
const ANTONYM = 0.7;
/** A hypernym, hyponym or holonym. */
const KIN = 0.4;

/** Nouns that WordNet ties to one synset. */
export interface Chain {
  /** With how closely each is tied to it, the weightiest noun first. */
  members: { noun: Noun; weight: number }[];
  score: number;
}

/** How far a chain reaches. */
export interface Reach {
  /** How many of a noun's senses count, the commonest first. */
  senses: number;
  /** The most synsets between a hypernym and its hyponym. */
  distance: number;
}

const PAPER_REACH: Reach = { senses: Infinity, distance: Infinity };

interface Candidate {
  synonyms: Noun[];
  weights: Map<Noun, number>;
}

/** Chain size times homogeneity index, where the index is 1.5 less the distinct nouns' share of the size. */
function scoreOf(weights: Map<Noun, number>): number {
  let score = 0;
  weights.forEach((weight, noun) => (score += weight * (1.5 * noun.uses.length - 1)));
  return score;
}

/** A chain for each synset that a noun could belong to. A noun that WordNet lacks has one of its own. */
function candidateChains(nouns: Noun[], reach: Reach): Candidate[] {
  const bySynset = new Map<number, Candidate>();
  const lone: Candidate[] = [];
  for (const noun of nouns) {
    if (noun.senses.length === 0) lone.push({ synonyms: [noun], weights: new Map([[noun, SYNONYM]]) });
    for (const { synset } of noun.senses.slice(0, reach.senses)) {
      if (!bySynset.has(synset)) bySynset.set(synset, { synonyms: [], weights: new Map() });
      bySynset.get(synset)!.synonyms.push(noun);
      bySynset.get(synset)!.weights.set(noun, SYNONYM);
    }
  }

  const join = (chain: Candidate | undefined, related: Candidate | undefined, weight: number): void => {
    if (!chain || !related) return;
    for (const noun of related.synonyms) if (weight > (chain.weights.get(noun) ?? 0)) chain.weights.set(noun, weight);
  };
  bySynset.forEach((chain, offset) => {
    const { hypernyms, holonyms, antonyms } = wordNet().synset(offset);
    for (const antonym of antonyms) join(chain, bySynset.get(antonym), ANTONYM);
    for (const holonym of holonyms) join(chain, bySynset.get(holonym), KIN);
    hypernyms.forEach((distance, hypernym) => {
      if (distance > reach.distance) return;
      const above = bySynset.get(hypernym);
      join(chain, above, KIN / (1 + distance));
      join(above, chain, KIN / (1 + distance));
    });
  });
  return [...bySynset.values(), ...lone];
}

/** The best chain first. Each noun is in one: the best that it could join, which also settles its sense. */
export function buildChains(nouns: Noun[], reach: Reach = PAPER_REACH): Chain[] {
  const ranked = candidateChains(nouns, reach)
    .map((candidate) => ({ candidate, score: scoreOf(candidate.weights) }))
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Noun>();
  const chains: Chain[] = [];
  for (const { synonyms, weights } of ranked.map(({ candidate }) => candidate)) {
    // Once its own words have gone to better chains, nothing in the text stands for this synset.
    if (synonyms.every((noun) => taken.has(noun))) continue;
    for (const noun of weights.keys()) {
      if (taken.has(noun)) weights.delete(noun);
      taken.add(noun);
    }
    const members = Array.from(weights, ([noun, weight]) => ({ noun, weight }));
    members.sort((a, b) => b.weight * b.noun.uses.length - a.weight * a.noun.uses.length);
    chains.push({ members, score: scoreOf(weights) });
  }
  return chains.sort((a, b) => b.score - a.score);
}

/** Those that score half a standard deviation above the mean, or more. */
export function strongChains(chains: Chain[]): Chain[] {
  const average = mean(chains.map(({ score }) => score));
  const deviation = Math.sqrt(mean(chains.map(({ score }) => (score - average) ** 2)));
  // Equal scores must not fall short of their own mean by rounding.
  return chains.filter(({ score }) => score >= average + 0.5 * deviation - 1e-9);
}

/** How many of a chain's elements lie in each group of texts, for the groups that have any. */
export function elementsByGroup({ members }: Chain, groupOfText: ArrayLike<number>): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { noun } of members) {
    for (const text of noun.uses) counts.set(groupOfText[text], (counts.get(groupOfText[text]) ?? 0) + 1);
  }
  return counts;
}
