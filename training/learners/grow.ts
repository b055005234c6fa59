import { type BoostingOptions, LEAF } from '../../analysis/models/trees/types.ts';
import type { BinnedRows } from './bins.ts';

/** Subtracted histograms carry rounding errors, which must not pass for a gain or for a leaf's weight. */
const NOISE = 1e-7;
const VALUE_DECIMALS = 5;

interface Split {
  feature: number;
  /** The last bin of the lower side. */
  bin: number;
  gain: number;
}

/** The shortest decimal that reads back as the same 32-bit float. */
function shortest(float: number): number {
  for (let digits = 1; ; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
}

/** Moves the rows at or below a bin to the front, keeping their order, and counts them. */
function partition(rows: Int32Array, column: Uint8Array, bin: number, spare: Int32Array): number {
  let lower = 0;
  let upper = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const above = (bin - column[row]) >>> 31;
    rows[lower] = spare[upper] = row;
    upper += above;
    lower += 1 - above;
  }
  rows.set(spare.subarray(0, upper), lower);
  return lower;
}

/** Grows one tree after another on the same rows. A histogram holds a pair of derivative sums for each slot. */
export class TreeGrower {
  /** Each row's first and second derivative of the loss, in pairs. */
  readonly derivatives: Float64Array;
  /** Each row's prediction so far. */
  readonly margins: Float64Array;
  /** The loss that each feature's splits have removed. */
  readonly gains: Float64Array;
  private readonly data: BinnedRows;
  private readonly options: BoostingOptions;
  private readonly histograms: Float64Array[];
  private readonly spare: Int32Array;
  /** The sampled rows' slots of the offered features. Row r has those from `spans[2r]` up to `spans[2r + 1]`. */
  private readonly offered: BinnedRows['slots'];
  private readonly spans: Uint32Array;
  private features: number[] = [];
  private nodes: number[] = [];

  constructor(data: BinnedRows, options: BoostingOptions) {
    this.data = data;
    this.options = options;
    this.derivatives = new Float64Array(2 * data.count);
    this.margins = new Float64Array(data.count);
    this.gains = new Float64Array(data.columns.length);
    this.spare = new Int32Array(data.count);
    this.offered = data.slots.slice();
    this.spans = new Uint32Array(2 * data.count);
    this.histograms = Array.from({ length: options.depth + 1 }, () => new Float64Array(2 * data.firstSlots.at(-1)!));
  }

  /** Learns from `sample`, and adds the tree's values to the margins of both `sample` and `rest`. */
  grow(sample: Int32Array, rest: Int32Array, features: number[]): number[] {
    this.features = features;
    this.nodes = [];
    this.gatherOffered(sample);
    this.growNode(sample, rest, 0, this.fillHistogram(this.histograms[0], sample));
    return this.nodes;
  }

  /** Every level of a tree counts the rows again, so it pays to leave out the other features once. */
  private gatherOffered(sample: Int32Array): void {
    const { slots, rowStarts, firstSlots } = this.data;
    const { offered, spans } = this;
    const isOffered = new Uint8Array(firstSlots.at(-1)!);
    for (const feature of this.features) isOffered.fill(1, firstSlots[feature], firstSlots[feature + 1]);
    for (let i = 0, filled = 0; i < sample.length; i++) {
      const row = sample[i];
      spans[2 * row] = filled;
      for (let at = rowStarts[row] | 0, end = rowStarts[row + 1] | 0; at < end; at++) {
        const slot = slots[at];
        offered[filled] = slot;
        filled += isOffered[slot];
      }
      spans[2 * row + 1] = filled;
    }
  }

  private growNode(sample: Int32Array, rest: Int32Array, depth: number, histogram: Float64Array): void {
    const { derivatives, margins, options, data } = this;
    let slope = 0;
    let curve = 0;
    for (let i = 0; i < sample.length; i++) {
      slope += derivatives[2 * sample[i]];
      curve += derivatives[2 * sample[i] + 1];
    }
    const value = Number(((-options.learningRate * slope) / (curve + options.l2 + NOISE)).toFixed(VALUE_DECIMALS)) || 0;
    const split = depth < options.depth ? this.bestSplit(histogram, slope, curve) : undefined;
    if (!split) {
      this.nodes.push(LEAF, value);
      for (let i = 0; i < sample.length; i++) margins[sample[i]] += value;
      for (let i = 0; i < rest.length; i++) margins[rest[i]] += value;
      return;
    }

    const { feature, bin, gain } = split;
    this.gains[feature] += gain;
    this.nodes.push(feature, value, shortest(data.thresholds[feature][bin]));
    const cut = partition(sample, data.columns[feature], bin, this.spare);
    const restCut = partition(rest, data.columns[feature], bin, this.spare);
    const [lower, upper] = [sample.subarray(0, cut), sample.subarray(cut)];

    // Only the smaller side is counted; the other is what remains of its parent.
    const lowerIsSmaller = lower.length < upper.length;
    const smaller = this.histograms[depth + 1];
    if (depth + 1 < options.depth) {
      this.fillHistogram(smaller, lowerIsSmaller ? lower : upper);
      for (let i = 0; i < histogram.length; i++) histogram[i] -= smaller[i];
    }
    this.growNode(lower, rest.subarray(0, restCut), depth + 1, lowerIsSmaller ? smaller : histogram);
    this.growNode(upper, rest.subarray(restCut), depth + 1, lowerIsSmaller ? histogram : smaller);
  }

  private fillHistogram(histogram: Float64Array, rows: Int32Array): Float64Array {
    const { derivatives, offered, spans } = this;
    histogram.fill(0);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const slope = derivatives[2 * row];
      const curve = derivatives[2 * row + 1];
      for (let at = spans[2 * row] | 0, end = spans[2 * row + 1] | 0; at < end; at++) {
        const cell = offered[at] << 1;
        histogram[cell] += slope;
        histogram[cell + 1] += curve;
      }
    }
    return histogram;
  }

  private bestSplit(histogram: Float64Array, slope: number, curve: number): Split | undefined {
    const { firstSlots, usualBins } = this.data;
    const { l2 } = this.options;
    const leastWeight = Math.max(this.options.minLeafWeight, NOISE);
    const unsplit = slope ** 2 / (curve + l2);
    let best: Split | undefined;
    let bestGain = NOISE;
    for (const feature of this.features) {
      const first = firstSlots[feature];
      const usual = first + usualBins[feature];
      // The usual bin was never counted, so sums run towards it from either end.
      for (let step = 1; step >= -1; step -= 2) {
        let sideSlope = 0;
        let sideCurve = 0;
        for (let slot = step > 0 ? first : firstSlots[feature + 1] - 1; slot !== usual; slot += step) {
          sideSlope += histogram[2 * slot];
          sideCurve += histogram[2 * slot + 1];
          if (sideCurve < leastWeight) continue;
          if (curve - sideCurve < leastWeight) break;
          const otherSlope = slope - sideSlope;
          const gain =
            (sideSlope * sideSlope) / (sideCurve + l2) + (otherSlope * otherSlope) / (curve - sideCurve + l2) - unsplit;
          if (gain <= bestGain) continue;
          bestGain = gain;
          best = { feature, bin: slot - first - (step > 0 ? 0 : 1), gain };
        }
      }
    }
    return best;
  }
}
