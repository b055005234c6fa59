import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../analysis/numbers.ts';
import { alphaInterval, krippendorffAlpha } from '../../study/statistics/agreement.ts';
import { bradleyTerry } from '../../study/statistics/bradley-terry.ts';
import { countAnswers, rateIntervals, ratesOf } from '../../study/statistics/detection.ts';
import { welchT } from '../../study/statistics/independent.ts';
import { jackknifeIntervals, meanInterval, shareInterval } from '../../study/statistics/intervals.ts';

// Many studies are drawn from a known population, and a 95% interval should hold the truth in 95% of them.
// With SHOW_COVERAGE=1, the shares are printed.

const STUDIES = 2000;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function dice(seed) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return { random, normal };
}

function expectCoverage(name, truth, intervals) {
  const given = intervals.filter(Boolean);
  const share = given.filter(([low, high]) => low <= truth && truth <= high).length / given.length;
  if (process.env.SHOW_COVERAGE) process.stderr.write(`${name}: ${share.toFixed(3)} of ${given.length}\n`);
  expect.soft(given.length, name).toBeGreaterThan(0.9 * intervals.length);
  expect.soft(share, name).toBeGreaterThan(0.92);
  expect.soft(share, name).toBeLessThan(0.985);
}

describe.each([4, 12, 30])('with %i people', (n) => {
  test('means of even, skewed and coarse values', () => {
    const { random, normal } = dice(n);
    for (const [name, truth, draw] of [
      ['normal', 0, normal],
      ['log-normal times', Math.exp(0.4 ** 2 / 2), () => Math.exp(0.4 * normal())],
      ['accuracy in 12 trials', 0.75, () => times(12, random).filter((value) => value < 0.75).length / 12],
    ]) {
      expectCoverage(
        `${n} ${name}`,
        truth,
        times(STUDIES, () => meanInterval(times(n, draw))),
      );
    }
  });

  test('a difference between groups of unlike size and spread', () => {
    const { normal } = dice(n);
    const study = () =>
      welchT(
        times(n, () => 2 * normal()),
        times(n + 3, () => 1 + normal()),
      ).interval;
    expectCoverage(`${n} difference between groups`, 1, times(STUDIES, study));
  });

  test('pooled rates of people who differ in skill and in leniency', () => {
    const { normal } = dice(n);
    function person() {
      const [skill, leniency] = [1.3 + 0.5 * normal(), 0.3 * normal()];
      return times(20, (trial) => {
        const truth = Number(trial < 12);
        return { truth, relevant: Number(normal() + (truth - 0.5) * skill + leniency > 0) };
      });
    }
    const truth = ratesOf(countAnswers(times(30_000, person).flat()));
    const studies = times(STUDIES, () => rateIntervals(times(n, () => countAnswers(person()))));
    for (const rate of Object.keys(truth)) {
      expectCoverage(
        `${n} pooled ${rate}`,
        truth[rate],
        studies.map((intervals) => intervals[rate]),
      );
    }
  });

  test('wins and Bradley-Terry strengths of people who differ in taste', () => {
    const { random, normal } = dice(n);
    function person() {
      const liking = [0.5, 0, -0.5].map((strength) => strength + 0.5 * normal());
      const wins = times(9, () => 0);
      for (let trial = 0; trial < 24; trial++) {
        const [a, b] = [trial % 3, (trial + 1) % 3];
        wins[random() < 1 / (1 + Math.exp(liking[b] - liking[a])) ? 3 * a + b : 3 * b + a]++;
      }
      return wins;
    }
    const strengths = (wins) => bradleyTerry(times(3, (row) => wins.slice(3 * row, 3 * row + 3))) ?? [null, null, null];
    const all = times(30_000, person).reduce((totals, wins) => totals.map((total, cell) => total + wins[cell]));
    const studies = times(STUDIES / 2, () => times(n, person));
    const shares = studies.map((people) => shareInterval(people.map((wins) => [wins[1], wins[1] + wins[3]])));
    expectCoverage(`${n} share of wins`, all[1] / (all[1] + all[3]), shares);
    expectCoverage(
      `${n} strength`,
      strengths(all)[0],
      studies.map((people) => jackknifeIntervals(people, strengths)[0]),
    );
  });
});

test('ordinal α of 40 pages with three grades each', () => {
  const { normal } = dice(1);
  function page() {
    const worth = normal();
    return times(3, () => Math.max(0, Math.min(3, Math.round(1 + worth + 0.7 * normal()))));
  }
  const truth = krippendorffAlpha(times(30_000, page), 'ordinal');
  expectCoverage(
    'ordinal α',
    truth,
    times(STUDIES / 2, () => alphaInterval(times(40, page), 'ordinal')),
  );
});
