import { type Interval, type Matrix, mean, midRanks, squaredDeviations, sum, withoutNoise } from './descriptive.ts';
import { chiSquaredAbove, fAbove, normalBelow, tBeyond } from './distributions.ts';
import { tInterval, varianceOfMean } from './intervals.ts';

// Tests between groups of different people. All are two-sided, and null where the values do not allow them.

/** Counting takes time with the fourth power of the people, and beyond this the normal curve is close. */
export const EXACT_MANN_WHITNEY_UP_TO = 100;

export interface Welch {
  t: number;
  df: number;
  p: number;
  /** 95%, of the second mean less the first. */
  interval: Interval;
  /** Hedges' g: Cohen's d, less its bias in small groups. */
  g: number;
}

export interface MannWhitney {
  /** Of all pairings across the groups, those in which the second has the higher value. A tie counts half. */
  u: number;
  p: number;
  /** Otherwise `p` is the normal approximation with a continuity correction. */
  exact: boolean;
  rankBiserial: number;
}

export interface WelchAnova {
  f: number;
  df1: number;
  df2: number;
  p: number;
}

export interface KruskalWallis {
  chiSquared: number;
  df: number;
  p: number;
}

export function welchT(first: readonly number[], second: readonly number[]): Welch | null {
  if (first.length < 2 || second.length < 2) return null;
  const [a, b] = [first, second].map(varianceOfMean);
  const error = Math.sqrt(a + b);
  if (withoutNoise(error) === 0) return null;
  const difference = mean(second) - mean(first);
  const df = (a + b) ** 2 / (a ** 2 / (first.length - 1) + b ** 2 / (second.length - 1));
  const pooledDf = first.length + second.length - 2;
  const d = difference / Math.sqrt((squaredDeviations(first) + squaredDeviations(second)) / pooledDf);
  const t = difference / error;
  return { t, df, p: tBeyond(t, df), interval: tInterval(difference, error, df)!, g: d * (1 - 3 / (4 * pooledDf - 1)) };
}

/** The chance that `size` of the ranks, drawn at random, sum to `distance` or further from what is expected. */
function rankSumBeyond(ranks: readonly number[], size: number, distance: number): number {
  // Ties share ranks that end in a half, so all are doubled.
  const doubled = ranks.map((rank) => 2 * rank).sort((a, b) => a - b);
  const ways = Array.from({ length: size + 1 }, (_, count) => new Float64Array(2 * count * ranks.length + 1));
  ways[0][0] = 1;
  for (const [seen, rank] of doubled.entries()) {
    for (let count = Math.min(size, seen + 1); count > 0; count--) {
      const [fewer, these] = [ways[count - 1], ways[count]];
      for (let total = count * rank; total >= rank; total--) these[total] += fewer[total - rank];
    }
  }
  const all = [...ways[size]];
  return sum(all.filter((_, total) => Math.abs(total - size * (ranks.length + 1)) >= 2 * distance)) / sum(all);
}

export function mannWhitney(first: readonly number[], second: readonly number[]): MannWhitney | null {
  const people = first.length + second.length;
  const { ranks, ties } = midRanks([...second, ...first]);
  if (first.length === 0 || second.length === 0 || ties === people ** 3 - people) return null;
  const pairings = first.length * second.length;
  const u = sum(ranks.slice(0, second.length)) - (second.length * (second.length + 1)) / 2;
  const distance = Math.abs(u - pairings / 2);
  const exact = people <= EXACT_MANN_WHITNEY_UP_TO;
  const deviation = Math.sqrt((pairings / 12) * (people + 1 - ties / (people * (people - 1))));
  const p = exact
    ? rankSumBeyond(ranks, Math.min(first.length, second.length), distance)
    : 2 * normalBelow(-Math.max(0, distance - 0.5) / deviation);
  return { u, p: Math.min(1, p), exact, rankBiserial: (2 * u) / pairings - 1 };
}

/** A one-way ANOVA that does not take the groups to vary alike. Each group must vary. */
export function welchAnova(groups: Matrix): WelchAnova | null {
  const k = groups.length;
  if (k < 2 || groups.some((group) => !withoutNoise(Math.sqrt(varianceOfMean(group))))) return null;
  const weights = groups.map((group) => 1 / varianceOfMean(group));
  const total = sum(weights);
  const centre = sum(groups.map((group, index) => weights[index] * mean(group))) / total;
  const between = sum(groups.map((group, index) => weights[index] * (mean(group) - centre) ** 2)) / (k - 1);
  const unevenness = sum(groups.map(({ length }, index) => (1 - weights[index] / total) ** 2 / (length - 1)));
  const df2 = (k * k - 1) / (3 * unevenness);
  const f = between / (1 + (2 * (k - 2)) / (3 * df2));
  return { f, df1: k - 1, df2, p: fAbove(f, k - 1, df2) };
}

/** Null for two groups too, which have Mann and Whitney's exact test. */
export function kruskalWallis(groups: Matrix): KruskalWallis | null {
  if (groups.length < 3 || groups.some((group) => group.length === 0)) return null;
  const { ranks } = midRanks(groups.flat());
  const [people, spread] = [ranks.length, squaredDeviations(ranks)];
  if (spread === 0) return null;
  const between = sum(groups.map(({ length }) => length * (mean(ranks.splice(0, length)) - (people + 1) / 2) ** 2));
  const chiSquared = ((people - 1) * between) / spread;
  return { chiSquared, df: groups.length - 1, p: chiSquaredAbove(chiSquared, groups.length - 1) };
}
