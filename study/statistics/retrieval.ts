import { sum } from './descriptive.ts';

/** One topic of a run, against its judgments. */
export interface Ranking {
  /** The grade of each ranked page, best first, or undefined where it is not judged. */
  ranked: readonly (number | undefined)[];
  /** The grades of all the topic's judged pages. */
  judged: readonly number[];
  /** The lowest grade that counts as relevant. */
  relevantFrom: number;
}

/** A measure of the top `depth` pages, as trec_eval defines it. A page that is not judged is not relevant. */
export type RankingMeasure = (ranking: Ranking, depth: number) => number;

function discountedGain(grades: Ranking['ranked'], depth: number): number {
  return sum(grades.slice(0, depth).map((grade = 0, index) => Math.max(0, grade) / Math.log2(index + 2)));
}

function relevantRanks({ ranked, relevantFrom }: Ranking, depth: number): number[] {
  return ranked.slice(0, depth).flatMap((grade = -Infinity, index) => (grade >= relevantFrom ? [index + 1] : []));
}

function perRelevantPage(total: number, { judged, relevantFrom }: Ranking): number {
  return total && total / judged.filter((grade) => grade >= relevantFrom).length;
}

export const RANKING_MEASURES = {
  nDCG({ ranked, judged }, depth) {
    const ideal = judged.toSorted((a, b) => b - a);
    const gain = discountedGain(ranked, depth);
    return gain && gain / discountedGain(ideal, depth);
  },
  MAP: (ranking, depth) =>
    perRelevantPage(sum(relevantRanks(ranking, depth).map((rank, found) => (found + 1) / rank)), ranking),
  P: (ranking, depth) => relevantRanks(ranking, depth).length / depth,
  Recall: (ranking, depth) => perRelevantPage(relevantRanks(ranking, depth).length, ranking),
  MRR: (ranking, depth) => 1 / (relevantRanks(ranking, depth)[0] ?? Infinity),
} satisfies Record<string, RankingMeasure>;
