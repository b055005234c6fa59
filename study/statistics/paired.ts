import { type Interval, mean, midRanks, present, standardDeviation, sum, withoutNoise } from './descriptive.ts';
import { normalBelow, tBeyond, tQuantile } from './distributions.ts';

/** R's limit, so that the two agree. */
const EXACT_BELOW_PEOPLE = 50;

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

/** Two-sided. Null with under two differences, or when all are equal. */
export function pairedT(differences: readonly number[]): PairedT | null {
  const df = differences.length - 1;
  const deviation = df > 0 ? standardDeviation(differences) : 0;
  if (withoutNoise(deviation) === 0) return null;
  const centre = mean(differences);
  const error = deviation / Math.sqrt(differences.length);
  const margin = tQuantile(0.975, df) * error;
  const t = centre / error;
  return { t, df, p: tBeyond(t, df), interval: [centre - margin, centre + margin], dz: centre / deviation };
}

/** The chance that a random half of the ranks 1 to n sums to `most` or less. */
function signedRankBelow(most: number, n: number): number {
  const ways = new Float64Array(most + 1);
  ways[0] = 1;
  for (let rank = 1; rank <= n; rank++) {
    for (let total = most; total >= rank; total--) ways[total] += ways[total - rank];
  }
  return sum([...ways]) / 2 ** n;
}

/** Wilcoxon's signed-rank test, two-sided. Exact for few people with no ties or zeros, unless `approximate` is set. */
export function wilcoxon(differences: readonly number[], { approximate = false } = {}): Wilcoxon | null {
  const signed = differences.filter((difference) => withoutNoise(difference) !== 0);
  const n = signed.length;
  if (differences.length < 2 || n === 0) return null;
  const { ranks, ties } = midRanks(signed.map(Math.abs));
  const total = (n * (n + 1)) / 2;
  const v = sum(ranks.filter((_, index) => signed[index] > 0));
  const exact = !approximate && n < EXACT_BELOW_PEOPLE && ties === 0 && n === differences.length;
  const deviation = Math.sqrt((total * (2 * n + 1)) / 12 - ties / 48);
  const tail = exact
    ? signedRankBelow(Math.min(v, total - v), n)
    : normalBelow(-Math.max(0, Math.abs(v - total / 2) - 0.5) / deviation);
  return { v, p: Math.min(1, 2 * tail), exact, rankBiserial: (2 * v - total) / total };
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
