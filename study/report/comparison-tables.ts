import type { Table } from '../../presentation/table.ts';
import type { Effect } from '../statistics/anova.ts';
import { MAX_PEOPLE } from '../statistics/distributions.ts';
import { EXACT_MANN_WHITNEY_UP_TO } from '../statistics/independent.ts';
import { EXACT_WILCOXON_UP_TO } from '../statistics/paired.ts';
import { fixed, MISSING, noteOf, pValue, type Tables, withInterval } from './cells.ts';
import type { Comparison, Difference } from './types.ts';

const notesOf = (comparisons: Comparison[]): string[] =>
  comparisons.flatMap(({ label, notes }) => notes.map((note) => `${label}. ${note}`));

const pairName = (label: string, { first, second }: Difference): string => `${label}: ${second} − ${first}`;

export const hasValues = ({ conditions }: Comparison): boolean => conditions.some(({ mean }) => mean !== null);

/** Topics in the order that people number them. */
export const byTopicId = new Intl.Collator('en', { numeric: true }).compare;

function withoutColumns(table: Table, name: string): Table {
  const kept = <T>(cells: T[]): T[] => cells.filter((_, column) => table.columns[column] !== name);
  return { ...table, columns: kept(table.columns), rows: table.rows.map(kept) };
}

const hasManyPairs = ({ conditions }: Comparison): boolean => conditions.length > 2;

/** A single pair needs no correction. Its notes stand here if it has no table across all conditions. */
function pairTable(table: Table, comparisons: Comparison[], noted: Comparison[]): Table {
  const corrected = comparisons.some(hasManyPairs);
  const holm = corrected ? " Holm's correction is over all pairs of one measure." : '';
  const note = noteOf(`Tests are two-sided, and intervals are 95%.${holm}`, table.note, ...notesOf(noted));
  return { ...(corrected ? table : withoutColumns(table, 'Holm p')), note };
}

const EFFECT_COLUMNS = ['F', 'df', 'p', 'Corrected p', 'Partial η²', 'Generalised η²'];

function effectCells(effect?: Effect | null): string[] {
  const { f, df1, df2, p, pCorrected, partialEtaSquared, generalisedEtaSquared } = effect ?? {};
  const df = effect ? `${df1}, ${df2}` : MISSING;
  return [fixed(f), df, pValue(p), pValue(pCorrected), fixed(partialEtaSquared), fixed(generalisedEtaSquared)];
}

/** Two conditions are always spherical, so their table goes without these columns. */
function withSphericity(table: Table, needed: boolean, tests: (Comparison['anova' | 'mixed'] | undefined)[]): Table {
  if (!needed) return withoutColumns(table, 'Corrected p');
  const cells = tests.map((test) => [fixed(test?.epsilon), fixed(test?.mauchly?.w), pValue(test?.mauchly?.p)]);
  return {
    ...table,
    columns: [...table.columns, 'ε', 'Mauchly W', 'Its p'],
    rows: table.rows.map((row, index) => [...row, ...cells[index]]),
    note: noteOf('ε and the corrected p are those of Greenhouse and Geisser.', table.note),
  };
}

function anovaTable(comparisons: Comparison[], unit: string): Table {
  const table = {
    title: `Repeated-measures ANOVA over ${unit}s`,
    columns: ['Measure', 'n', ...EFFECT_COLUMNS],
    rows: comparisons.map(({ label, people, anova }) => [label, String(people), ...effectCells(anova)]),
    note: noteOf(`Each ${unit} gives one value for each condition.`, ...notesOf(comparisons)),
  };
  const tests = comparisons.map(({ anova }) => anova);
  return withSphericity(table, comparisons[0]?.conditions.length > 2, tests);
}

