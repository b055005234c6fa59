import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cohenKappa, fleissKappa, krippendorffAlpha } from '../../study/statistics/agreement.ts';
import { mixedAnova, repeatedMeasuresAnova } from '../../study/statistics/anova.ts';
import { bradleyTerry } from '../../study/statistics/bradley-terry.ts';
import { columnsOf } from '../../study/statistics/descriptive.ts';
import { ratesOf } from '../../study/statistics/detection.ts';
import { peopleNeeded } from '../../study/statistics/distributions.ts';
import { kruskalWallis, mannWhitney, welchAnova, welchT } from '../../study/statistics/independent.ts';
import { meanInterval, shareInterval } from '../../study/statistics/intervals.ts';
import { friedmanTest, holm, pairedT, wilcoxon } from '../../study/statistics/paired.ts';

// The expected values come from R 4.5 and its package irr.
const A = [10, 12, 9, 14, 11, 13, 8, 15];
const B = [17, 15, 18, 25, 13, 23, 13, 14];
const C = [15, 16, 20, 22, 13, 21, 16, 17];
const D = [7, 9, 8, 8, 10, 6, 7, 11];
const less = (second, first) => second.map((value, person) => value - first[person]);

/** Matches a number to as many decimals as are written. */
const near = (written) => expect.closeTo(Number(written), written.split('.')[1].length);

test.each([
  [179, 54, 59, 108, '.7175 .7682 .7521 .7601 .2479 .3333'],
  [176, 53, 62, 109, '.7125 .7686 .7395 .7537 .2605 .3272'],
  [185, 50, 53, 112, '.7425 .7872 .7773 .7822 .2227 .3086'],
  [183, 40, 55, 122, '.7625 .8206 .7689 .7939 .2311 .2469'],
  [118, 36, 120, 126, '.6100 .7662 .4958 .6020 .5042 .2222'],
  [238, 162, 0, 0, '.5950 .5950 1.000 .7461 0.000 1.000'],
])('the rates of the counts %i %i %i %i', (tp, fp, fn, tn, expected) => {
  const { accuracy, precision, recall, f, fnr, fpr } = ratesOf({ tp, fp, fn, tn });
  expect([accuracy, precision, recall, f, fnr, fpr]).toEqual(expected.split(' ').map(near));
});

test('d′ is 0 for any answers that ignore the page, however many pages are relevant', () => {
  const some = fc.integer({ min: 1, max: 300 });
  fc.assert(
    fc.property(some, some, fc.nat(4), (relevant, others, yes) => {
      const counts = { tp: yes * relevant, fn: (4 - yes) * relevant, fp: yes * others, tn: (4 - yes) * others };
      expect(ratesOf(counts).dPrime).toBeCloseTo(0, 12);
    }),
  );
  // With as many of each, it is the usual qnorm(8.5 / 11) - qnorm(3.5 / 11).
  expect(ratesOf({ tp: 8, fn: 2, fp: 3, tn: 7 })).toMatchObject({ dPrime: near('1.220648'), bias: near('-.137535') });
  expect(ratesOf({ tp: 8, fn: 2, fp: 0, tn: 0 })).toMatchObject({ dPrime: null, bias: null });
});

test('null for a zero denominator', () => {
  expect(ratesOf({ tp: 0, fp: 0, fn: 0, tn: 3 })).toMatchObject({ precision: null, recall: null, f: null, fpr: 0 });
  expect(new Set(Object.values(ratesOf({ tp: 0, fp: 0, fn: 0, tn: 0 })))).toEqual(new Set([null]));
});

