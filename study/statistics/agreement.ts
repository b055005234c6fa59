import { columnsOf, type Interval, mean, sum, withoutNoise } from './descriptive.ts';
import { jackknifeIntervals } from './intervals.ts';

/** The ratings that each item got. Who gave which does not matter, and their number may differ. */
export type Items = readonly (readonly number[])[];

type Distance = (a: number, b: number) => number;

const nominal: Distance = (a, b) => Number(a !== b);
const squared: Distance = (a, b) => (a - b) ** 2;

function tally(values: readonly number[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The distance summed over every pairing of a value of one list with a value of the other. */
function crossed(first: readonly number[], second: readonly number[], distance: Distance): number {
  const others = [...tally(second)];
  return sum([...tally(first)].flatMap(([a, countA]) => others.map(([b, countB]) => countA * countB * distance(a, b))));
}

/** Each coefficient is one less the ratio of the disagreement seen to that of chance; null if chance gives none. */
function beyondChance(observed: number, expected: number): number | null {
  return expected > 0 ? 1 - observed / expected : null;
}

export function cohenKappa(pairs: Items, weights: 'none' | 'squared' = 'none'): number | null {
  const distance = weights === 'squared' ? squared : nominal;
  const [first, second] = [0, 1].map((rater) => pairs.map((pair) => pair[rater]));
  const observed = sum(pairs.map(([a, b]) => distance(a, b)));
  return beyondChance(observed, crossed(first, second, distance) / pairs.length);
}

/** Null unless every item has the same number of ratings, and at least two. */
export function fleissKappa(items: Items): number | null {
  const raters = items[0]?.length ?? 0;
  if (raters < 2 || items.some((item) => item.length !== raters)) return null;
  const all = items.flat();
  const observed = mean(items.map((item) => crossed(item, item, nominal))) / (raters * (raters - 1));
  return beyondChance(observed, crossed(all, all, nominal) / all.length ** 2);
}

type Scale = 'nominal' | 'ordinal' | 'interval';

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
    const places = scale === 'ordinal' ? margins.map((count, a) => sum(margins.slice(0, a)) + count / 2) : values;
    const distances = cells.map(([a, b]) => (scale === 'nominal' ? nominal : squared)(places[a], places[b]));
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