function friedmanTable(comparisons: Comparison[]): Table {
  return {
    title: "Friedman's test",
    columns: ['Measure', 'n', 'χ²', 'df', 'p', "Kendall's W"],
    rows: comparisons.map(({ label, people, friedman: test }) => [
      label,
      String(people),
      fixed(test?.chiSquared),
      fixed(test?.df, 0),
      pValue(test?.p),
      fixed(test?.kendallW),
    ]),
    note: noteOf(comparisons[0]?.conditions.length === 2 && 'With two conditions, p is that of the exact sign test.'),
  };
}

function betweenTable(comparisons: Comparison[]): Table {
  return {
    title: "Welch's ANOVA between groups",
    columns: ['Measure', 'n', 'F', 'df', 'p', 'Kruskal-Wallis χ²', 'Its p'],
    rows: comparisons.map(({ label, people, welchAnova: test, kruskalWallis: ranks }) => [
      label,
      String(people),
      fixed(test?.f),
      test ? `${test.df1}, ${fixed(test.df2, 1)}` : MISSING,
      pValue(test?.p),
      fixed(ranks?.chiSquared),
      pValue(ranks?.p),
    ]),
    note: noteOf('Each participant gives one value. The groups need not vary alike.', ...notesOf(comparisons)),
  };
}

function mixedTable(comparisons: Comparison[]): Table {
  const effects = ['group', 'level', 'interaction'] as const;
  const table = {
    title: 'Mixed ANOVA',
    columns: ['Effect', 'n', ...EFFECT_COLUMNS],
    rows: comparisons.flatMap(({ label, people, mixed }) =>
      effects.map((effect) => [`${label}: ${effect}`, String(people), ...effectCells(mixed?.[effect])]),
    ),
    note: noteOf(
      'The group varies between participants, and the level within each. Sums of squares are of type III.',
      ...notesOf(comparisons),
    ),
  };
  const tests = comparisons.flatMap(({ mixed }) => [undefined, mixed, mixed]);
  const manyLevels = comparisons.some(({ mixed }) => mixed && mixed.level.df1 > 1);
  return withSphericity(table, manyLevels, tests);
}

export function pairedTable(comparisons: Comparison[], unit: string, noted: Comparison[] = [], digits = 2): Table {
  const table = {
    title: `Paired tests over ${unit}s`,
    columns: ['Pair', 'Difference', 't', 'df', 'p', 'Holm p', 'd_z', 'Wilcoxon V', 'p', 'Holm p', 'r'],
    rows: comparisons.flatMap(({ label, pairs }) =>
      pairs.map(({ t, wilcoxon, ...pair }) => [
        pairName(label, pair),
        withInterval(pair.difference, t?.interval, digits),
        fixed(t?.t),
        fixed(t?.df, 0),
        pValue(t?.p),
        pValue(t?.pHolm),
        fixed(t?.dz),
        fixed(wilcoxon?.v, 1),
        pValue(wilcoxon?.p),
        pValue(wilcoxon?.pHolm),
        fixed(wilcoxon?.rankBiserial),
      ]),
    ),
    note: `Wilcoxon's test drops zeros, and its p is exact for up to ${EXACT_WILCOXON_UP_TO} differences, tied or not. r is the rank-biserial correlation.`,
  };
  return pairTable(table, comparisons, noted);
}

function groupPairTable(comparisons: Comparison[], noted: Comparison[]): Table {
  const table = {
    title: 'Tests between two groups',
    columns: ['Pair', 'Difference', "Welch's t", 'df', 'p', 'Holm p', 'g', 'U', 'p', 'Holm p', 'r'],
    rows: comparisons.flatMap(({ label, groupPairs }) =>
      groupPairs.map(({ welch, mannWhitney, ...pair }) => [
        pairName(label, pair),
        withInterval(pair.difference, welch?.interval),
        fixed(welch?.t),
        fixed(welch?.df, 1),
        pValue(welch?.p),
        pValue(welch?.pHolm),
        fixed(welch?.g),
        fixed(mannWhitney?.u, 1),
        pValue(mannWhitney?.p),
        pValue(mannWhitney?.pHolm),
        fixed(mannWhitney?.rankBiserial),
      ]),
    ),
    note: `g is Hedges' effect size. U is Mann and Whitney's, whose p is exact for up to ${EXACT_MANN_WHITNEY_UP_TO} participants, and r the rank-biserial correlation.`,
  };
  return pairTable(table, comparisons, noted);
}