describe('across conditions', () => {
  test('ANOVA with three', () => {
    expect(repeatedMeasuresAnova(columnsOf([A, B, C]))).toEqual({
      ssCondition: near('184.3333'),
      ssPerson: near('177.8333'),
      ssError: near('79.6667'),
      f: near('16.19665'),
      df1: 2,
      df2: 14,
      p: near('.00022788'),
      epsilon: near('.717619'),
      pCorrected: near('.0012921'),
      partialEtaSquared: near('.698232'),
      generalisedEtaSquared: near('.417201'),
      mauchly: { w: near('.606502'), chiSquared: near('3.000284'), df: 2, p: near('.223099') },
    });
  });

  test('ANOVA with four', () => {
    expect(repeatedMeasuresAnova(columnsOf([A, B, C, D]))).toMatchObject({
      f: near('22.386'),
      epsilon: near('.4636'),
      pCorrected: near('.00045903'),
      mauchly: { w: near('.119'), p: near('.03485') },
    });
  });

  test('no sphericity test for two conditions or for fewer people than conditions', () => {
    expect(repeatedMeasuresAnova(columnsOf([A, B]))).toMatchObject({ epsilon: 1, mauchly: null });
    expect(repeatedMeasuresAnova(columnsOf([A, B, C, D]).slice(0, 3))).toMatchObject({ df2: 6, mauchly: null });
  });

  test('Friedman', () => {
    const expected = { chiSquared: near('9.7419'), df: 2, p: near('.007666'), kendallW: near('.608871') };
    expect(friedmanTest(columnsOf([A, B, C]))).toEqual(expected);
  });
});

describe('pairs', () => {
  const pairs = [less(B, A), less(C, A), less(C, B)];

  test('t and Holm', () => {
    const interval = [near('2.2101'), near('9.2899')];
    expect(pairedT(pairs[0])).toEqual({
      t: near('3.840962'),
      df: 7,
      p: near('.006367'),
      interval,
      dz: near('1.357985'),
    });
    expect(holm(pairs.map((pair) => pairedT(pair).p))).toEqual(['.012733', '.003679', '.774595'].map(near));
    expect(holm([0.01, 0.04, 0.03])).toEqual(['.0300', '.0600', '.0600'].map(near));
    expect(holm([0.01, null, 0.01])).toEqual([0.03, null, 0.03]);
  });

  test('Wilcoxon', () => {
    expect(wilcoxon(pairs[0])).toEqual({ v: 35, exact: true, p: 0.015625, rankBiserial: near('.944444') });
    expect(wilcoxon([0.3 - 0.2, 0.2 - 0.1, -0.1])).toMatchObject({ v: 4, p: 1 });
  });

  test('four people give no p under .125, tied or not', () => {
    for (const gaps of [
      [1, 2, 3, 4],
      [1, 1, 2, 3],
      [1, 1, 1, 1],
      [0, 1, 1, 2, 2],
    ]) {
      expect(wilcoxon(gaps).p).toBe(0.125);
      expect(friedmanTest(gaps.map((gap) => [0, gap])).p).toBeCloseTo(0.125, 9);
    }
  });

  test('an interval of a share stays within 0 and 1, and has a width when all agree', () => {
    expect(
      shareInterval([
        [5, 5],
        [5, 5],
        [5, 5],
      ]),
    ).toEqual([near('.44759'), 1]);
    expect([
      shareInterval([
        [1, 2],
        [0, 0],
      ]),
      meanInterval([4]),
      meanInterval([4, 4]),
      meanInterval([]),
    ]).toEqual(Array(4).fill(null));
  });

  test('equal differences are undefined, also through floating-point noise', () => {
    expect(pairedT([0.3 - 0.2, 0.2 - 0.1, 0.1])).toBeNull();
    expect(wilcoxon([0, 0.1 + 0.2 - 0.3])).toBeNull();
    expect(repeatedMeasuresAnova(columnsOf([A, A.map((value) => value + 0.1)]))).toBeNull();
    expect(friedmanTest(columnsOf([A, A]))).toBeNull();
  });
});

test('agreement', () => {
  const items = columnsOf([
    [1, 1, 2, 3, 3, 2, 1, 3],
    [1, 2, 2, 3, 3, 2, 1, 2],
    [1, 1, 2, 3, 2, 3, 1, 3],
  ]);
  expect(cohenKappa(items)).toEqual(near('.636364'));
  expect(fleissKappa(items)).toEqual(near('.500000'));
  expect(krippendorffAlpha(items, 'nominal')).toEqual(near('.520833'));
  const gap = items.with(7, [3, 2]);
  expect(['ordinal', 'nominal'].map((scale) => krippendorffAlpha(gap, scale))).toEqual(
    ['.752633', '.500000'].map(near),
  );
  expect(fleissKappa(gap)).toBeNull();
  for (const same of [[], [[1, 1]]]) {
    expect([cohenKappa(same), fleissKappa(same), krippendorffAlpha(same, 'nominal')]).toEqual([null, null, null]);
  }
});

