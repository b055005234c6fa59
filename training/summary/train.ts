import { plainWords } from '../../analysis/labels/labels.ts';
import type { BoostingOptions, TreesJson } from '../../analysis/models/trees/types.ts';
import { mean, seededRandom } from '../../analysis/numbers.ts';
import { matchQuery } from '../../analysis/summary/match.ts';
import { textOf } from '../../analysis/summary/prepared-page.ts';
import { FEATURES } from '../../analysis/summary/tree/feature-names.ts';
import { featureRows } from '../../analysis/summary/tree/features.ts';
import { learnRarity, type RarityLevels, rarityOf } from '../../analysis/summary/tree/rarity.ts';
import { readSignals } from '../../analysis/summary/tree/signals.ts';
import { queryWords } from '../../analysis/text/query.ts';
import { trainTrees } from '../learners/trees.ts';
import { wordRuns } from '../measures.ts';
import type { JudgedPage } from './judged-pages.ts';

const MIN_WORDS = 2;
const MAX_WORDS = 5;

/**
 * Two to five words of a long query, as a searcher might have typed it: in order, and more likely the rare and the
 * early ones. It looks at neither the page nor the evidence. A query that is short already gives nothing.
 */
export function shorten(query: string, rarity: RarityLevels, seed: number): string | undefined {
  const words = queryWords(query);
  if (words.length <= MAX_WORDS) return undefined;
  const random = seededRandom(`${seed} ${query}`);
  const length = MIN_WORDS + Math.floor(random() * (MAX_WORDS - MIN_WORDS + 1));
  return words
    .map(({ text, terms }, place) => ({ text, place, key: rarityOf(rarity, terms) + random() - place / words.length }))
    .sort((a, b) => b.key - a.key)
    .slice(0, length)
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text)
    .join(' ');
}

/** One query's candidates. */
export interface Example {
  page: JudgedPage;
  set: string;
  weight: number;
  rows: Float32Array;
  /** The share of each candidate that is evidence. */
  labels: number[];
  /** The share of the evidence that each would show if it were all evidence: what is at stake in ranking it. */
  stakes: number[];
}

const BOOSTING: Partial<BoostingOptions> = {
  trees: 120,
  depth: 4,
  learningRate: 0.12,
  l2: 10,
  minLeafWeight: 3,
  rowShare: 0.5,
  featureShare: 0.35,
  bins: 32,
};

/** Sets the scale of the weights, on which `l2` and `minLeafWeight` depend. */
const WEIGHT_OF_STAKE = 3;
/** So many of a query's best candidates are always learned from. */
const SURE_CANDIDATES = 8;

/** A shortened query often no longer says what its evidence is about. */
const WEIGHT_OF_SHORTENED = 0.3;

/** Counted on the pages without queries if there are any, so that it owes nothing to the pages that are tested. */
export function rarityIn(pages: readonly JudgedPage[]): RarityLevels {
  const plain = pages.filter(({ queries }) => queries.length === 0);
  return learnRarity((plain.length > 0 ? plain : pages).map(({ prepared }) => prepared.terms.trim().split(' ')));
}

/** The examples of each query, as it is and shortened. */
export function examplesOf(page: JudgedPage, rarity: RarityLevels, seed: number): Example[] {
  const { prepared } = page;
  const runs: string[][] = [];
  return page.queries.flatMap(({ set, query, evidence }) => {
    const wanted = new Set(evidence.flatMap((text) => wordRuns(text, 3)));
    const quoted = new Set(evidence.map((text) => plainWords(text).join(' ')));
    // A few words in common may be chance, unless they are the whole of both, as a price may be.
    const labelOf = (own: string[]): number =>
      own.length === 1 && quoted.has(own[0])
        ? 1
        : own.filter((run) => wanted.has(run)).length / Math.max(own.length + 2, 6);
    const exampleOf = (text: string, weight: number): Example => {
      const matches = matchQuery(prepared, text);
      const signals = readSignals(prepared, matches, rarity);
      const own = signals.candidates.map((passage) => (runs[passage] ??= wordRuns(textOf(prepared, passage), 3)));
      return {
        page,
        set,
        weight,
        rows: featureRows(prepared, matches, signals),
        labels: own.map(labelOf),
        stakes: own.map((all) => weight * Math.min(1, (all.length + 2) / (wanted.size + 10))),
      };
    };
    const short = shorten(query, rarity, seed);
    return short ? [exampleOf(query, 1), exampleOf(short, WEIGHT_OF_SHORTENED)] : [exampleOf(query, 1)];
  });
}

/** The weight of a stake in each set. A set counts as the root of its size, so that no one kind of page rules. */
function weightsOfSets(examples: readonly Example[]): Map<string, number> {
  const sets = new Map<string, { stake: number; queries: number }>();
  for (const { set, stakes, labels, weight } of examples) {
    const { stake, queries } = sets.get(set) ?? { stake: 1, queries: 0 };
    sets.set(set, {
      stake: stakes.reduce((sum, own, row) => sum + own * labels[row], stake),
      queries: queries + weight,
    });
  }
  const perRoot =
    mean([...sets.values()].map(({ stake }) => stake)) /
    mean([...sets.values()].map(({ queries }) => Math.sqrt(queries)));
  return new Map(
    [...sets].map(([set, { stake, queries }]) => [set, (WEIGHT_OF_STAKE * perRoot * Math.sqrt(queries)) / stake]),
  );
}

/** `features` are those that the trees may use. */
export function learnTrees(
  examples: readonly Example[],
  options: Partial<BoostingOptions>,
  features: readonly string[] = FEATURES,
): TreesJson {
  const weightOfSet = weightsOfSets(examples);
  const random = seededRandom(options.seed ?? 1);
  const kept = examples.flatMap(({ set, rows, labels, stakes }, group) =>
    labels.flatMap((label, rank) => {
      // Most candidates are plainly no evidence, so a sample of those, weighed up, teaches as much as all.
      const chance = label > 0 ? 1 : Math.min(1, SURE_CANDIDATES / (rank + 1));
      if (random() >= chance) return [];
      return {
        rows,
        at: rank * FEATURES.length,
        label,
        group,
        weight: (stakes[rank] * weightOfSet.get(set)!) / chance,
      };
    }),
  );
  const columns = features.map((name) => FEATURES.indexOf(name));
  const rows = new Float32Array(kept.length * columns.length);
  let filled = 0;
  for (const row of kept) for (const column of columns) rows[filled++] = row.rows[row.at + column];
  const [labels, weights, groups] = (['label', 'weight', 'group'] as const).map((name) => kept.map((row) => row[name]));
  return trainTrees({ features, rows, labels, weights, groups }, { ...BOOSTING, ...options });
}
