import { describe, expect, it } from 'vitest';
import { classifierOf } from '../../analysis/models/classifiers/predict.ts';
import { seededRandom } from '../../analysis/numbers.ts';
import { LEARNERS } from '../../training/learners/classifiers.ts';

function points(count, seed, isPositive) {
  const random = seededRandom(seed);
  const rows = Array.from({ length: count }, () => Float32Array.of(4 * random() - 2, 4 * random() - 2));
  return { width: 2, rows, positive: rows.map(([x, y]) => isPositive(x, y, random)) };
}

const learn = (learner, examples, costFactor = 1) =>
  classifierOf(JSON.parse(JSON.stringify(LEARNERS[learner](examples, { costFactor, seed: 1 }))), examples.width);

function accuracy(learner, isPositive) {
  const classify = learn(learner, points(500, 1, isPositive));
  const { rows, positive } = points(500, 2, isPositive);
  return rows.filter((row, i) => classify(row) > 0 === positive[i]).length / rows.length;
}

describe('classifiers', () => {
  it.each(Object.keys(LEARNERS))('%s finds a straight border', (learner) => {
    expect(accuracy(learner, (x, y) => x + y > 0.5)).toBeGreaterThan(0.95);
  });

  it('need a kernel for a curved one', () => {
    const crossed = (x, y) => x * y > 0;
    expect(accuracy('svm-polynomial', crossed)).toBeGreaterThan(0.93);
    expect(accuracy('svm-rbf', crossed)).toBeGreaterThan(0.93);
    expect(accuracy('svm-linear', crossed)).toBeLessThan(0.75);
  });

  it.each(['svm-linear', 'svm-polynomial', 'svm-rbf'])('%s puts the margin at the nearest examples', (learner) => {
    const places = [-3, -1, 1, 3].flatMap((x) => Array(50).fill(x));
    const classify = learn(learner, {
      width: 1,
      rows: places.map((x) => Float32Array.of(x)),
      positive: places.map((x) => x > 0),
    });
    expect([-1, 0, 1].map((x) => classify(Float32Array.of(x)))).toEqual([-1, 0, 1].map((v) => expect.closeTo(v, 1)));
  });

  it('find more positives under a higher cost factor', () => {
    const examples = points(600, 1, (x, _, random) => x + 2 * random() > 2);
    const found = (costFactor) =>
      examples.rows.map(learn('svm-linear', examples, costFactor)).filter((score) => score > 0).length;
    expect(found(4)).toBeGreaterThan(1.2 * found(1));
  });
});
