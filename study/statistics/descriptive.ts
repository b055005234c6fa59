export type Interval = [low: number, high: number];

/** A row for each person and a column for each condition. */
export type Matrix = readonly (readonly number[])[];

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null for a zero denominator, never 0 or NaN. */
export function ratio(numerator: number, denominator: number): number | null {
  return denominator === 0 ? null : numerator / denominator;
}

export function present<T>(values: readonly (T | null | undefined)[]): T[] {
  return values.filter((value) => value !== null && value !== undefined);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The mean of those values that exist, if any do. */
export function meanOfPresent(values: readonly (number | null | undefined)[]): number | null {
  const numbers = present(values);
  return ratio(sum(numbers), numbers.length);
}

export function squaredDeviations(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2));
}

export function standardDeviation(values: readonly number[]): number {
  return Math.sqrt(squaredDeviations(values) / (values.length - 1));
}

/** By linear interpolation, which is R's default. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = (sorted.length - 1) * share;
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export function median(values: readonly number[]): number | null {
  return values.length > 0 ? quantile(values, 0.5) : null;
}

/** Takes off the noise of floating point, which would split ties and hide zeros. */
export function withoutNoise(value: number): number {
  return Number(value.toFixed(12));
}

/** Ranks from 1, with ties sharing their mean rank, and Σ(t³ − t) over the sizes t of the ties. */
export function midRanks(values: readonly number[]): { ranks: number[]; ties: number } {
  const rounded = values.map(withoutNoise);
  const order = [...rounded.keys()].sort((a, b) => rounded[a] - rounded[b]);
  const ranks = values.map(() => 0);
  let ties = 0;
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && rounded[order[end]] === rounded[order[start]]) end++;
    for (const index of order.slice(start, end)) ranks[index] = (start + end + 1) / 2;
    ties += (end - start) ** 3 - (end - start);
  }
  return { ranks, ties };
}

/** Every two of the items, once and in their order. */
export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [T, T] => [first, second]));
}

export function columnsOf<T>(matrix: readonly (readonly T[])[]): T[][] {
  return matrix[0].map((_, column) => matrix.map((row) => row[column]));
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
