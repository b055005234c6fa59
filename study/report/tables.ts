import { sum } from '../statistics/descriptive.ts';
import type { Counts, Rate, Rates } from '../statistics/detection.ts';
import { fixed, INTERVALS, type Table, withInterval } from './cells.ts';
import { comparisonTables } from './comparison-tables.ts';
import type { Comparison, Judgments, Reading, Report, Searches } from './types.ts';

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
      ['Seconds waiting', ...conditions.map(({ waitSeconds }) => fixed(waitSeconds))],
      ...comparisons.map((row) => [row.label, ...row.conditions.map((c) => withInterval(c.mean, c.interval))]),
    ],
    notes: [
      `Measures are means over participants of their mean for a task. ${INTERVALS}`,
      'Task seconds include the waiting for results.',
      'Precision is the share of the marked pages that the qrels call relevant.',
      ...counted('Marked pages left out of precision, as the qrels do not judge them', unjudged),
    ],
  };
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
    ...(testable ? comparisonTables(comparisons) : []),
  ];
  // A table is copied into a paper alone, so each one says it.
  const mark = participants.scripted > 0 ? ' (scripted data)' : '';
  return tables.filter(({ rows }) => rows.length > 0).map((table) => ({ ...table, title: table.title + mark }));
}
