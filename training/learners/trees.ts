import { MAX_TREE_DEPTH } from '../../analysis/models/limits.ts';
import { sigmoid } from '../../analysis/models/trees/predict.ts';
import type { BoostingOptions, Dataset, TreesJson } from '../../analysis/models/trees/types.ts';
import { seededRandom, shuffled } from '../../analysis/numbers.ts';
import { InputError } from '../../files/input-error.ts';
import { binRows } from './bins.ts';
import { TreeGrower } from './grow.ts';

export const DEFAULT_BOOSTING: BoostingOptions = {
  loss: 'logistic',
  trees: 200,
  depth: 6,
  learningRate: 0.1,
  l2: 1,
  minLeafWeight: 1,
  rowShare: 0.7,
  featureShare: 0.7,
  bins: 64,
  seed: 1,
};

/** Keeps the bias finite when every label is the same. */
const LEAST_PROBABILITY = 1e-4;

function startingMargin({ labels, weights }: Dataset, { loss }: BoostingOptions): number {
  let sum = 0;
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    sum += labels[row] * (weights?.[row] ?? 1);
    total += weights?.[row] ?? 1;
  }
  if (total === 0) throw new InputError('There is nothing to learn from: the pages have no labelled lines.');
  if (!Number.isFinite(sum)) throw new RangeError('A label or weight is not a number.');
  if (loss === 'squared') return sum / total;
  const share = Math.min(Math.max(sum / total, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY);
  return Math.log(share / (1 - share));
}

export interface GroupedDataset extends Dataset {
  /**
   * The number of each row's group, from 0 in rising order. Each group gets a bias of its own, which is not kept, so
   * the trees learn what ranks the rows within a group and not what tells the groups apart.
   */
  groups?: ArrayLike<number>;
}

/** Pulls a group's bias towards 0, as `l2` does a leaf's value. */
const GROUP_L2 = 0.05;

/** Moves each group's bias half of a Newton step, and its rows' margins with it. */
function fitGroups(groups: ArrayLike<number>, biases: Float64Array, { derivatives, margins }: TreeGrower): void {
  for (let first = 0, end = 0; first < groups.length; first = end) {
    const group = groups[first];
    let slope = GROUP_L2 * biases[group];
    let curve = GROUP_L2;
    for (; groups[end] === group; end++) {
      slope += derivatives[2 * end];
      curve += derivatives[2 * end + 1];
    }
    const step = -Math.max(-1, Math.min(1, slope / curve)) / 2;
    biases[group] += step;
    for (let row = first; row < end; row++) margins[row] += step;
  }
}

/** Gradient boosting on histograms. The same data and options give the same trees. */
export function trainTrees(data: GroupedDataset, chosen: Partial<BoostingOptions> = {}): TreesJson {
  const options = { ...DEFAULT_BOOSTING, ...chosen };
  const { features, labels, weights, groups } = data;
  const count = labels.length;
  if (data.rows.length !== count * features.length) {
    throw new RangeError(`${data.rows.length} values are not ${count} rows of ${features.length} features.`);
  }
  if (options.depth > MAX_TREE_DEPTH || options.bins > 256) {
    throw new RangeError(`Trees take a depth of up to ${MAX_TREE_DEPTH} and up to 256 bins.`);
  }

  const bias = Number(startingMargin(data, options).toPrecision(6));
  const grower = new TreeGrower(binRows(data, options.bins), options);
  const { margins, derivatives, gains } = grower;
  margins.fill(bias);
  const random = seededRandom(options.seed);
  const logistic = options.loss === 'logistic';
  const sample = new Int32Array(count);
  const rest = new Int32Array(count);
  const groupBiases = new Float64Array(groups ? groups[count - 1] + 1 : 0);
  const trees: number[][] = [];
  while (trees.length < options.trees) {
    let sampled = 0;
    for (let row = 0; row < count; row++) {
      if (random() >= options.rowShare) {
        rest[row - sampled] = row;
        if (!groups) continue;
      } else sample[sampled++] = row;
      const weight = weights ? weights[row] : 1;
      const predicted = logistic ? sigmoid(margins[row]) : margins[row];
      derivatives[2 * row] = weight * (predicted - labels[row]);
      derivatives[2 * row + 1] = logistic ? weight * predicted * (1 - predicted) : weight;
    }
    if (groups) fitGroups(groups, groupBiases, grower);
    const offered = shuffled(features.keys(), random).slice(0, Math.ceil(options.featureShare * features.length));
    trees.push(grower.grow(sample.subarray(0, sampled), rest.subarray(0, count - sampled), offered));
    options.onTree?.(trees.length, options.trees);
  }

  const totalGain = gains.reduce((sum, gain) => sum + gain, 0) || 1;
  const importances = Array.from(gains, (gain) => Number((gain / totalGain).toPrecision(3)));
  return { loss: options.loss, features: [...features], importances, bias, trees };
}
