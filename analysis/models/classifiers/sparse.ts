/** A row's values that are not zero, after a constant 1 at index 0 which gives every model its bias. */
export interface SparseRow {
  size: number;
  indices: Int32Array;
  values: Float32Array;
}

export function emptyRow(width: number): SparseRow {
  return { size: 0, indices: new Int32Array(width + 1), values: new Float32Array(width + 1) };
}

export function toSparse(row: ArrayLike<number>, into: SparseRow = emptyRow(row.length)): SparseRow {
  const { indices, values } = into;
  values[0] = 1;
  let size = 1;
  for (let feature = 0; feature < row.length; feature++) {
    if (row[feature] === 0) continue;
    indices[size] = feature + 1;
    values[size++] = row[feature];
  }
  into.size = size;
  return into;
}

export function squaredLength({ size, values }: SparseRow): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += values[i] * values[i];
  return sum;
}

/** Keeps stored weights short. */
export function rounded(weights: Iterable<number>): number[] {
  return Array.from(weights, (weight) => Number(weight.toPrecision(4)));
}
