/** Rows of features, each a positive or a negative example. */
export interface Examples {
  width: number;
  rows: Float32Array[];
  positive: boolean[];
}

export interface ClassifierOptions {
  /** How many times as much an SVM's error on a positive example costs as one on a negative example. */
  costFactor: number;
  seed: number;
}

/**
 * A classifier as it is stored. Each row is read with a constant 1 before its features. A linear one has a weight for
 * each of those values. A quadratic one has a weight for each product of two: the upper triangle, a list a row.
 */
export type ClassifierJson =
  | { form: 'linear'; weights: number[] }
  | { form: 'quadratic'; weights: number[][] }
  | { form: 'radial'; gamma: number; weights: number[]; vectors: number[][] };

/** Above 0 for the positive class. */
export type Classifier = (row: Float32Array) => number;
