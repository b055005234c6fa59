import { scratch } from '../../scratch.ts';
import { MAX_TREE_DEPTH, MAX_TREES } from '../limits.ts';
import { ModelFault } from '../model-file.ts';
import { LEAF, type Loss, type TreesJson } from './types.ts';

/** So many rows stay in the processor's cache while every tree passes over them. */
const BLOCK_ROWS = 64;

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
 * Boosted trees, ready to predict. Each tree is padded to full depth and laid out as a heap (the root is node 1, and
 * node n has the children 2n and 2n + 1), so that a row finds its leaf without a branch to mispredict.
 */
export class BoostedTrees {
  readonly features: readonly string[];
  /** The most important first. */
  readonly importances: { feature: string; share: number }[];
  private readonly loss: Loss;
  private readonly bias: number;
  private readonly depth: number;
  private readonly width: number;
  private readonly columns: Uint16Array;
  private readonly thresholds: Float32Array;
  /** Twice as many a tree as the others, since leaves have them too. */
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
    this.width = features.length;
    this.importances = json.features
      .map((feature, index) => ({ feature, share: json.importances[index] }))
      .sort((a, b) => b.share - a.share);
    this.loss = json.loss;
    this.bias = json.bias;
    this.depth = Math.max(1, ...json.trees.map(depthOf));
    const size = json.trees.length << this.depth;
    this.columns = new Uint16Array(size);
    this.thresholds = new Float32Array(size).fill(Infinity);
    this.values = new Float32Array(2 * size);
    const columnOf = json.features.map((name) => features.indexOf(name));
    json.trees.forEach((tree, index) => this.layOut(tree, index << this.depth, columnOf, json.features));
  }

  private layOut(tree: number[], base: number, columnOf: number[], names: string[]): void {
    const { columns, thresholds, values } = this;
    const end = 2 << this.depth;
    for (let at = 0, node = 1; at < tree.length;) {
      const feature = tree[at];
      if (feature === LEAF) {
        // No value exceeds the padding's threshold, so rows go on down the lower side.
        for (let below = node; below < end; below *= 2) values[2 * base + below] = tree[at + 1];
        while (node & 1) node >>= 1;
        node++;
        at += 2;
        continue;
      }
      if (columnOf[feature] === undefined) throw treeFault(tree, `uses feature ${feature}, which is not in "features"`);
      if (columnOf[feature] < 0) {
        const name = JSON.stringify(names[feature]);
        throw new ModelFault(`this release has no feature ${name}; train the model again`, name);
      }
      columns[base + node] = columnOf[feature];
      values[2 * base + node] = tree[at + 1];
      thresholds[base + node] = tree[at + 2];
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
    const margins = scratch.floats(count).fill(this.bias);
    for (let start = 0; start < count; start += BLOCK_ROWS) {
      const end = Math.min(count, start + BLOCK_ROWS);
      for (let base = 0; base < this.columns.length; base += 1 << this.depth)
        this.addTree(base, rows, start, end, margins);
    }
    return margins;
  }

  /** Walks four rows at once, so that one's wait for memory hides the others'. */
  private addTree(base: number, rows: Float32Array, start: number, end: number, margins: Float32Array): void {
    const { columns, thresholds, values, depth } = this;
    const { width } = this;
    const leaves = base << 1;
    const last = end - 1;
    const rootColumn = columns[base + 1];
    const rootThreshold = thresholds[base + 1];
    for (let row = start; row < end; row += 4) {
      const rowA = row * width;
      const rowB = Math.min(row + 1, last) * width;
      const rowC = Math.min(row + 2, last) * width;
      const rowD = Math.min(row + 3, last) * width;
      let a = 2 | +(rows[(rowA + rootColumn) | 0] > rootThreshold);
      let b = 2 | +(rows[(rowB + rootColumn) | 0] > rootThreshold);
      let c = 2 | +(rows[(rowC + rootColumn) | 0] > rootThreshold);
      let d = 2 | +(rows[(rowD + rootColumn) | 0] > rootThreshold);
      for (let level = 1; level < depth; level++) {
        a = (a << 1) | +(rows[(rowA + columns[(base + a) | 0]) | 0] > thresholds[(base + a) | 0]);
        b = (b << 1) | +(rows[(rowB + columns[(base + b) | 0]) | 0] > thresholds[(base + b) | 0]);
        c = (c << 1) | +(rows[(rowC + columns[(base + c) | 0]) | 0] > thresholds[(base + c) | 0]);
        d = (d << 1) | +(rows[(rowD + columns[(base + d) | 0]) | 0] > thresholds[(base + d) | 0]);
      }
      margins[row] += values[leaves + a];
      if (row + 1 < end) margins[row + 1] += values[leaves + b];
      if (row + 2 < end) margins[row + 2] += values[leaves + c];
      if (row + 3 < end) margins[row + 3] += values[leaves + d];
    }
  }

  /** Why a row got its margin, the largest reason first. Each split on its way is credited with the change it made. */
  contributions(rows: Float32Array, row: number = 0): Contribution[] {
    const { columns, thresholds, values, features } = this;
    const own = rows.subarray(row * features.length, (row + 1) * features.length);
    const sums = new Float64Array(features.length);
    const size = 1 << this.depth;
    for (let base = 0; base < columns.length; base += size) {
      for (let node = 1; node < size;) {
        const column = columns[base + node];
        const child = 2 * node + Number(own[column] > thresholds[base + node]);
        sums[column] += values[2 * base + child] - values[2 * base + node];
        node = child;
      }
    }
    return features
      .map((feature, column) => ({ feature, value: own[column], contribution: sums[column] }))
      .filter(({ contribution }) => contribution !== 0)
      .sort((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  }
}
