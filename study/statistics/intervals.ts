import { columnsOf, type Interval, type Matrix, mean, squaredDeviations, sum, withoutNoise } from './descriptive.ts';
import { tQuantile } from './distributions.ts';

// Every interval is meant to hold the true value in 95% of studies, also in studies of four people. That is why all
// rest on Student's t: a percentile bootstrap of four people holds it in 80%.

/** Null for an error of zero, since a few people who happen to agree do not make a value certain. */
export function tInterval(centre: number, error: number, df: number): Interval | null {
  if (df < 1 || !withoutNoise(error)) return null;
  const margin = tQuantile(0.975, df) * error;
  return [centre - margin, centre + margin];
}

/** The square of a mean's standard error. */
export function varianceOfMean(values: readonly number[]): number {
  return squaredDeviations(values) / (values.length - 1) / values.length;
}

export function meanInterval(values: readonly number[]): Interval | null {
  return tInterval(mean(values), Math.sqrt(varianceOfMean(values)), values.length - 1);
}

/** Figures that are worked out from counts, or null where the counts do not allow one. */
type Statistics = (totals: readonly number[]) => (number | null)[];

/** The standard error of each statistic, from how it moves when each row of counts is left out in turn. */
function jackknifeErrors(rows: Matrix, statistics: Statistics): (number | null)[] {
  const totals = columnsOf(rows).map(sum);
  const without = rows.map((row) => statistics(totals.map((total, column) => total - row[column])));
  return without[0].map((_, index) => {
    const values = without.map((figures) => figures[index]);
    if (values.includes(null)) return null;
    return Math.sqrt((squaredDeviations(values as number[]) * (rows.length - 1)) / rows.length);
  });
}

/** An interval for each statistic of pooled counts. A row holds the counts of one independent unit, such as a person. */
export function jackknifeIntervals(rows: Matrix, statistics: Statistics): (Interval | null)[] {
  if (rows.length < 2) return [];
  const errors = jackknifeErrors(rows, statistics);
  return statistics(columnsOf(rows).map(sum)).map((value, index) =>
    value === null ? null : tInterval(value, errors[index] ?? 0, rows.length - 1),
  );
}

/**
 * Wilson's interval for a pooled share, from each person's part and whole. One person's answers are alike, so they count
 * only for as many independent answers as would vary as much as the people do.
 */
export function shareInterval(people: readonly (readonly [part: number, whole: number])[]): Interval | null {
  const rows = people.filter(([, whole]) => whole > 0);
  if (rows.length < 2) return null;
  const [part, whole] = columnsOf(rows).map(sum);
  const share = part / whole;
  const error = jackknifeErrors(rows, (totals) => [totals[0] / totals[1]])[0]!;
  const answers = withoutNoise(error) > 0 ? (share * (1 - share)) / error ** 2 : whole;
  const pull = tQuantile(0.975, rows.length - 1) ** 2 / answers;
  const margin = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return [-margin, margin].map((side) => withoutNoise((share + pull / 2 + side) / (1 + pull))) as Interval;
}
