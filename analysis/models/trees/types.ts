export type Loss = 'logistic' | 'squared';

export interface Dataset {
  features: readonly string[];
  /** Row after row, each with one value a feature. NaN counts as lower than any number. */
  rows: Float32Array;
  /** One a row. For the logistic loss, anything from 0 to 1. */
  labels: ArrayLike<number>;
  weights?: ArrayLike<number>;
}

export interface BoostingOptions {
  loss: Loss;
  trees: number;
  depth: number;
  learningRate: number;
  /** Shrinks each leaf's value, as if it held this much more weight with nothing to correct. */
  l2: number;
  /** The least sum of second derivatives in a leaf: of row weights, times p(1 - p) for the logistic loss. */
  minLeafWeight: number;
  /** The shares of rows and of features that each tree is grown on. */
  rowShare: number;
  featureShare: number;
  /** The most quantile bins of a feature, up to 256. */
  bins: number;
  seed: number;
  onTree?: (done: number, total: number) => void;
}

/** Stands where a node's feature would. */
export const LEAF = -1;

/** Boosted trees as they are stored. */
export interface TreesJson {
  loss: Loss;
  features: string[];
  /** Each feature's share of the loss that all splits removed. */
  importances: number[];
  bias: number;
  /**
   * Each tree's nodes in preorder: a leaf is `-1, value` and a split is `feature, value, threshold`, followed by the
   * side at or below the threshold. A split's value serves only to explain predictions.
   */
  trees: number[][];
}
