import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BoostedTrees } from '../../analysis/models/trees/predict.ts';
import { seededRandom } from '../../analysis/numbers.ts';
import { trainTrees } from '../../training/learners/trees.ts';

const features = ['a', 'b', 'noise'];
const EXACT = { rowShare: 1, featureShare: 1, l2: 0, minLeafWeight: 0, learningRate: 1 };

function sample(count, seed, labelOf) {
  const random = seededRandom(seed);
  const rows = Float32Array.from({ length: count * 3 }, random);
  return { features, rows, labels: Array.from({ length: count }, (_, i) => labelOf(rows[3 * i], rows[3 * i + 1])) };
}
const opposite = (a, b) => Number(a > 0.4 !== b > 0.6);

/** Reads the stored form directly, as its documentation describes it. */
function walk(tree, row) {
  let at = 0;
  const next = () => {
    const feature = tree[at];
    if (feature < 0) return tree[(at += 2) - 1];
    const threshold = Math.fround(tree[(at += 3) - 1]);
    const [lower, upper] = [next(), next()];
    return row[feature] > threshold ? upper : lower;
  };
  return next();
}

describe('boosted trees', () => {
  const json = trainTrees(sample(2000, 1, opposite), { trees: 40, depth: 3, learningRate: 0.3 });

  it('learn an interaction that holds on new rows, and say which features made it', () => {
    const unseen = sample(1000, 2, opposite);
    const model = new BoostedTrees(json);
    const right = model.predict(unseen.rows).filter((p, i) => Number(p > 0.5) === unseen.labels[i]);
    expect(right.length).toBeGreaterThan(970);
    expect(json.importances[json.features.indexOf('noise')]).toBeCloseTo(0, 1);
  });

  it('give the weighted mean of each group under the squared loss', () => {
    const data = {
      features: ['x'],
      rows: Float32Array.of(0, 0, 5, 5, 9),
      labels: [1, 4, 10, 20, -3],
      weights: [2, 1, 1, 3, 1],
    };
    const model = new BoostedTrees(trainTrees(data, { ...EXACT, loss: 'squared', trees: 1, depth: 2 }));
    expect([...model.predict(Float32Array.of(0, 5, 9, Number.NaN))]).toEqual(
      [2, 17.5, -3, 2].map((v) => expect.closeTo(v, 3)),
    );
  });

  it('reach soft labels', () => {
    const data = { features: ['x'], rows: Float32Array.of(0, 1), labels: [0.2, 0.9] };
    const model = new BoostedTrees(trainTrees(data, { ...EXACT, trees: 10, depth: 1 }));
    expect([...model.predict(data.rows)]).toEqual([expect.closeTo(0.2, 3), expect.closeTo(0.9, 3)]);
  });

  it('make no leaf lighter than the minimum', () => {
    const data = { features: ['x'], rows: Float32Array.of(1, 2, 3, 4, 5), labels: [100, 0, 0, 0, 0] };
    const model = new BoostedTrees(trainTrees(data, { ...EXACT, loss: 'squared', trees: 1, minLeafWeight: 2 }));
    expect([...model.predict(data.rows)].map(Math.round).map(Math.abs)).toEqual([50, 50, 0, 0, 0]);
  });

  it('depend on the seed and nothing else', () => {
    const train = (seed) => trainTrees(sample(300, 1, opposite), { trees: 5, seed });
    expect(train(7)).toEqual(train(7));
    expect(train(7)).not.toEqual(train(8));
  });

  it('predict what the stored trees say, for any number of rows', () => {
    const uneven = trainTrees(sample(150, 3, opposite), { trees: 12, depth: 7 });
    const model = new BoostedTrees(JSON.parse(JSON.stringify(uneven)));
    const row = fc.array(fc.float({ min: 0, max: 1 }), { minLength: 3, maxLength: 3 });
    fc.assert(
      fc.property(fc.array(row, { maxLength: 70, size: 'max' }), (rows) => {
        const wanted = rows.map((values) => uneven.trees.reduce((sum, tree) => sum + walk(tree, values), uneven.bias));
        expect([...model.margins(Float32Array.from(rows.flat()))]).toEqual(wanted.map((v) => expect.closeTo(v, 4)));
      }),
      { numRuns: 30 },
    );
  });

  it('explain a margin in full', () => {
    const model = new BoostedTrees(json);
    const { rows } = sample(5, 4, opposite);
    const start = json.trees.reduce((sum, tree) => sum + tree[1], json.bias);
    model.margins(rows).forEach((margin, row) => {
      const reasons = model.contributions(rows, row);
      expect(reasons.reduce((sum, { contribution }) => sum + contribution, start)).toBeCloseTo(margin, 3);
      expect(reasons[0].feature).not.toBe('noise');
    });
  });

  it('find their features by name, and refuse to go without one', () => {
    const moved = new BoostedTrees(json, ['new', 'noise', 'b', 'a']);
    expect(moved.predict(Float32Array.of(9, 0.5, 0.2, 0.8))).toEqual(
      new BoostedTrees(json).predict(Float32Array.of(0.8, 0.2, 0.5)),
    );
    expect(() => new BoostedTrees(json, ['a', 'noise'])).toThrow('no feature "b"');
  });
});
