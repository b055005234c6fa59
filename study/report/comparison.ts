import { groupsOf } from '../definition/presets.ts';
import { mixedAnova, repeatedMeasuresAnova } from '../statistics/anova.ts';
import {
  columnsOf,
  groupBy,
  type Interval,
  type Matrix,
  mean,
  meanOfPresent,
  pairsOf,
  standardDeviation,
} from '../statistics/descriptive.ts';
import { peopleNeeded } from '../statistics/distributions.ts';
import { kruskalWallis, mannWhitney, welchAnova, welchT } from '../statistics/independent.ts';
import { meanInterval } from '../statistics/intervals.ts';
import { friedmanTest, holm, pairedT, wilcoxon } from '../statistics/paired.ts';
import type { Study, TrialRow } from '../store/rows.ts';
import type { Comparison, Needs, Report } from './types.ts';

export interface Measure<Row> {
  label: string;
  /** The least and the most that it can be, at which its intervals end. */
  range?: Interval;
  /** The value of one person, or of one topic, in one condition. */
  of(rows: Row[]): number | null;
}

export const SHARE: Interval = [0, 1];
export const AMOUNT: Interval = [0, Infinity];
export const RATING: Interval = [1, 5];

/** What gives one value in each condition, and which conditions it meets. */
export interface Layout {
  unit: 'participant' | 'topic';
  /** The conditions of each group. In a mixed design, the same level has the same place in each. */
  groups: string[][];
}

export function layoutOf({ definition }: Study): Layout {
  const levels = definition.conditions.map(({ level }) => level);
  const groups = groupsOf(definition).map(({ conditions }) =>
    conditions.toSorted((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level)).map(({ name }) => name),
  );
  return { unit: 'participant', groups };
}

/** Adds Holm's p to tests that form one family. */
export function withHolm<Test extends { p: number }>(tests: (Test | null)[]): ((Test & { pHolm: number }) | null)[] {
  const corrected = holm(tests.map((test) => test?.p));
  return tests.map((test, index) => test && { ...test, pHolm: corrected[index]! });
}

/** Every two conditions of one group, and every two groups at one level. */
function comparePairs(groups: string[][], matrices: Matrix[]): Pick<Comparison, 'pairs' | 'groupPairs'> {
  const samples = groups.map((names, group) =>
    names.map((name, level) => ({ name, values: matrices[group].map((row) => row[level]) })),
  );
  const pairsIn = (lists: typeof samples): { first: string; second: string; a: number[]; b: number[] }[] =>
    lists
      .flatMap((list) => pairsOf(list.filter(({ values }) => values.length > 0)))
      .map(([a, b]) => ({ first: a.name, second: b.name, a: a.values, b: b.values }));
  const within = pairsIn(samples).map((pair) => ({ ...pair, gaps: pair.b.map((value, unit) => value - pair.a[unit]) }));
  const between = pairsIn(columnsOf(samples));
  const byMeans = holm([...within.map(({ gaps }) => pairedT(gaps)?.p), ...between.map(({ a, b }) => welchT(a, b)?.p)]);
  const signed = within.map(({ gaps }) => wilcoxon(gaps));
  const summed = between.map(({ a, b }) => mannWhitney(a, b));
  const byRanks = holm([...signed, ...summed].map((test) => test?.p));
  const needs = (effect: number | undefined, sides: 1 | 2): Needs => ({
    peopleNeeded: peopleNeeded(effect ?? 0, 0.05, sides),
    peopleNeededCorrected: peopleNeeded(effect ?? 0, 0.05 / byMeans.length, sides),
  });
  return {
    pairs: within.map(({ first, second, gaps }, index) => {
      const [t, ranks] = [pairedT(gaps), signed[index]];
      return {
        first,
        second,
        n: gaps.length,
        difference: mean(gaps),
        t: t && { ...t, pHolm: byMeans[index]! },
        wilcoxon: ranks && { ...ranks, pHolm: byRanks[index]! },
        ...needs(t?.dz, 1),
      };
    }),
    groupPairs: between.map(({ first, second, a, b }, index) => {
      const [welch, ranks] = [welchT(a, b), summed[index]];
      return {
        first,
        second,
        n: [a.length, b.length],
        difference: mean(b) - mean(a),
        welch: welch && { ...welch, pHolm: byMeans[within.length + index]! },
        mannWhitney: ranks && { ...ranks, pHolm: byRanks[within.length + index]! },
        ...needs(welch?.g, 2),
      };
    }),
  };
}

