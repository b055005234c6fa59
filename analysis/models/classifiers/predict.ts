import { ModelFault } from '../model-file.ts';
import { linearMargin, quadraticMargin, radialKernel } from './kernels.ts';
import { emptyRow, toSparse } from './sparse.ts';
import type { Classifier, ClassifierJson } from './types.ts';

function numbers(list: unknown, length: number): number[] {
  if (Array.isArray(list) && list.length === length && list.every(Number.isFinite)) return list;
  throw new ModelFault(`this should be a list of ${length} numbers`, JSON.stringify(list) ?? '"form"');
}

/** Checks a stored classifier of rows with `width` features, and makes it ready for use. */
export function classifierOf(json: ClassifierJson, width: number): Classifier {
  const side = width + 1;
  const sparse = emptyRow(width);
  if (json?.form === 'linear') {
    const weights = Float64Array.from(numbers(json.weights, side));
    return (row) => linearMargin(weights, toSparse(row, sparse));
  }
  if (json?.form === 'quadratic') {
    const weights = new Float64Array(side * side);
    for (let i = 0; i < side; i++) weights.set(numbers(json.weights?.[i], side - i), i * side + i);
    return (row) => quadraticMargin(weights, side, toSparse(row, sparse));
  }
  if (json?.form === 'radial') {
    if (!(json.gamma > 0) || !Array.isArray(json.vectors)) {
      throw new ModelFault('a radial classifier needs "vectors" and a "gamma" above 0', '"radial"');
    }
    const weights = Float64Array.from(numbers(json.weights, json.vectors.length));
    const vectors = json.vectors.map((vector) => toSparse(numbers(vector, width)));
    const kernel = radialKernel(vectors, width, json.gamma);
    const similarities = new Float32Array(weights.length);
    return (row) => {
      kernel(toSparse(row, sparse), similarities);
      let sum = 0;
      for (let i = 0; i < weights.length; i++) sum += weights[i] * similarities[i];
      return sum;
    };
  }
  const { form } = (json ?? {}) as { form?: unknown };
  throw new ModelFault('a classifier\'s "form" must be "linear", "quadratic" or "radial"', JSON.stringify(form));
}
