import { columnsOf, type Matrix, midRanks, squaredDeviations, sum } from './descriptive.ts';
import { chiSquaredAbove } from './distributions.ts';

export interface Friedman {
  chiSquared: number;
  df: number;
  p: number;
  kendallW: number;
}

/** Null with under two people or conditions, or when everyone ties in all conditions. */
export function friedmanTest(matrix: Matrix): Friedman | null {
  const n = matrix.length;
  if (n < 2) return null;
  const k = matrix[0].length;
  const ranked = matrix.map(midRanks);
  const untied = n * k * (k * k - 1) - sum(ranked.map(({ ties }) => ties));
  if (untied === 0) return null;
  const rankSums = columnsOf(ranked.map(({ ranks }) => ranks)).map(sum);
  const chiSquared = (12 * (k - 1) * squaredDeviations(rankSums)) / untied;
  return { chiSquared, df: k - 1, p: chiSquaredAbove(chiSquared, k - 1), kendallW: chiSquared / (n * (k - 1)) };
}
