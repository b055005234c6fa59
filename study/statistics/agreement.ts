import { mean, sum } from './descriptive.ts';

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

export function krippendorffAlpha(items: Items, scale: 'nominal' | 'ordinal' | 'interval'): number | null {
  const paired = items.filter((item) => item.length >= 2);
  const all = paired.flat();
  const margins = [...tally(all)];
  const midRank = (value: number): number =>
    sum(margins.map(([other, count]) => (other < value ? count : other === value ? count / 2 : 0)));
  const ordinal: Distance = (a, b) => squared(midRank(a), midRank(b));
  const distance = { nominal, ordinal, interval: squared }[scale];
  const observed = sum(paired.map((item) => crossed(item, item, distance) / (item.length - 1)));
  return beyondChance(observed, crossed(all, all, distance) / (all.length - 1));
}
