import { columnsOf, type Matrix, mean, squaredDeviations, sum } from './descriptive.ts';
import { chiSquaredAbove, fAbove } from './distributions.ts';

/** A share of the total variation that is only floating point's noise. */
const NEGLIGIBLE = 1e-12;

export interface Mauchly {
  w: number;
  chiSquared: number;
  df: number;
  p: number;
}

export interface Effect {
  f: number;
  df1: number;
  df2: number;
  p: number;
  /** The p with both degrees of freedom multiplied by Greenhouse and Geisser's ε. Between groups, it is `p`. */
  pCorrected: number;
  partialEtaSquared: number;
  generalisedEtaSquared: number;
}

interface Sphericity {
  epsilon: number;
  /** Null for two conditions, which are always spherical, and for a singular covariance. */
  mauchly: Mauchly | null;
}

export interface Anova extends Effect, Sphericity {
  ssCondition: number;
  ssPerson: number;
  ssError: number;
}

export interface MixedAnova extends Sphericity {
  /** Null if the people of each group all have the same mean. */
  group: Effect | null;
  level: Effect;
  interaction: Effect;
}

/** A sum of squares and its degrees of freedom. */
type Source = [squares: number, df: number];

/** Normalised Helmert contrasts, which hold all that differs between one person's conditions. */
function contrastsOf(row: readonly number[]): number[] {
  return row.slice(1).map((value, j) => (sum(row.slice(0, j + 1)) - (j + 1) * value) / Math.sqrt((j + 1) * (j + 2)));
}

/** The covariance of the columns within the groups, up to a factor that its users cancel. */
function pooledCovariance(groups: readonly Matrix[]): number[][] {
  const centred = columnsOf(
    groups.flatMap((rows) => {
      const centres = columnsOf(rows).map(mean);
      return rows.map((row) => row.map((value, column) => value - centres[column]));
    }),
  );
  return centred.map((a) => centred.map((b) => sum(a.map((value, person) => value * b[person]))));
}

/** The sum of squares of the groups' means around the mean of all. */
function betweenGroups(groups: Matrix): number {
  const centre = mean(groups.flat());
  return sum(groups.map((values) => values.length * (mean(values) - centre) ** 2));
}

/** Of a covariance matrix, which needs no pivoting. Zero if it is singular. */
function determinant(matrix: Matrix): number {
  const rows = matrix.map((row) => [...row]);
  let product = 1;
  for (const [j, pivot] of rows.entries()) {
    if (pivot[j] < NEGLIGIBLE) return 0;
    product *= pivot[j];
    for (const row of rows.slice(j + 1)) {
      const factor = row[j] / pivot[j];
      for (let column = j; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return product;
}

function mauchlyTest(covariance: Matrix, trace: number, freedom: number): Mauchly | null {
  const q = covariance.length;
  if (q < 2 || freedom < q) return null;
  const w = Math.min(1, determinant(covariance.map((row) => row.map((value) => value / (trace / q)))));
  if (w === 0) return null;
  const rho = 1 - (2 * q * q + q + 2) / (6 * q * freedom);
  const chiSquared = -freedom * rho * Math.log(w);
  const df = (q * (q + 1)) / 2 - 1;
  // The second term of the expansion, as R has it.
  const omega =
    ((q + 2) * (q - 1) * (q - 2) * (2 * q ** 3 + 6 * q * q + 3 * (q + 1) + 2)) / (288 * (freedom * q * rho) ** 2);
  const first = chiSquaredAbove(chiSquared, df);
  return { w, chiSquared, df, p: Math.min(1, first + omega * (chiSquaredAbove(chiSquared, df + 4) - first)) };
}

interface Partition extends Sphericity {
  sources: Record<'group' | 'person' | 'level' | 'interaction' | 'error', Source>;
  test(effect: Source, against: Source, epsilon?: number): Effect;
}

/** Parts the variation of groups whose people each have a value at every level. Null if none of it is error. */
function partition(groups: readonly Matrix[]): Partition | null {
  const freedom = sum(groups.map(({ length }) => length - 1));
  if (freedom < 1 || groups.some(({ length }) => length === 0) || groups[0][0].length < 2) return null;
  const levels = groups[0][0].length;
  const contrasts = groups.map((rows) => rows.map(contrastsOf));
  const covariance = pooledCovariance(contrasts);
  const ssError = sum(covariance.map((row, j) => row[j]));
  if (ssError <= NEGLIGIBLE * squaredDeviations(groups.flat(2)) + NEGLIGIBLE ** 2) return null;
  const byContrast = covariance.map((_, j) => contrasts.map((rows) => rows.map((row) => row[j])));
  const personMeans = groups.map((rows) => rows.map(mean));
  const ssPerson = levels * sum(personMeans.map(squaredDeviations));
  // Type III: each group counts alike for the effect of the level, however many people it has.
  const ssLevel =
    sum(byContrast.map((values) => sum(values.map(mean)) ** 2)) / sum(groups.map(({ length }) => 1 / length));
  return {
    sources: {
      group: [levels * betweenGroups(personMeans), groups.length - 1],
      person: [ssPerson, freedom],
      level: [ssLevel, levels - 1],
      interaction: [sum(byContrast.map(betweenGroups)), (groups.length - 1) * (levels - 1)],
      error: [ssError, freedom * (levels - 1)],
    },
    epsilon: ssError ** 2 / ((levels - 1) * sum(covariance.flat().map((value) => value * value))),
    mauchly: mauchlyTest(covariance, ssError, freedom),
    test([squares, df1], [error, df2], epsilon = 1) {
      const f = squares / df1 / (error / df2);
      return {
        f,
        df1,
        df2,
        p: fAbove(f, df1, df2),
        pCorrected: fAbove(f, df1 * epsilon, df2 * epsilon),
        partialEtaSquared: squares / (squares + error),
        generalisedEtaSquared: squares / (squares + ssPerson + ssError),
      };
    },
  };
}

/** One-way repeated-measures ANOVA. Null with under two people or conditions, or with no error variance. */
export function repeatedMeasuresAnova(matrix: Matrix): Anova | null {
  const parts = partition([matrix]);
  if (!parts) return null;
  const { sources, epsilon, mauchly, test } = parts;
  const { level, person, error } = sources;
  const squares = { ssCondition: level[0], ssPerson: person[0], ssError: error[0] };
  return { ...squares, ...test(level, error, epsilon), epsilon, mauchly };
}

/** ANOVA with one factor between people and one within. Each group is a matrix whose columns are the same levels. */
export function mixedAnova(groups: readonly Matrix[]): MixedAnova | null {
  const parts = groups.length > 1 && partition(groups);
  if (!parts) return null;
  const { sources, epsilon, mauchly, test } = parts;
  const { group, person, level, interaction, error } = sources;
  return {
    group: person[0] > NEGLIGIBLE * error[0] ? test(group, person) : null,
    level: test(level, error, epsilon),
    interaction: test(interaction, error, epsilon),
    epsilon,
    mauchly,
  };
}
