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

/** Gradient boosting on histograms. The same data and options give the same trees. */
export function trainTrees(data: Dataset, chosen: Partial<BoostingOptions> = {}): TreesJson {
  const options = { ...DEFAULT_BOOSTING, ...chosen };
  const { features, labels, weights } = data;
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
  const trees: number[][] = [];
  while (trees.length < options.trees) {
    let sampled = 0;
    for (let row = 0; row < count; row++) {
      if (random() >= options.rowShare) {
        rest[row - sampled] = row;
        continue;
      }
      sample[sampled++] = row;
      const weight = weights ? weights[row] : 1;
      const predicted = logistic ? sigmoid(margins[row]) : margins[row];
      derivatives[2 * row] = weight * (predicted - labels[row]);
      derivatives[2 * row + 1] = logistic ? weight * predicted * (1 - predicted) : weight;
    }
    const offered = shuffled(features.keys(), random).slice(0, Math.ceil(options.featureShare * features.length));
    trees.push(grower.grow(sample.subarray(0, sampled), rest.subarray(0, count - sampled), offered));
    options.onTree?.(trees.length, options.trees);
  }

  const totalGain = gains.reduce((sum, gain) => sum + gain, 0) || 1;
  const importances = Array.from(gains, (gain) => Number((gain / totalGain).toPrecision(3)));
  return { loss: options.loss, features: [...features], importances, bias, trees };
}
