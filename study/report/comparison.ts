import { repeatedMeasuresAnova } from '../statistics/anova.ts';
import { bootstrapMean } from '../statistics/bootstrap.ts';
import { groupBy, type Matrix, mean, meanOfPresent } from '../statistics/descriptive.ts';
import { friedmanTest } from '../statistics/friedman.ts';
import { holm, pairedT, wilcoxon } from '../statistics/paired.ts';
import { peopleNeeded } from '../statistics/power.ts';
import type { Study } from '../store/rows.ts';
import type { Comparison, Pair } from './types.ts';

export interface Measure<Trial> {
  label: string;
  /** One person's value in one condition. */
  of(trials: Trial[]): number | null;
}

interface Placed {
  participant: string;
  condition: string | null;
}

function comparePairs(matrix: Matrix, names: string[], seed: number): Pair[] {
  if (matrix.length === 0) return [];
  const pairs = names.flatMap((first, a) =>
    names.slice(a + 1).map((second, offset) => {
      const differences = matrix.map((row) => row[a + 1 + offset] - row[a]);
      return { first, second, differences, t: pairedT(differences), ranks: wilcoxon(differences) };
    }),
  );
  const holmOfT = holm(pairs.map(({ t }) => t?.p));
  const holmOfRanks = holm(pairs.map(({ ranks }) => ranks?.p));
  return pairs.map(({ first, second, differences, t, ranks }, index) => ({
    first,
    second,
    difference: mean(differences),
    bootstrap: bootstrapMean(differences, seed),
    t: t && { ...t, pHolm: holmOfT[index]! },
    wilcoxon: ranks && { ...ranks, pHolm: holmOfRanks[index]! },
    peopleNeeded: t && peopleNeeded(t.dz),
    peopleNeededCorrected: t && peopleNeeded(t.dz, 0.05 / pairs.length),
  }));
}

/** Why a test is missing. What holds for the whole study, such as a lone participant, the report says once. */
function notesOn({ conditions, people, dropped, anova, friedman, pairs }: Omit<Comparison, 'notes'>): string[] {
  const k = conditions.length;
  if (k < 2 || people + dropped.length < 2) return [];
  if (conditions.every((condition) => condition.mean === null)) return ['Nobody has a value, so nothing is tested.'];
  const notes = [];
  if (dropped.length > 0)
    notes.push(`Left out of the tests for lack of a value in a condition: ${dropped.join(', ')}.`);
  if (people < 2)
    return [...notes, 'No test can be computed: fewer than 2 participants have a value in every condition.'];
  if (!friedman) return [...notes, 'No test can be computed: nobody differs between the conditions.'];
  if (!anova) notes.push('The ANOVA cannot be computed: the conditions differ by the same amounts for everyone.');
  else if (k > 2 && !anova.mauchly) {
    const cause = people < k ? `it needs at least ${k} participants, one a condition` : 'the covariance is singular';
    notes.push(`Mauchly's test cannot be computed: ${cause}.`);
  }
  const constant = pairs.filter(({ t }) => !t).map(({ first, second }) => `${second} − ${first}`);
  if (constant.length > 0) notes.push(`No t test or d_z for ${constant.join(', ')}: everyone has the same difference.`);
  return notes;
}

/** Reduces the trials to one value for each person and condition, and tests each measure across the conditions. */
export function compareConditions<Trial extends Placed>(
  { definition }: Study,
  trials: readonly Trial[],
  measures: Record<string, Measure<Trial>>,
): Comparison[] {
  const names = definition.conditions.map(({ name }) => name);
  const people = [...groupBy(trials, (trial) => trial.participant)].map(([pseudonym, own]) => ({
    pseudonym,
    cells: names.map((name) => own.filter((trial) => trial.condition === name)),
  }));
  return Object.entries(measures).map(([measure, { label, of }]) => {
    const rows = people.map(({ cells }) => cells.map((cell) => (cell.length > 0 ? of(cell) : null)));
    const matrix = rows.filter((row): row is number[] => !row.includes(null));
    const comparison = {
      measure,
      label,
      conditions: names.map((name, column) => {
        const entries = rows.flatMap((row, person) =>
          row[column] === null ? [] : [[people[person].pseudonym, row[column]] as const],
        );
        const values = entries.map(([, value]) => value);
        const interval = bootstrapMean(values, definition.seed);
        return { name, mean: meanOfPresent(values), interval, values: Object.fromEntries(entries) };
      }),
      people: matrix.length,
      dropped: people.filter((_, person) => rows[person].includes(null)).map(({ pseudonym }) => pseudonym),
      anova: repeatedMeasuresAnova(matrix),
      friedman: friedmanTest(matrix),
      pairs: comparePairs(matrix, names, definition.seed),
    };
    return { ...comparison, notes: notesOn(comparison) };
  });
}
