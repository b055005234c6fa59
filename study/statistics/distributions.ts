import { createRequire } from 'node:module';

/** The part of jStat that is used here; it ships no types. */
interface JStat {
  ibeta(x: number, a: number, b: number): number;
  chisquare: { cdf(x: number, df: number): number };
  normal: { cdf(x: number, mean: number, sd: number): number; inv(p: number, mean: number, sd: number): number };
  studentt: { inv(p: number, df: number): number };
  noncentralt: { cdf(x: number, df: number, shift: number): number };
}

const jStat = createRequire(import.meta.url)('jstat') as JStat;

export const normalBelow = (z: number): number => jStat.normal.cdf(z, 0, 1);
export const normalQuantile = (p: number): number => jStat.normal.inv(p, 0, 1);
export const tQuantile = (p: number, df: number): number => jStat.studentt.inv(p, df);
const noncentralTAbove = (t: number, df: number, shift: number): number => 1 - jStat.noncentralt.cdf(t, df, shift);
export const chiSquaredAbove = (x: number, df: number): number => Math.max(0, 1 - jStat.chisquare.cdf(x, df));

/** Through the beta function, which keeps the digits of a small p that `1 - cdf` would lose. */
export const fAbove = (f: number, df1: number, df2: number): number =>
  jStat.ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);

export const tBeyond = (t: number, df: number): number => fAbove(t * t, 1, df);

/** The chance of `heads` or fewer in so many tosses of a coin, for `heads` below `tosses`. */
export const halfBinomialBelow = (heads: number, tosses: number): number => jStat.ibeta(0.5, tosses - heads, heads + 1);

const POWER = 0.8;
/** No study recruits more, and an effect that needs more is no estimate of anything. */
export const MAX_PEOPLE = 100_000;

/**
 * The people that a two-sided t test needs to find an effect with 80% power: in all for a paired test's d_z, or in each of
 * two groups for their d. Null if that is over the most.
 */
export function peopleNeeded(effect: number, alpha = 0.05, groups: 1 | 2 = 1): number | null {
  const shift = Math.abs(effect) / Math.sqrt(groups);
  // The normal shortcut is a few people too low, so counting up from it ends soon.
  const shortcut = ((normalQuantile(1 - alpha / 2) + normalQuantile(POWER)) / shift) ** 2;
  if (shortcut > MAX_PEOPLE) return null;
  for (let people = Math.max(2, Math.floor(shortcut)); ; people++) {
    const df = groups * (people - 1);
    if (!(noncentralTAbove(tQuantile(1 - alpha / 2, df), df, shift * Math.sqrt(people)) < POWER)) return people;
  }
}
