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

function quantileThresholds({ features, rows, labels }: Dataset, feature: number, bins: number): Float32Array {
  const size = Math.min(labels.length, QUANTILE_SAMPLE);
  const sample = new Float32Array(size);
  for (let i = 0; i < size; i++) sample[i] = rows[Math.floor((i * labels.length) / size) * features.length + feature];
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

function binOf(value: number, thresholds: Float32Array): number {
  let low = 0;
  for (let high = thresholds.length; low < high;) {
    const middle = (low + high) >> 1;
    if (value > thresholds[middle]) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function binRows(data: Dataset, bins: number): BinnedRows {
  const { features, rows, labels } = data;
  const count = labels.length;
  const width = features.length;
  const thresholds = features.map((_, feature) => quantileThresholds(data, feature, bins));
  const columns = features.map(() => new Uint8Array(count));
  const firstSlots = new Int32Array(width + 1);
  thresholds.forEach(({ length }, feature) => (firstSlots[feature + 1] = firstSlots[feature] + length + 1));
  const sizes = new Uint32Array(firstSlots[width]);
  for (let row = 0, at = 0; row < count; row++) {
    for (let feature = 0; feature < width; feature++, at++) {
      // Neighbouring rows are of one page, and share many values.
      const column = columns[feature];
      const bin = row > 0 && rows[at] === rows[at - width] ? column[row - 1] : binOf(rows[at], thresholds[feature]);
      column[row] = bin;
      sizes[firstSlots[feature] + bin]++;
    }
  }
  let unusual = 0;
  const usualBins = Uint8Array.from(features, (_, feature) => {
    const own = sizes.subarray(firstSlots[feature], firstSlots[feature + 1]);
    const most = Math.max(...own);
    unusual += count - most;
    return own.indexOf(most);
  });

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
