import { BOOTSTRAP_DRAWS } from '../statistics/bootstrap.ts';
import { type Interval, sum } from '../statistics/descriptive.ts';
import type { Counts, Rate, Rates } from '../statistics/detection.ts';
import { MOST_PEOPLE } from '../statistics/power.ts';
import type { Comparison, Judgments, Pair, Reading, Report, Searches } from './types.ts';

/** A table ready to be set as text, HTML or LaTeX. */
export interface Table {
  id: string;
  title: string;
  head: string[];
  /** The first cell of a row names it; the others are figures. */
  rows: string[][];
  notes: string[];
}

type Value = number | null | undefined;

const MISSING = '–';
const INTERVALS = `95% bootstrap intervals, from ${BOOTSTRAP_DRAWS} draws of participants.`;

export function fixed(value: Value, digits = 2): string {
  if (value === null || value === undefined) return MISSING;
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
}

const pValue = (p: Value): string => (typeof p === 'number' && p < 0.001 ? '<.001' : fixed(p, 3).replace(/^0/, ''));

export function withInterval(value: Value, interval: Interval | null | undefined, digits = 2): string {
  const range = interval ? ` [${interval.map((end) => fixed(end, digits)).join(', ')}]` : '';
  return fixed(value, digits) + range;
}

const RATES: Record<Rate, string> = {
  accuracy: 'Accuracy',
  precision: 'Precision',
  recall: 'Recall',
  f: 'F',
  fnr: 'FNR',
  fpr: 'FPR',
  dPrime: 'd′',
  bias: 'Bias c',
};
const rateCells = (rates: Rates): string[] => (Object.keys(RATES) as Rate[]).map((rate) => fixed(rates[rate]));
const countCells = ({ tp, fp, fn, tn }: Counts): string[] => [tp, fp, fn, tn].map(String);

function readingCells({ trials, meanSeconds, medianSeconds, words, rating }: Reading): string[] {
  return [String(trials), fixed(meanSeconds), fixed(medianSeconds), fixed(words, 0), fixed(rating)];
}

/** A note that is left out when its count is zero. */
const counted = (what: string, counts: number[]): string[] => (sum(counts) > 0 ? [`${what}: ${sum(counts)}.`] : []);

function judgmentTables({ truth, conditions, alwaysRelevant, fullPage, agreement }: Judgments): Table[] {
  const headline: Rate[] = ['accuracy', 'precision', 'recall', 'f', 'dPrime'];
  return [
    {
      id: 'pooled',
      title: 'Relevance prediction, pooled over all judgments',
      head: ['Condition', 'TP', 'FP', 'FN', 'TN', ...Object.values(RATES)],
      rows: [...conditions, { name: 'Always relevant', ...alwaysRelevant }].map(({ name, counts, pooled }) => [
        name,
        ...countCells(counts),
        ...rateCells(pooled),
      ]),
      notes: [
        `The truth is ${truth === 'own' ? "the same participant's answer to the full page" : 'that of the qrels'}.`,
        ...counted(
          'Left out as "cannot judge"',
          conditions.map((row) => row.cannotJudge),
        ),
        ...counted(
          'Left out for lack of a truth',
          conditions.map((row) => row.withoutTruth),
        ),
      ],
    },
    {
      id: 'intervals',
      title: 'Relevance prediction, pooled, with intervals',
      head: ['Condition', ...headline.map((rate) => RATES[rate])],
      rows: conditions.map(({ name, pooled, pooledIntervals }) => [
        name,
        ...headline.map((rate) => withInterval(pooled[rate], pooledIntervals[rate])),
      ]),
      notes: [INTERVALS],
    },
    {
      id: 'means',
      title: 'Relevance prediction, as means over participants',
      head: ['Condition', ...Object.values(RATES)],
      rows: conditions.map(({ name, participantMeans }) => [name, ...rateCells(participantMeans)]),
      notes: ['A rate with a zero denominator is left out of its mean.'],
    },
    {
      id: 'reading',
      title: 'Time, length and rating',
      head: ['Condition', 'Trials', 'Mean seconds', 'Median seconds', 'Words', 'Rating'],
      rows: [...conditions, ...(fullPage.trials > 0 ? [{ name: 'Full page', ...fullPage }] : [])].map((row) => [
        row.name,
        ...readingCells(row),
      ]),
      notes: [
        'Times leave out the spans in which the page was hidden. Ratings run from 1 to 5.',
        ...counted(
          'Times left out after a reload or a gap in the clock',
          [...conditions, fullPage].map((row) => row.trials - row.timed),
        ),
      ],
    },
    {
      id: 'agreement',
      title: 'Agreement',
      head: ['Condition', 'Pages', 'α of answers', "Fleiss' κ", 'α of ratings', "Cohen's κ"],
      rows: agreement.map(({ condition, items, alpha, fleiss, ratingAlpha, cohen }) => [
        condition ?? 'Full page',
        String(items),
        ...[alpha, fleiss, ratingAlpha, cohen].map((value) => fixed(value)),
      ]),
      notes: [
        "Krippendorff's α (nominal for answers, ordinal for ratings) and Fleiss' κ are between participants, on the pages that two or more answered; Fleiss' κ needs as many answers for each.",
        "Cohen's κ is between the answers and the truth, or for full pages the qrels. None can be computed when all answers are the same.",
      ],
    },
  ];
}

