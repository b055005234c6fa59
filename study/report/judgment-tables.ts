import type { Counts, Rate, Rates } from '../statistics/detection.ts';
import { counted, fixed, noteOf, type Tables, withInterval } from './cells.ts';
import type { Judgments, Reading } from './types.ts';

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

function predictionTables({ truth, unjudged, conditions, alwaysRelevant }: Judgments): Tables {
  const headline: Rate[] = ['accuracy', 'precision', 'recall', 'f', 'dPrime'];
  const lack = truth === 'qrels' ? 'Unjudged' : 'No truth';
  const lacking = conditions.map((row) => (truth === 'qrels' ? row.unjudged : row.withoutTruth));
  const lackCell = (cell: string): string[] => (lacking.some(Boolean) ? [cell] : []);
  const fate = truth === 'qrels' && unjudged === 'irrelevant' ? 'count as answers to irrelevant pages' : 'are left out';
  const note = noteOf(
    `The truth is ${truth === 'own' ? "the same participant's answer to the full page" : 'that of the qrels'}.`,
    lacking.some(Boolean) && `The answers under "${lack}" ${fate}.`,
    counted(
      'Left out as "cannot judge"',
      conditions.map((row) => row.cannotJudge),
    ),
  );
  const means = (over: string, field: 'participantMeans' | 'topicMeans'): Tables[string] => ({
    title: `Relevance prediction, as means over ${over}`,
    columns: ['Condition', ...Object.values(RATES)],
    rows: conditions.map((row) => [row.name, ...rateCells(row[field])]),
    note: 'A rate with a zero denominator is left out of its mean.',
  });
  return {
    pooled: {
      title: 'Relevance prediction, pooled over all judgments',
      columns: ['Condition', 'TP', 'FP', 'FN', 'TN', ...lackCell(lack), ...Object.values(RATES)],
      rows: [...conditions, { name: 'Always relevant', ...alwaysRelevant }].map(({ name, counts, pooled }, index) => [
        name,
        ...countCells(counts),
        ...lackCell(fixed(lacking[index], 0)),
        ...rateCells(pooled),
      ]),
      note,
    },
    intervals: {
      title: 'Relevance prediction, pooled, with intervals',
      columns: ['Condition', ...headline.map((rate) => RATES[rate])],
      rows: conditions.map(({ name, pooled, pooledIntervals }) => [
        name,
        ...headline.map((rate) => withInterval(pooled[rate], pooledIntervals[rate])),
      ]),
      note: 'The 95% intervals allow for how much the participants differ.',
    },
    means: means('participants', 'participantMeans'),
    'topic-means': means('topics', 'topicMeans'),
  };
}

export function judgmentTables(judgments: Judgments): Tables {
  const { conditions, fullPage, agreement } = judgments;
  return {
    ...predictionTables(judgments),
    reading: {
      title: 'Time, length and rating',
      columns: ['Condition', 'Trials', 'Mean seconds', 'Median seconds', 'Words', 'Rating'],
      rows: [...conditions, ...(fullPage.trials > 0 ? [{ name: 'Full page', ...fullPage }] : [])].map((row) => [
        row.name,
        ...readingCells(row),
      ]),
      note: noteOf(
        'Times leave out the spans in which the page was hidden. Ratings run from 1 to 5.',
        counted(
          'Times left out after a reload or a gap in the clock',
          [...conditions, fullPage].map((row) => row.trials - row.timed),
        ),
      ),
    },
    agreement: {
      title: 'Agreement',
      columns: ['Condition', 'Pages', 'α of answers', "Fleiss' κ", 'α of ratings', "Cohen's κ"],
      rows: agreement.map(({ condition, items, alpha, fleiss, ratingAlpha, cohen }) => [
        condition ?? 'Full page',
        String(items),
        ...[alpha, fleiss, ratingAlpha, cohen].map((value) => fixed(value)),
      ]),
      note: noteOf(
        "Krippendorff's α (nominal for answers, ordinal for ratings) and Fleiss' κ are between participants, on the pages that two or more answered; Fleiss' κ needs as many answers for each.",
        "Cohen's κ is between the answers and the truth, or for full pages the qrels. None can be computed when all answers are the same.",
      ),
    },
  };
}