/** Why a test is missing. What holds for the whole study, such as a lone participant, the report says once. */
function notesOn({ unit, groups }: Layout, matrices: Matrix[], comparison: Omit<Comparison, 'notes'>): string[] {
  const { design, conditions, people, dropped, anova, mixed, friedman, pairs, groupPairs } = comparison;
  if (conditions.length < 2 || people + dropped.length < 2) return [];
  if (conditions.every((condition) => condition.mean === null)) return ['Nobody has a value, so nothing is tested.'];
  const notes = [];
  if (dropped.length > 0)
    notes.push(`Left out of the tests for lack of a value in a condition: ${dropped.join(', ')}.`);
  if (matrices.some(({ length }) => length < 2)) {
    const lack = design === 'within' ? `fewer than 2 ${unit}s have` : 'a group has fewer than 2 participants with';
    return [...notes, `Tests are missing: ${lack} a value in every condition.`];
  }
  if (design === 'within' && !friedman) return [...notes, 'No test can be computed: the conditions never differ.'];
  const [k, repeated] = [groups[0].length, anova ?? mixed];
  if (design === 'between') {
    if (!comparison.welchAnova && groups.length > 2)
      notes.push("Welch's ANOVA cannot be computed: all of a group have the same value.");
  } else if (!repeated) {
    notes.push('The ANOVA cannot be computed: the conditions always differ by the same amounts.');
  } else if (k > 2 && !repeated.mauchly) {
    const least = k - 1 + groups.length;
    const cause = people < least ? `it needs at least ${least} ${unit}s` : 'the covariance is singular';
    notes.push(`Mauchly's test cannot be computed: ${cause}.`);
  }
  const constant = [...pairs.filter(({ t }) => !t), ...groupPairs.filter(({ welch }) => !welch)];
  if (constant.length > 0) {
    const names = constant.map(({ first, second }) => `${second} − ${first}`);
    notes.push(`No t test for ${names.join(', ')}: the difference never varies.`);
  }
  return notes;
}

/** Reduces the rows to one value for each unit and condition, and tests that across the conditions. */
export function compare<Row extends { condition: string | null }>(
  layout: Layout,
  units: ReadonlyMap<string, Row[]>,
  measure: string,
  { label, range: [least, most] = [-Infinity, Infinity], of }: Measure<Row>,
): Comparison {
  const { groups } = layout;
  const conditions = groups.flat().map((name) => {
    const entries = [...units].flatMap(([unit, rows]) => {
      const cell = rows.filter(({ condition }) => condition === name);
      const value = cell.length > 0 ? of(cell) : null;
      return value === null ? [] : [[unit, value] as const];
    });
    const values = entries.map(([, value]) => value);
    const interval = meanInterval(values);
    return {
      name,
      mean: meanOfPresent(values),
      sd: values.length > 1 ? standardDeviation(values) : null,
      interval: interval && ([Math.max(least, interval[0]), Math.min(most, interval[1])] as Interval),
      values: Object.fromEntries(entries),
    };
  });
  const valuesIn = new Map(conditions.map(({ name, values }) => [name, values]));
  const complete = groups.map((names) =>
    [...units.keys()].filter((unit) => names.every((name) => Object.hasOwn(valuesIn.get(name)!, unit))),
  );
  const matrices = groups.map((names, group) =>
    complete[group].map((unit) => names.map((name) => valuesIn.get(name)![unit])),
  );
  const tested = new Set(complete.flat());
  const design = groups.length === 1 ? 'within' : groups[0].length === 1 ? 'between' : 'mixed';
  const samples = design === 'between' ? matrices.map((matrix) => matrix.flat()) : [];
  const comparison: Omit<Comparison, 'notes'> = {
    measure,
    label,
    design,
    conditions,
    people: tested.size,
    dropped: [...units.keys()].filter((unit) => !tested.has(unit)),
    anova: design === 'within' ? repeatedMeasuresAnova(matrices[0]) : null,
    friedman: design === 'within' ? friedmanTest(matrices[0]) : null,
    welchAnova: welchAnova(samples),
    kruskalWallis: kruskalWallis(samples),
    mixed: mixedAnova(matrices),
    ...comparePairs(groups, matrices),
  };
  return { ...comparison, notes: notesOn(layout, matrices, comparison) };
}

/** Each measure across the conditions, once over people and once over topics, which are met in every condition. */
export function compareConditions<Row extends TrialRow>(
  study: Study,
  rows: readonly Row[],
  measures: Record<string, Measure<Row>>,
): Pick<Report, 'comparisons' | 'byTopic'> {
  const asked = Object.entries(measures).filter(([name]) => name !== 'rating' || study.definition.ratings);
  function over(layout: Layout): Comparison[] {
    const units = groupBy(rows, (row) => row[layout.unit]);
    return asked.map(([name, measure]) => compare(layout, units, name, measure));
  }
  const layout = layoutOf(study);
  return { comparisons: over(layout), byTopic: over({ unit: 'topic', groups: [layout.groups.flat()] }) };
}