test('tests between groups need values that allow them', () => {
  expect([welchT([1], [1, 2]), welchT([1, 1], [2, 2]), mannWhitney([1, 1], [1]), mannWhitney([], [1, 2])]).toEqual(
    Array(4).fill(null),
  );
  expect([
    welchAnova([
      [1, 1],
      [1, 2],
    ]),
    welchAnova([[1], [1, 2]]),
    kruskalWallis([[1], [1], [1]]),
  ]).toEqual(Array(3).fill(null));
  expect([mixedAnova([[[1, 2]], [[2, 4]]]), mixedAnova([columnsOf([A, B]), []])]).toEqual([null, null]);
  expect(mannWhitney([1, 1, 1], [2, 2, 2])).toEqual({ u: 9, p: 0.1, exact: true, rankBiserial: 1 });
});

test("without ties, and with many people, the tests of ranks are R's own", () => {
  const upTo = (count, value) => Array.from({ length: count }, (_, index) => value(index + 1));
  expect(mannWhitney([2, 3, 4.2, 6, 0.5], [1.1, 5, 7, 9.5, 12, 13]).p).toEqual(near('.0822511'));
  expect(wilcoxon(upTo(120, (n) => (n % 5 < 3 ? n : -n))).p).toEqual(near('.0660615'));
  const groups = [upTo(60, (n) => (n * 7) % 11), upTo(70, (n) => (n * 5) % 13)];
  expect(mannWhitney(...groups)).toMatchObject({ exact: false, p: near('.116497') });
  expect(wilcoxon(upTo(260, (n) => ((n * 7) % 23) - 10))).toMatchObject({ exact: false, p: near('.0160744') });
});

test('strengths are log odds, and do not exist for a condition that never loses', () => {
  expect(
    bradleyTerry([
      [0, 3],
      [1, 0],
    ]),
  ).toEqual([near('.549306'), near('-.549306')]);
  expect(
    bradleyTerry([
      [0, 3, 1],
      [0, 0, 2],
      [0, 2, 0],
    ]),
  ).toBeNull();
});

test('sample sizes', () => {
  const effects = [0.2, 0.3, 0.4, -0.5, 0.8];
  expect(effects.map((dz) => peopleNeeded(dz))).toEqual([199, 90, 52, 34, 15]);
  expect(effects.map((dz) => peopleNeeded(dz, 0.05 / 3))).toEqual([265, 120, 69, 45, 20]);
  expect([0.01, 0.03, 3, 8, 50, 5000].map((dz) => peopleNeeded(dz))).toEqual([78491, 8723, 4, 3, 2, 2]);
  expect(peopleNeeded(0)).toBeNull();
});

test('no data give NaN or a p outside 0 to 1, and for two conditions F is t squared', () => {
  const matrices = fc
    .integer({ min: 2, max: 5 })
    .chain((k) => fc.array(fc.array(fc.nat(4), { minLength: k, maxLength: k }), { maxLength: 9 }));
  fc.assert(
    fc.property(matrices, (counts) => {
      const matrix = counts.map((row) => row.map((count) => count / 3));
      const differences = matrix.map(([a, b]) => b - a);
      const [anova, t] = [repeatedMeasuresAnova(matrix), pairedT(differences)];
      for (const result of [anova, anova?.mauchly, friedmanTest(matrix), t, wilcoxon(differences)].filter(Boolean)) {
        expect(Object.values(result).filter((value) => typeof value === 'number' && !isFinite(value))).toEqual([]);
        expect(result.p >= 0 && result.p <= 1).toBe(true);
      }
      if (t) expect(repeatedMeasuresAnova(matrix.map((row) => row.slice(0, 2))).f).toBeCloseTo(t.t ** 2, 6);
    }),
  );
});