function powerTable(comparisons: Comparison[]): Table {
  function row(label: string, pair: Difference, effect: number | undefined): string[] {
    const needs = [pair.peopleNeeded, pair.peopleNeededCorrected];
    const cells = needs.map((people) => (effect === undefined ? MISSING : `${people ?? `>${MAX_PEOPLE}`}`));
    return [pairName(label, pair), fixed(effect), ...cells];
  }
  const grouped = comparisons.some(({ groupPairs }) => groupPairs.length > 0);
  const table = {
    title: `Participants needed${grouped ? ' in each group' : ''} to find these effects`,
    columns: ['Pair', 'Effect', 'At α = .05', 'At α = .05 over all pairs'],
    rows: comparisons.flatMap(({ label, pairs, groupPairs }) => [
      ...pairs.map((pair) => row(label, pair, pair.t?.dz)),
      ...groupPairs.map((pair) => row(label, pair, pair.welch?.g)),
    ]),
    note: `For 80% power in a t test, at the ${grouped ? 'g or ' : ''}d_z above. A small pilot's effect is a rough guide, and often too large.`,
  };
  return comparisons.some(hasManyPairs) ? table : withoutColumns(table, 'At α = .05 over all pairs');
}

/** The tests across conditions. Those that a design lacks have no rows. */
export function comparisonTables(all: Comparison[]): Tables {
  const comparisons = all.filter((one) => one.conditions.length > 1 && hasValues(one));
  const of = (design: Comparison['design']): Comparison[] => comparisons.filter((one) => one.design === design);
  return {
    anova: anovaTable(of('within'), 'participant'),
    friedman: friedmanTable(of('within')),
    mixed: mixedTable(of('mixed')),
    between: betweenTable(of('between').filter(hasManyPairs)),
    pairs: pairedTable(comparisons, 'participant'),
    groups: groupPairTable(
      comparisons,
      of('between').filter((one) => !hasManyPairs(one)),
    ),
    power: powerTable(comparisons),
  };
}

/** A row for each topic in each condition, and a column for each measure. */
export function valuesByTopic(comparisons: Comparison[], conditionsAre: string, digits = 2): Table {
  const conditions = comparisons[0]?.conditions ?? [];
  const topics = new Set(comparisons.flatMap((one) => one.conditions.flatMap(({ values }) => Object.keys(values))));
  return {
    title: 'By topic',
    columns: [`Topic and ${conditionsAre}`, ...comparisons.map(({ label }) => label)],
    rows: [...topics]
      .sort(byTopicId)
      .flatMap((topic) =>
        conditions.map(({ name }, index) => [
          `${topic}: ${name}`,
          ...comparisons.map((one) => fixed(one.conditions[index].values[topic], digits)),
        ]),
      ),
  };
}

export function topicTables(all: Comparison[]): Tables {
  const comparisons = all.filter(hasValues);
  const testable = comparisons.filter(({ conditions, people }) => conditions.length > 1 && people > 1);
  const many = testable.some(hasManyPairs);
  const pairs = pairedTable(testable, 'topic', many ? [] : testable);
  const scope = 'These tests say whether an effect would hold for other topics, with these same participants.';
  return {
    topics: { ...valuesByTopic(comparisons, 'condition'), note: 'Each value pools the trials of all participants.' },
    'topic-anova': anovaTable(many ? testable : [], 'topic'),
    'topic-pairs': { ...pairs, note: noteOf(scope, pairs.note) },
  };
}
