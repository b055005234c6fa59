import {
  columnsOf,
  type Interval,
  type Matrix,
  mean,
  midRanks,
  present,
  squaredDeviations,
  sum,
  withoutNoise,
} from './descriptive.ts';
import { chiSquaredAbove, halfBinomialBelow, normalBelow, tBeyond } from './distributions.ts';
import { meanInterval, varianceOfMean } from './intervals.ts';

// Tests of conditions that the same people met. All are two-sided.

/** Counting takes time with the cube of the differences, and beyond this the normal curve is close. */
export const EXACT_WILCOXON_UP_TO = 200;

export interface PairedT {
  t: number;
  df: number;
  p: number;
  /** 95%, of the mean difference. */
  interval: Interval;
  dz: number;
}

export interface Wilcoxon {
  v: number;
  p: number;
  /** Otherwise `p` is the normal approximation with a continuity correction. */
  exact: boolean;
  rankBiserial: number;
}

export interface Friedman {
  chiSquared: number;
  df: number;
  p: number;
  kendallW: number;
}

/** Null with under two differences, or when all are equal. */
export function pairedT(differences: readonly number[]): PairedT | null {
  const interval = meanInterval(differences);
  if (!interval) return null;
  const df = differences.length - 1;
  const t = mean(differences) / Math.sqrt(varianceOfMean(differences));
  return { t, df, p: tBeyond(t, df), interval, dz: t / Math.sqrt(differences.length) };
}

/** The chance that the ranks which win the toss of a coin sum to `most` or less. */
function signedRankBelow(most: number, ranks: readonly number[]): number {
  // Ties share ranks that end in a half, so all are doubled.
  const ways = new Float64Array(2 * most + 1);
  ways[0] = 1;
  for (const rank of ranks) {
    for (let total = 2 * most; total >= 2 * rank; total--) ways[total] += ways[total - 2 * rank];
  }
  return sum([...ways]) / 2 ** ranks.length;
}

/** Wilcoxon's signed-rank test. Zeros are dropped, and the exact p counts over the ranks as they are tied. */
export function wilcoxon(differences: readonly number[]): Wilcoxon | null {
  const signed = differences.filter((difference) => withoutNoise(difference) !== 0);
  const n = signed.length;
  if (differences.length < 2 || n === 0) return null;
  const { ranks, ties } = midRanks(signed.map(Math.abs));
  const total = (n * (n + 1)) / 2;
  const v = sum(ranks.filter((_, index) => signed[index] > 0));
  const exact = n <= EXACT_WILCOXON_UP_TO;
  const deviation = Math.sqrt((total * (2 * n + 1)) / 12 - ties / 48);
  const tail = exact
    ? signedRankBelow(Math.min(v, total - v), ranks)
    : normalBelow(-Math.max(0, Math.abs(v - total / 2) - 0.5) / deviation);
  return { v, p: Math.min(1, 2 * tail), exact, rankBiserial: (2 * v - total) / total };
}

/** With two conditions Friedman's test is the sign test, where χ² would give four people a p that four cannot reach. */
function signTest(ranks: Matrix): number {
  const [up, down] = [1, 2].map((rank) => ranks.filter(([first]) => first === rank).length);
  return Math.min(1, 2 * halfBinomialBelow(Math.min(up, down), up + down));
}

/** Null with under two people or conditions, or when everyone ties in all conditions. */
export function friedmanTest(matrix: Matrix): Friedman | null {
  const n = matrix.length;
  if (n < 2) return null;
  const k = matrix[0].length;
  const ranked = matrix.map(midRanks);
  const untied = n * k * (k * k - 1) - sum(ranked.map(({ ties }) => ties));
  if (untied === 0) return null;
  const ranks = ranked.map((person) => person.ranks);
  const chiSquared = (12 * (k - 1) * squaredDeviations(columnsOf(ranks).map(sum))) / untied;
  const p = k === 2 ? signTest(ranks) : chiSquaredAbove(chiSquared, k - 1);
  return { chiSquared, df: k - 1, p, kendallW: chiSquared / (n * (k - 1)) };
}

/** Holm's correction. A test that could not be made still counts in the family, since it was planned. */
export function holm(values: readonly (number | null | undefined)[]): (number | null)[] {
  const adjusted = new Map<number, number>();
  let highest = 0;
  for (const [place, p] of present(values)
    .sort((a, b) => a - b)
    .entries()) {
    highest = Math.max(highest, Math.min(1, p * (values.length - place)));
    adjusted.set(p, highest);
  }
  return values.map((p) => (p === null || p === undefined ? null : adjusted.get(p)!));
}
