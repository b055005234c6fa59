import type { BoostingOptions, TreesJson } from '../../analysis/models/trees/types.ts';
import { seededRandom } from '../../analysis/numbers.ts';
import { matchQuery } from '../../analysis/summary/match.ts';
import { textOf } from '../../analysis/summary/prepared-page.ts';
import { FEATURES } from '../../analysis/summary/tree/feature-names.ts';
import { featureRows } from '../../analysis/summary/tree/features.ts';
import { type RarityLevels, rarityOf, learnRarity } from '../../analysis/summary/tree/rarity.ts';
import { readSignals } from '../../analysis/summary/tree/signals.ts';
import { queryWords } from '../../analysis/text/query.ts';
import { trainTrees } from '../learners/trees.ts';
import { wordRuns } from '../measures.ts';
import type { JudgedPage } from './judged-pages.ts';

const FEWEST_WORDS = 2;
const MAX_WORDS = 5;

/**
 * Two to five words of a long query, as a searcher might have typed it: in order, and more likely the rare and the
 * early ones. It looks at neither the page nor the evidence. A query that is short already gives nothing.
 */
export function shorten(query: string, rarity: RarityLevels, seed: number): string | undefined {
  const words = queryWords(query);
  if (words.length <= MAX_WORDS) return undefined;
  const random = seededRandom(`${seed} ${query}`);
  const length = FEWEST_WORDS + Math.floor(random() * (MAX_WORDS - FEWEST_WORDS + 1));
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
  rows: Float32Array;
  /** The share of each candidate that is evidence. */
  labels: number[];
  /** The share of the evidence that each would show if it were all evidence: what is at stake in ranking it. */
  stakes: number[];
}

const BOOSTING: Partial<BoostingOptions> = {
  trees: 200,
  depth: 5,
  learningRate: 0.05,
  l2: 10,
  minLeafWeight: 3,
  rowShare: 0.6,
  featureShare: 0.35,
  bins: 32,
};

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
    const exampleOf = (text: string, weight: number): Example => {
      const matches = matchQuery(prepared, text);
      const signals = readSignals(prepared, matches, rarity);
      const own = signals.candidates.map((passage) => (runs[passage] ??= wordRuns(textOf(prepared, passage), 3)));
      return {
        page,
        set,
        rows: featureRows(prepared, matches, signals),
        labels: own.map((all) => all.filter((run) => wanted.has(run)).length / Math.max(all.length + 2, 6)),
        stakes: own.map((all) => weight * Math.min(1, (all.length + 2) / (wanted.size + 10))),
      };
    };
    const short = shorten(query, rarity, seed);
    return short ? [exampleOf(query, 1), exampleOf(short, WEIGHT_OF_SHORTENED)] : [exampleOf(query, 1)];
  });
}

/** Each set weighs the same, however many queries it has. `features` are those that the trees may use. */
export function learnTrees(
  examples: readonly Example[],
  options: Partial<BoostingOptions>,
  features: readonly string[] = FEATURES,
): TreesJson {
  const stakeOfSet = new Map<string, number>();
  for (const { set, stakes, labels } of examples) {
    stakeOfSet.set(
      set,
      stakes.reduce((sum, stake, row) => sum + stake * labels[row], stakeOfSet.get(set) ?? 1),
    );
  }
  const evenStake = [...stakeOfSet.values()].reduce((sum, stake) => sum + stake, 0) / stakeOfSet.size;
  const labels = examples.flatMap((example) => example.labels);
  const weights = examples.flatMap(({ set, stakes }) =>
    stakes.map((stake) => (3 * stake * evenStake) / stakeOfSet.get(set)!),
  );
  const columns = features.map((name) => FEATURES.indexOf(name));
  const rows = new Float32Array(labels.length * columns.length);
  let at = 0;
  for (const example of examples) {
    for (let row = 0; row < example.rows.length; row += FEATURES.length) {
      for (const column of columns) rows[at++] = example.rows[row + column];
    }
  }
  return trainTrees({ features, rows, labels, weights }, { ...BOOSTING, ...options });
}
