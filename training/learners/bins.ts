import type { Dataset } from '../../analysis/models/trees/types.ts';

/** Quantiles of this many rows are as good as those of all. */
const QUANTILE_SAMPLE = 40_000;

/** A data set with each value replaced by its bin. A slot is a bin's place among the bins of all features. */
export interface BinnedRows {
  count: number;
  /** For each feature: a value's bin is the number of these that it exceeds. */
  thresholds: Float32Array[];
  /** For each feature, every row's bin. */
  columns: Uint8Array[];
  /** Each feature's first slot, then the number of slots. */
  firstSlots: Int32Array;
  /** Each feature's fullest bin. It is left out of `slots`, since most features are zero in most rows. */
  usualBins: Uint8Array;
  /** Row r has the slots from `rowStarts[r]` up to `rowStarts[r + 1]`. */
  slots: Uint16Array | Uint32Array;
  rowStarts: Uint32Array;
}

/** The shortest decimal near the middle, which keeps model files small. */
function thresholdBetween(low: number, high: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const threshold = Math.fround(Number(((low + high) / 2).toPrecision(digits)));
    if (threshold > low && threshold < high) return threshold;
  }
  return low;
}

function quantileThresholds(column: Float32Array, bins: number): Float32Array {
  const size = Math.min(column.length, QUANTILE_SAMPLE);
  const sample = new Float32Array(size);
  for (let i = 0; i < size; i++) sample[i] = column[Math.floor((i * column.length) / size)];
  const sorted = sample.filter(Number.isFinite).sort();
  const steps: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] > sorted[i - 1]) steps.push(i);

  // Bins left over by a very common value go to the others.
  const thresholds: number[] = [];
  let start = 0;
  steps.forEach((step, index) => {
    const binsLeft = bins - thresholds.length;
    const roomForAll = steps.length - index < binsLeft;
    if (binsLeft < 2 || (!roomForAll && step - start < (sorted.length - start) / binsLeft)) return;
    thresholds.push(thresholdBetween(sorted[step - 1], sorted[step]));
    start = step;
  });
  return Float32Array.from(thresholds);
}

function binColumn(column: Float32Array, thresholds: Float32Array, sizes: Uint32Array): Uint8Array {
  const bins = new Uint8Array(column.length);
  for (let row = 0; row < column.length; row++) {
    let low = 0;
    for (let high = thresholds.length; low < high;) {
      const middle = (low + high) >> 1;
      if (column[row] > thresholds[middle]) low = middle + 1;
      else high = middle;
    }
    bins[row] = low;
    sizes[low]++;
  }
  return bins;
}

export function binRows({ features, rows, labels }: Dataset, bins: number): BinnedRows {
  const count = labels.length;
  const width = features.length;
  const thresholds: Float32Array[] = [];
  const columns: Uint8Array[] = [];
  const firstSlots = new Int32Array(width + 1);
  const usualBins = new Uint8Array(width);
  const column = new Float32Array(count);
  let unusual = 0;
  for (let feature = 0; feature < width; feature++) {
    for (let row = 0; row < count; row++) column[row] = rows[row * width + feature];
    thresholds.push(quantileThresholds(column, bins));
    const sizes = new Uint32Array(thresholds[feature].length + 1);
    columns.push(binColumn(column, thresholds[feature], sizes));
    usualBins[feature] = sizes.indexOf(Math.max(...sizes));
    unusual += count - sizes[usualBins[feature]];
    firstSlots[feature + 1] = firstSlots[feature] + sizes.length;
  }

  const slots = firstSlots[width] <= 2 ** 16 ? new Uint16Array(unusual) : new Uint32Array(unusual);
  const rowStarts = new Uint32Array(count + 1);
  for (let row = 0, filled = 0; row < count; row++) {
    for (let feature = 0; feature < width; feature++) {
      const bin = columns[feature][row];
      if (bin !== usualBins[feature]) slots[filled++] = firstSlots[feature] + bin;
    }
    rowStarts[row + 1] = filled;
  }
  return { count, thresholds, columns, firstSlots, usualBins, slots, rowStarts };
}