function searchTable({ conditions }: Searches, comparisons: Comparison[]): Table {
  const unjudged = conditions.map((row) => row.markedUnjudged);
  return {
    id: 'tasks',
    title: 'Search tasks by condition',
    head: ['Measure', ...conditions.map(({ name }) => name)],
    rows: [
      ['Participants', ...conditions.map(({ people }) => String(people))],
      ['Tasks', ...conditions.map(({ tasks }) => String(tasks))],
      ['Pages marked', ...conditions.map(({ marked }) => String(marked))],
      ...comparisons.map((row) => [row.label, ...row.conditions.map((c) => withInterval(c.mean, c.interval))]),
    ],
    notes: [
      `Measures are means over participants of their mean for a task. ${INTERVALS}`,
      'Precision is the share of the marked pages that the qrels call relevant.',
      ...counted('Marked pages left out of precision, as the qrels do not judge them', unjudged),
    ],
  };
}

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
    pair.t && people === null ? `>${MOST_PEOPLE}` : fixed(people, 0);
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

/** The sentence that every form of a report with scripted rows must carry. */
export function scriptedWarning({ participants: { scripted, analysed } }: Report): string | undefined {
  if (scripted === 0) return undefined;
  return `Scripted data: ${scripted} of the ${analysed} participants are scripts, not people. These figures test the study and say nothing about summaries.`;
}

export function describeParticipants({ study, participants }: Report): string {
  const statuses = Object.entries(participants.byStatus).map(([status, count]) => `${count} ${status}`);
  return `The ${study.kind} study "${study.name}" (${study.state}). Participants: ${statuses.join(', ') || 'none'}. Only those who completed it are analysed.`;
}

export function tablesOf({ participants, judgments, searches, comparisons }: Report): Table[] {
  if (participants.analysed === 0) return [];
  const testable = participants.analysed >= 2 && comparisons[0].conditions.length >= 2;
  const tables = [
    ...(judgments ? judgmentTables(judgments) : []),
    ...(searches ? [searchTable(searches, comparisons)] : []),
    ...(testable ? [...omnibusTables(comparisons), ...pairTables(comparisons)] : []),
  ];
  // A table is copied into a paper alone, so each one says it.
  const mark = participants.scripted > 0 ? ' (scripted data)' : '';
  return tables.filter(({ rows }) => rows.length > 0).map((table) => ({ ...table, title: table.title + mark }));
}
