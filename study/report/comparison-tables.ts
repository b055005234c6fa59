import { MAX_PEOPLE } from '../statistics/power.ts';
import { fixed, INTERVALS, MISSING, pValue, type Table, withInterval } from './cells.ts';
import type { Comparison, Pair } from './types.ts';

function omnibusTables(comparisons: Comparison[]): Table[] {
  return [
    {
      id: 'anova',
      title: 'Repeated-measures ANOVA',
      head: ['Measure', 'n', 'F', 'df', 'p', 'Mauchly W', 'Its p', 'ε', 'Corrected p', 'Partial η²', 'Generalised η²'],
      rows: comparisons.map(({ label, people, anova }) => [
        label,
        String(people),
        fixed(anova?.f),
        anova ? `${anova.df1}, ${anova.df2}` : MISSING,
        pValue(anova?.p),
        fixed(anova?.mauchly?.w),
        pValue(anova?.mauchly?.p),
        fixed(anova?.epsilon),
        pValue(anova?.pCorrected),
        fixed(anova?.partialEtaSquared),
        fixed(anova?.generalisedEtaSquared),
      ]),
      notes: [
        'Each participant gives one value a condition. ε and the corrected p are those of Greenhouse and Geisser.',
        ...(comparisons[0].conditions.length === 2
          ? ["Two conditions need no correction, and have no Mauchly's test."]
          : []),
        ...comparisons.flatMap(({ label, notes }) => notes.map((note) => `${label}. ${note}`)),
      ],
    },
    {
      id: 'friedman',
      title: "Friedman's test",
      head: ['Measure', 'n', 'χ²', 'df', 'p', "Kendall's W"],
      rows: comparisons.map(({ label, people, friedman }) => [
        label,
        String(people),
        fixed(friedman?.chiSquared),
        fixed(friedman?.df, 0),
        pValue(friedman?.p),
        fixed(friedman?.kendallW),
      ]),
      notes: [],
    },
  ];
}

function pairTables(comparisons: Comparison[]): Table[] {
  const rowsOf = (cells: (pair: Pair) => string[]): string[][] =>
    comparisons.flatMap(({ label, pairs }) =>
      pairs.map((pair) => [`${label}: ${pair.second} − ${pair.first}`, ...cells(pair)]),
    );
  const needed = (pair: Pair, people: number | null): string =>
    pair.t && people === null ? `>${MAX_PEOPLE}` : fixed(people, 0);
  return [
    {
      id: 'pairs',
      title: 'Paired tests',
      head: ['Pair', 'Difference', 't', 'p', 'Holm p', 'd_z', 'Wilcoxon V', 'p', 'Holm p', 'Rank-biserial r'],
      rows: rowsOf(({ difference, bootstrap, t, wilcoxon }) => [
        withInterval(difference, bootstrap),
        fixed(t?.t),
        pValue(t?.p),
        pValue(t?.pHolm),
        fixed(t?.dz),
        fixed(wilcoxon?.v, 1),
        pValue(wilcoxon?.p),
        pValue(wilcoxon?.pHolm),
        fixed(wilcoxon?.rankBiserial),
      ]),
      notes: [
        `Tests are two-sided, and t has n − 1 degrees of freedom. Holm's correction is over the pairs of one measure. ${INTERVALS}`,
        "Wilcoxon's p is exact for under 50 participants with no ties or zeros, and otherwise normal with a continuity correction.",
      ],
    },
    {
      id: 'power',
      title: 'Participants needed to find these effects',
      head: ['Pair', 'd_z', 'At α = .05', 'At α = .05 over all pairs'],
      rows: rowsOf((pair) => [
        fixed(pair.t?.dz),
        needed(pair, pair.peopleNeeded),
        needed(pair, pair.peopleNeededCorrected),
      ]),
      notes: ["For 80% power in a paired t test. A small pilot's effect is a rough guide, and often too large."],
    },
  ];
}

/** The tests across conditions, which both kinds of study have. */
export function comparisonTables(comparisons: Comparison[]): Table[] {
  return [...omnibusTables(comparisons), ...pairTables(comparisons)];
}
