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
export const noncentralTAbove = (t: number, df: number, shift: number): number =>
  1 - jStat.noncentralt.cdf(t, df, shift);
export const chiSquaredAbove = (x: number, df: number): number => Math.max(0, 1 - jStat.chisquare.cdf(x, df));

/** Through the beta function, which keeps the digits of a small p that `1 - cdf` would lose. */
export const fAbove = (f: number, df1: number, df2: number): number =>
  jStat.ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);

export const tBeyond = (t: number, df: number): number => fAbove(t * t, 1, df);

/** The chance of `heads` or fewer in so many tosses of a coin, for `heads` below `tosses`. */
export const halfBinomialBelow = (heads: number, tosses: number): number => jStat.ibeta(0.5, tosses - heads, heads + 1);
