import { scratch } from '../../scratch.ts';
import { MAX_TREE_DEPTH, MAX_TREES } from '../limits.ts';
import { ModelFault } from '../model-file.ts';
import { LEAF, type Loss, type TreesJson } from './types.ts';

/** A row walks so many trees at once, so that one's wait for memory hides the others'. */
const ABREAST = 4;

export interface Contribution {
  feature: string;
  value: number;
  /** What it added to the margin: to the log-odds, under the logistic loss. */
  contribution: number;
}

export function sigmoid(margin: number): number {
  return 1 / (1 + Math.exp(-margin));
}

function treeFault(tree: unknown, cause: string): ModelFault {
  return new ModelFault(`a tree ${cause}`, JSON.stringify(tree));
}

function depthOf(tree: number[]): number {
  if (!Array.isArray(tree) || !tree.every(Number.isFinite)) throw treeFault(tree, 'is not a list of numbers');
  const pending = [0];
  let deepest = 0;
  let at = 0;
  while (at < tree.length && pending.length > 0) {
    const depth = pending.pop()!;
    if (depth > deepest) deepest = depth;
    if (tree[at] !== LEAF) pending.push(depth + 1, depth + 1);
    at += tree[at] === LEAF ? 2 : 3;
  }
  if (pending.length > 0 || at !== tree.length) throw treeFault(tree, 'has too few or too many numbers');
  if (deepest > MAX_TREE_DEPTH) throw treeFault(tree, `is more than ${MAX_TREE_DEPTH} levels deep`);
  return deepest;
}

/**
 * Boosted trees, ready to predict. Each is padded to full depth, so that a row finds its leaf without a branch to
 * mispredict. They share one heap: T trees have the roots T to 2T - 1, and node n has the children 2n and 2n + 1.
 */
export class BoostedTrees {
  readonly features: readonly string[];
  private readonly loss: Loss;
  private readonly bias: number;
  private readonly firstRoot: number;
  private readonly columns: Uint16Array;
  private readonly thresholds: Float32Array;
  /** Twice as many as the others, since leaves have them too. */
  private readonly values: Float32Array;

  /** `features` names the columns of the rows to come. They are matched by name, so a model outlives new features. */
  constructor(json: TreesJson, features: readonly string[] = json?.features) {
    if (!Array.isArray(json?.features) || !Array.isArray(json.trees) || !Array.isArray(json.importances)) {
      throw new ModelFault('boosted trees need the lists "features", "importances" and "trees"');
    }
    if (json.loss !== 'logistic' && json.loss !== 'squared') {
      throw new ModelFault('"loss" must be "logistic" or "squared"', '"loss"');
    }
    if (!Number.isFinite(json.bias)) throw new ModelFault('"bias" must be a number', '"bias"');
    if (json.trees.length > MAX_TREES) throw new ModelFault(`there are more than ${MAX_TREES} trees`, '"trees"');
    this.features = features;
    this.loss = json.loss;
    this.bias = json.bias;
    // The trees that fill up the last group add nothing.
    this.firstRoot = ABREAST * Math.ceil(json.trees.length / ABREAST);
    const size = this.firstRoot << Math.max(1, ...json.trees.map(depthOf));
    this.columns = new Uint16Array(size);
    this.thresholds = new Float32Array(size).fill(Infinity);
    this.values = new Float32Array(2 * size);
    const columnOf = json.features.map((name) => features.indexOf(name));
    json.trees.forEach((tree, index) => this.layOut(tree, this.firstRoot + index, columnOf, json.features));
  }

  private layOut(tree: number[], root: number, columnOf: number[], names: string[]): void {
    const { columns, thresholds, values } = this;
    for (let at = 0, node = root; at < tree.length;) {
      const feature = tree[at];
      if (feature === LEAF) {
        // No value exceeds the padding's threshold, so rows go on down the lower side.
        for (let below = node; below < values.length; below *= 2) values[below] = tree[at + 1];
        while (node > root && node & 1) node >>= 1;
        node++;
        at += 2;
        continue;
      }
      if (columnOf[feature] === undefined) throw treeFault(tree, `uses feature ${feature}, which is not in "features"`);
      if (columnOf[feature] < 0) {
        const name = JSON.stringify(names[feature]);
        throw new ModelFault(`this release has no feature ${name}; train the model again`, name);
      }
      columns[node] = columnOf[feature];
      values[node] = tree[at + 1];
      thresholds[node] = tree[at + 2];
      node *= 2;
      at += 3;
    }
  }

  /** For each row: a probability under the logistic loss, else the predicted value. */
  predict(rows: Float32Array, count: number = rows.length / this.features.length): Float32Array {
    const margins = this.margins(rows, count);
    if (this.loss === 'logistic') for (let row = 0; row < count; row++) margins[row] = sigmoid(margins[row]);
    return margins;
  }

  /** For each row, the sum of the trees. It ranks rows as `predict` does. */
  margins(rows: Float32Array, count: number = rows.length / this.features.length): Float32Array {
    const margins = scratch.floats(count);
    for (let row = 0; row < count; row++) margins[row] = this.marginAt(rows, row * this.features.length);
    return margins;
  }

  private marginAt(rows: Float32Array, at: number): number {
    const { columns, thresholds, values, firstRoot } = this;
    const firstLeaf = columns.length;
    let margin = 0;
    for (let root = firstRoot; root < 2 * firstRoot; root += ABREAST) {
      let a = root;
      let b = root + 1;
      let c = root + 2;
      let d = root + 3;
      do {
        a = (a << 1) | +(rows[(at + columns[a]) | 0] > thresholds[a]);
        b = (b << 1) | +(rows[(at + columns[b]) | 0] > thresholds[b]);
        c = (c << 1) | +(rows[(at + columns[c]) | 0] > thresholds[c]);
        d = (d << 1) | +(rows[(at + columns[d]) | 0] > thresholds[d]);
      } while (a < firstLeaf);
      margin += values[a] + values[b] + values[c] + values[d];
    }
    return margin + this.bias;
  }

  /** Why a row got its margin, the largest reason first. Each split on its way is credited with the change it made. */
  contributions(rows: Float32Array, row: number = 0): Contribution[] {
    const { columns, thresholds, values, features } = this;
    const own = rows.subarray(row * features.length, (row + 1) * features.length);
    const sums = new Float64Array(features.length);
    for (let root = this.firstRoot; root < 2 * this.firstRoot; root++) {
      for (let node = root; node < columns.length;) {
        const column = columns[node];
        const child = 2 * node + Number(own[column] > thresholds[node]);
        sums[column] += values[child] - values[node];
        node = child;
      }
    }
    return features
      .map((feature, column) => ({ feature, value: own[column], contribution: sums[column] }))
      .filter(({ contribution }) => contribution !== 0)
      .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  }
}
