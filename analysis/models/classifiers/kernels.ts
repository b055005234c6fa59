import { rounded, type SparseRow, squaredLength } from './sparse.ts';
import type { ClassifierJson } from './types.ts';

/** Kernel rows that an RBF machine keeps while it learns; past this they are worked out again. */
const KERNEL_CACHE_BYTES = 384 * 2 ** 20;

/** A weighted sum of examples in a kernel's space, as it is being learned. */
export interface Machine {
  /** The kernel of an example with itself. */
  self(example: number): number;
  margin(example: number): number;
  add(example: number, amount: number): void;
  toJson(): ClassifierJson;
}

export function linearMargin(weights: Float64Array, { size, indices, values }: SparseRow): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += weights[indices[i]] * values[i];
  return sum;
}

export function addRow(weights: Float64Array, { size, indices, values }: SparseRow, amount: number): void {
  for (let i = 0; i < size; i++) weights[indices[i]] += amount * values[i];
}

/** x·y + 1 */
export function linearMachine(rows: SparseRow[], width: number): Machine {
  const weights = new Float64Array(width + 1);
  return {
    self: (example) => squaredLength(rows[example]),
    margin: (example) => linearMargin(weights, rows[example]),
    add: (example, amount) => addRow(weights, rows[example], amount),
    toJson: () => ({ form: 'linear', weights: rounded(weights) }),
  };
}

/** `weights` is a square of which only the upper triangle is used. */
export function quadraticMargin(weights: Float64Array, side: number, { size, indices, values }: SparseRow): number {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const base = indices[i] * side;
    let partial = 0;
    for (let j = i; j < size; j++) partial += weights[base + indices[j]] * values[j];
    sum += partial * values[i];
  }
  return sum;
}

/** (x·y + 1)², expanded into a weight for each pair of features, so that no support vector needs keeping. */
export function quadraticMachine(rows: SparseRow[], width: number): Machine {
  const side = width + 1;
  const weights = new Float64Array(side * side);
  return {
    self: (example) => squaredLength(rows[example]) ** 2,
    margin: (example) => quadraticMargin(weights, side, rows[example]),
    add(example, amount) {
      const { size, indices, values } = rows[example];
      for (let i = 0; i < size; i++) {
        const base = indices[i] * side;
        const scaled = amount * values[i];
        weights[base + indices[i]] += scaled * values[i];
        for (let j = i + 1; j < size; j++) weights[base + indices[j]] += 2 * scaled * values[j];
      }
    },
    toJson: () => ({
      form: 'quadratic',
      weights: Array.from({ length: side }, (_, i) => rounded(weights.subarray(i * side + i, (i + 1) * side))),
    }),
  };
}

/** Writes a row's kernel with each of `vectors`. They are indexed by feature, so only shared features cost time. */
export function radialKernel(
  vectors: SparseRow[],
  width: number,
  gamma: number,
): (row: SparseRow, into: Float32Array) => Float32Array {
  const lists = Array.from({ length: width + 1 }, () => ({ owners: [] as number[], values: [] as number[] }));
  vectors.forEach(({ size, indices, values }, owner) => {
    for (let i = 0; i < size; i++) {
      lists[indices[i]].owners.push(owner);
      lists[indices[i]].values.push(values[i]);
    }
  });
  const columns = lists.map(({ owners, values }) => ({
    owners: Int32Array.from(owners),
    values: Float32Array.from(values),
  }));
  const lengths = Float64Array.from(vectors, squaredLength);
  const distances = new Float64Array(vectors.length);
  return (row, into) => {
    distances.set(lengths);
    for (let i = 0; i < row.size; i++) {
      const { owners, values } = columns[row.indices[i]];
      const twice = 2 * row.values[i];
      for (let at = 0; at < owners.length; at++) distances[owners[at]] -= twice * values[at];
    }
    const length = squaredLength(row);
    for (let owner = 0; owner < distances.length; owner++)
      into[owner] = Math.exp(-gamma * (distances[owner] + length)) + 1;
    return into;
  };
}

function meanSquaredDistance(rows: SparseRow[], width: number): number {
  const centre = new Float64Array(width + 1);
  for (const row of rows) addRow(centre, row, 1 / rows.length);
  return (2 * rows.reduce((sum, row) => sum + squaredLength(row) - linearMargin(centre, row), 0)) / rows.length;
}

/** exp(-γ|x - y|²) + 1, where 1/γ is the mean squared distance between two examples. */
export function radialMachine(rows: SparseRow[], width: number): Machine {
  const [gamma] = rounded([1 / Math.max(meanSquaredDistance(rows, width), 1e-6)]);
  const kernel = radialKernel(rows, width, gamma);
  const weights = new Float64Array(rows.length);
  const margins = new Float64Array(rows.length);
  const cached = new Map<number, Float32Array>();
  const spare = new Float32Array(rows.length);
  return {
    self: () => 2,
    margin: (example) => margins[example],
    add(example, amount) {
      if (!cached.has(example) && cached.size * spare.byteLength < KERNEL_CACHE_BYTES) {
        cached.set(example, kernel(rows[example], new Float32Array(rows.length)));
      }
      const similarities = cached.get(example) ?? kernel(rows[example], spare);
      for (let other = 0; other < margins.length; other++) margins[other] += amount * similarities[other];
      weights[example] += amount;
      if (Math.abs(weights[example]) < 1e-12) cached.delete(example);
    },
    toJson() {
      const support = [...rows.keys()].filter((example) => Math.abs(weights[example]) >= 1e-12);
      const vectors = support.map((example) => {
        const dense = new Float64Array(width + 1);
        addRow(dense, rows[example], 1);
        return rounded(dense.subarray(1));
      });
      return { form: 'radial', gamma, weights: rounded(support.map((example) => weights[example])), vectors };
    },
  };
}
