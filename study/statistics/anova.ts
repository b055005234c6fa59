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

export interface Anova {
  ssCondition: number;
  ssPerson: number;
  ssError: number;
  f: number;
  df1: number;
  df2: number;
  p: number;
  /** Greenhouse and Geisser's, and the p with both degrees of freedom multiplied by it. */
  epsilon: number;
  pCorrected: number;
  partialEtaSquared: number;
  generalisedEtaSquared: number;
  /** Null for two conditions, which are always spherical, and for a singular covariance. */
  mauchly: Mauchly | null;
}

/** The covariance of normalised Helmert contrasts between the conditions, up to a factor that its users cancel. */
function contrastCovariance(matrix: Matrix): number[][] {
  const contrasts = matrix.map((row) =>
    row.slice(1).map((value, j) => (sum(row.slice(0, j + 1)) - (j + 1) * value) / Math.sqrt((j + 1) * (j + 2))),
  );
  const centred = columnsOf(contrasts).map((column) => {
    const centre = mean(column);
    return column.map((value) => value - centre);
  });
  return centred.map((a) => centred.map((b) => sum(a.map((value, person) => value * b[person]))));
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

function mauchlyTest(covariance: Matrix, trace: number, people: number): Mauchly | null {
  const q = covariance.length;
  if (q < 2 || people <= q) return null;
  const w = Math.min(1, determinant(covariance.map((row) => row.map((value) => value / (trace / q)))));
  if (w === 0) return null;
  const rho = 1 - (2 * q * q + q + 2) / (6 * q * (people - 1));
  const chiSquared = -(people - 1) * rho * Math.log(w);
  const df = (q * (q + 1)) / 2 - 1;
  // The second term of the expansion, as R has it.
  const omega =
    ((q + 2) * (q - 1) * (q - 2) * (2 * q ** 3 + 6 * q * q + 3 * (q + 1) + 2)) / (288 * ((people - 1) * q * rho) ** 2);
  const first = chiSquaredAbove(chiSquared, df);
  return { w, chiSquared, df, p: Math.min(1, first + omega * (chiSquaredAbove(chiSquared, df + 4) - first)) };
}

/** One-way repeated-measures ANOVA. Null with under two people or conditions, or with no error variance. */
export function repeatedMeasuresAnova(matrix: Matrix): Anova | null {
  const people = matrix.length;
  if (people < 2 || matrix[0].length < 2) return null;
  const conditions = matrix[0].length;
  const covariance = contrastCovariance(matrix);
  const ssError = sum(covariance.map((row, j) => row[j]));
  if (ssError <= NEGLIGIBLE * squaredDeviations(matrix.flat()) + NEGLIGIBLE ** 2) return null;
  const ssCondition = people * squaredDeviations(columnsOf(matrix).map(mean));
  const ssPerson = conditions * squaredDeviations(matrix.map(mean));
  const df1 = conditions - 1;
  const df2 = df1 * (people - 1);
  const f = ssCondition / df1 / (ssError / df2);
  const epsilon = ssError ** 2 / (df1 * sum(covariance.flat().map((value) => value * value)));
  return {
    ssCondition,
    ssPerson,
    ssError,
    f,
    df1,
    df2,
    p: fAbove(f, df1, df2),
    epsilon,
    pCorrected: fAbove(f, df1 * epsilon, df2 * epsilon),
    partialEtaSquared: ssCondition / (ssCondition + ssError),
    generalisedEtaSquared: ssCondition / (ssCondition + ssPerson + ssError),
    mauchly: mauchlyTest(covariance, ssError, people),
  };
}
