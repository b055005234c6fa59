import { seededRandom } from '../../analysis/numbers.ts';
import { type Interval, type Matrix, present, quantile } from './descriptive.ts';

export const BOOTSTRAP_DRAWS = 2000;

/**
 * 95% percentile intervals from drawing people with replacement. A row holds a person's totals over all their trials,
 * so a draw costs the same however long the study was; `statistics` gets the sums of the drawn rows.
 * An interval is null with under two people, or if over 5% of the draws leave its statistic undefined.
 */
export function bootstrap<Name extends string>(
  people: Matrix,
  statistics: (totals: readonly number[]) => Record<Name, number | null>,
  seed: number,
  draws = BOOTSTRAP_DRAWS,
): Partial<Record<Name, Interval | null>> {
  if (people.length < 2) return {};
  const random = seededRandom(seed);
  const drawn = Array.from({ length: draws }, () => {
    const totals = people[0].map(() => 0);
    for (let count = 0; count < people.length; count++) {
      const person = people[Math.floor(random() * people.length)];
      for (let column = 0; column < totals.length; column++) totals[column] += person[column];
    }
    return statistics(totals);
  });
  const intervals: Partial<Record<Name, Interval | null>> = {};
  for (const name of Object.keys(drawn[0]) as Name[]) {
    const values = present<number>(drawn.map((draw) => draw[name]));
    intervals[name] = values.length < 0.95 * draws ? null : [quantile(values, 0.025), quantile(values, 0.975)];
  }
  return intervals;
}

export function bootstrapMean(values: readonly number[], seed: number, draws?: number): Interval | null {
  const people = values.map((value) => [value]);
  return bootstrap(people, ([total]) => ({ mean: total / values.length }), seed, draws).mean ?? null;
}
