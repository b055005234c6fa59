import {
  addRow,
  linearMachine,
  linearMargin,
  type Machine,
  quadraticMachine,
  radialMachine,
} from '../../analysis/models/classifiers/kernels.ts';
import { rounded, type SparseRow, toSparse } from '../../analysis/models/classifiers/sparse.ts';
import type { ClassifierJson, ClassifierOptions, Examples } from '../../analysis/models/classifiers/types.ts';
import { seededRandom, shuffled } from '../../analysis/numbers.ts';

const PERCEPTRON_PASSES = 10;
const MAX_SVM_PASSES = 200;
/** An SVM is done when no example's margin is further than this from where the optimum needs it. */
const TOLERANCE = 0.05;
/** Between two passes over all examples come this many over the support vectors alone. */
const PASSES_OVER_SUPPORT = 4;

export type Learner = (examples: Examples, options: ClassifierOptions) => ClassifierJson;

/** Averaged over all its steps, so that the result does not hang on the last few examples. */
function trainPerceptron({ width, rows, positive }: Examples, { seed }: ClassifierOptions): ClassifierJson {
  const sparse = rows.map((row) => toSparse(row));
  const random = seededRandom(seed);
  const weights = new Float64Array(width + 1);
  const average = new Float64Array(width + 1);
  const steps = PERCEPTRON_PASSES * rows.length;
  for (let step = 0; step < steps;) {
    for (const example of shuffled(rows.keys(), random)) {
      const sign = positive[example] ? 1 : -1;
      if (sign * linearMargin(weights, sparse[example]) <= 0) {
        addRow(weights, sparse[example], sign);
        addRow(average, sparse[example], sign * (1 - step / steps));
      }
      step++;
    }
  }
  return { form: 'linear', weights: rounded(average) };
}

/** Equal examples as one that counts as many, which leaves the optimum as it is. Templates make many. */
function merged({ rows, positive }: Examples): { row: SparseRow; sign: number; count: number }[] {
  const distinct = new Map<string, { row: SparseRow; sign: number; count: number }>();
  rows.forEach((row, example) => {
    const key = Buffer.from(row.buffer, row.byteOffset, row.byteLength).toString('latin1') + Number(positive[example]);
    const known = distinct.get(key);
    if (known) known.count++;
    else distinct.set(key, { row: toSparse(row), sign: positive[example] ? 1 : -1, count: 1 });
  });
  return [...distinct.values()];
}

/** A soft-margin SVM, by coordinate descent on its dual. C is one over the examples' mean kernel with themselves. */
function svm(makeMachine: (rows: SparseRow[], width: number) => Machine): Learner {
  return (all, { costFactor, seed }) => {
    const examples = merged(all);
    const machine = makeMachine(
      examples.map(({ row }) => row),
      all.width,
    );
    const selves = examples.map((_, example) => machine.self(example));
    const cost = all.rows.length / examples.reduce((sum, { count }, example) => sum + count * selves[example], 0);
    const alphas = new Float64Array(examples.length);
    const random = seededRandom(seed);

    const improve = (chosen: Iterable<number>): number => {
      let worst = 0;
      for (const example of shuffled(chosen, random)) {
        const { sign, count } = examples[example];
        const shortfall = 1 - sign * machine.margin(example);
        const most = cost * count * (sign > 0 ? costFactor : 1);
        const alpha = Math.min(Math.max(alphas[example] + shortfall / selves[example], 0), most);
        if (alpha === alphas[example] || Math.abs(shortfall) < TOLERANCE / 2) continue;
        worst = Math.max(worst, Math.abs(shortfall));
        machine.add(example, sign * (alpha - alphas[example]));
        alphas[example] = alpha;
      }
      return worst;
    };
    for (let pass = 0; pass < MAX_SVM_PASSES && improve(examples.keys()) > TOLERANCE; pass++) {
      const support = [...alphas.keys()].filter((example) => alphas[example] > 0);
      for (let again = 0; again < PASSES_OVER_SUPPORT; again++) improve(support);
    }
    return machine.toJson();
  };
}

export const LEARNERS: Record<string, Learner> = {
  'svm-linear': svm(linearMachine),
  'svm-polynomial': svm(quadraticMachine),
  'svm-rbf': svm(radialMachine),
  perceptron: trainPerceptron,
};
