import { columnsOf, type Interval, mean, sum, withoutNoise } from './descriptive.ts';
import { jackknifeIntervals } from './intervals.ts';

/** The ratings that each item got. Who gave which does not matter, and their number may differ. */
export type Items = readonly (readonly number[])[];

const nominal = (a: number, b: number): number => Number(a !== b);

/** How many pairings of a value of one list with a value of the other disagree. */
function crossed(first: readonly number[], second: readonly number[]): number {
  const countIn = (values: readonly number[], value: number): number => values.filter((one) => one === value).length;
  const agreeing = [...new Set(first)].map((value) => countIn(first, value) * countIn(second, value));
  return first.length * second.length - sum(agreeing);
}

/** Each coefficient is one less the ratio of the disagreement seen to that of chance; null if chance gives none. */
function beyondChance(observed: number, expected: number): number | null {
  return expected > 0 ? 1 - observed / expected : null;
}

export function cohenKappa(pairs: Items): number | null {
  const [first, second] = [0, 1].map((rater) => pairs.map((pair) => pair[rater]));
  const observed = sum(pairs.map(([a, b]) => nominal(a, b)));
  return beyondChance(observed, crossed(first, second) / pairs.length);
}

/** Null unless every item has the same number of ratings, and at least two. */
export function fleissKappa(items: Items): number | null {
  const raters = items[0]?.length ?? 0;
  if (raters < 2 || items.some((item) => item.length !== raters)) return null;
  const all = items.flat();
  const observed = mean(items.map((item) => crossed(item, item))) / (raters * (raters - 1));
  return beyondChance(observed, crossed(all, all) / all.length ** 2);
}

type Scale = 'nominal' | 'ordinal';

/** Each item's counts, which add up over items, and Krippendorff's α as a function of their totals. */
function coincidencesOf(
  items: Items,
  scale: Scale,
): [counts: number[][], alpha: (totals: readonly number[]) => number | null] {
  const paired = items.filter((item) => item.length >= 2);
  const values = [...new Set(paired.flat())].sort((a, b) => a - b);
  const cells = values.flatMap((_a, a) => values.map((_b, b) => [a, b]));
  const counts = paired.map((item) => {
    const own = values.map((value) => item.filter((rating) => rating === value).length);
    return cells.map(([a, b]) => (own[a] * (own[b] - Number(a === b))) / (item.length - 1));
  });
  function alpha(totals: readonly number[]): number | null {
    const margins = values.map((_, a) => withoutNoise(sum(totals.slice(a * values.length, (a + 1) * values.length))));
    // On an ordinal scale, two grades are as far apart as there are ratings between them.
    const places = margins.map((count, a) => sum(margins.slice(0, a)) + count / 2);
    const distances = cells.map(([a, b]) => (scale === 'nominal' ? nominal(a, b) : (places[a] - places[b]) ** 2));
    const expected = sum(cells.map(([a, b], cell) => margins[a] * margins[b] * distances[cell])) / (sum(margins) - 1);
    return beyondChance(sum(totals.map((total, cell) => total * distances[cell])), expected);
  }
  return [counts, alpha];
}

export function krippendorffAlpha(items: Items, scale: Scale): number | null {
  const [counts, alpha] = coincidencesOf(items, scale);
  return counts.length > 0 ? alpha(columnsOf(counts).map(sum)) : null;
}

/** How far α might differ on other items, with the same raters. */
export function alphaInterval(items: Items, scale: Scale): Interval | null {
  const [counts, alpha] = coincidencesOf(items, scale);
  const [interval] = jackknifeIntervals(counts, (totals) => [alpha(totals)]);
  return interval ? [Math.max(-1, interval[0]), Math.min(1, interval[1])] : null;
}
