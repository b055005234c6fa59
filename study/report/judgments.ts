import { pairKey } from '../design/design.ts';
import { cohenKappa, fleissKappa, type Items, krippendorffAlpha } from '../statistics/agreement.ts';
import { groupBy, meanOfPresent, median, present, sum } from '../statistics/descriptive.ts';
import { countAnswers, type Counts, type Rate, rateIntervals, type Rates, ratesOf } from '../statistics/detection.ts';
import type { TrialRow } from '../store/rows.ts';
import { counted, fixed, noteOf, type Tables, withInterval } from './cells.ts';
import { AMOUNT, compareConditions, type Measure, RATING, SHARE } from './comparison.ts';
import type { Subject } from './scoring.ts';
import { isAnalysed, readScoredTrials, relevanceOf, secondsOf } from './trials.ts';
import type { Agreement, Findings, JudgedCondition, Judgments, Reading } from './types.ts';

const ratingOf = (trials: TrialRow[]): number | null => meanOfPresent(trials.map((trial) => trial.rating));

const MEASURES: Record<string, Measure<TrialRow>> = {
  accuracy: { label: 'Accuracy', range: SHARE, of: (trials) => ratesOf(countAnswers(trials)).accuracy },
  f: { label: 'F', range: SHARE, of: (trials) => ratesOf(countAnswers(trials)).f },
  dPrime: { label: 'd′', of: (trials) => ratesOf(countAnswers(trials)).dPrime },
  seconds: { label: 'Median seconds', range: AMOUNT, of: (trials) => median(secondsOf(trials)) },
  rating: { label: 'Rating', range: RATING, of: ratingOf },
};

function readingOf(trials: TrialRow[]): Reading {
  const seconds = secondsOf(trials);
  return {
    trials: trials.length,
    timed: seconds.length,
    meanSeconds: meanOfPresent(seconds),
    medianSeconds: median(seconds),
    words: meanOfPresent(trials.map((trial) => trial.words)),
    rating: ratingOf(trials),
  };
}

/** Each rate's mean over the people or the topics that have it. */
function meanRates(units: Counts[]): Rates {
  const all = units.map(ratesOf);
  const names = Object.keys(ratesOf(countAnswers([]))) as Rate[];
  return Object.fromEntries(names.map((rate) => [rate, meanOfPresent(all.map((rates) => rates[rate]))])) as Rates;
}

function judgedCondition(name: string, trials: TrialRow[], byQrels: boolean): JudgedCondition {
  const counts = countAnswers(trials);
  const countsBy = (unit: 'participant' | 'topic'): Counts[] =>
    [...groupBy(trials, (trial) => trial[unit]).values()].map(countAnswers);
  const answered = trials.filter(({ relevant }) => relevant !== null);
  return {
    name,
    ...readingOf(trials),
    counts,
    cannotJudge: trials.length - answered.length,
    withoutTruth: answered.filter(({ truth }) => truth === null).length,
    unjudged: byQrels ? answered.filter(({ grade }) => grade === null).length : 0,
    pooled: ratesOf(counts),
    pooledIntervals: rateIntervals(countsBy('participant')),
    participantMeans: meanRates(countsBy('participant')),
    topicMeans: meanRates(countsBy('topic')),
  };
}

function agreementOf(
  condition: string | null,
  trials: TrialRow[],
  reference: (trial: TrialRow) => number | null,
): Agreement {
  const items = [...groupBy(trials, pairKey).values()];
  const valuesOf = (field: 'relevant' | 'rating'): Items =>
    items.map((item) => present(item.map((trial) => trial[field]))).filter((values) => values.length >= 2);
  const answers = valuesOf('relevant');
  const pairs = trials.map((trial) => present([trial.relevant, reference(trial)]));
  return {
    condition,
    items: answers.length,
    alpha: krippendorffAlpha(answers, 'nominal'),
    fleiss: fleissKappa(answers),
    ratingAlpha: krippendorffAlpha(valuesOf('rating'), 'ordinal'),
    cohen: cohenKappa(pairs.filter((pair) => pair.length === 2)),
  };
}

export function reportJudgments(subject: Subject): Findings {
  const { study } = subject;
  const { conditions, truth, unjudged = 'unscored' } = study.definition;
  const trials = [...readScoredTrials(subject)].filter(isAnalysed);
  const summaries = trials.filter(({ phase }) => phase === 'summary');
  const pages = trials.filter(({ phase }) => phase === 'page');
  const under = (name: string): TrialRow[] => summaries.filter(({ condition }) => condition === name);
  // In the paper's design a person meets a page in every condition; the baseline counts it once.
  const seen = groupBy(summaries, (trial) => `${trial.participant} ${pairKey(trial)}`);
  const baseline = countAnswers([...seen.values()].map(([trial]) => ({ relevant: 1, truth: trial.truth })));
  const byQrels = ({ grade }: TrialRow): number | null => relevanceOf(study, grade);

  return {
    judgments: {
      truth,
      unjudged,
      conditions: conditions.map(({ name }) => judgedCondition(name, under(name), truth === 'qrels')),
      alwaysRelevant: { counts: baseline, pooled: ratesOf(baseline) },
      fullPage: readingOf(pages),
      agreement: [
        ...conditions.map(({ name }) => agreementOf(name, under(name), (trial) => trial.truth)),
        ...(pages.length > 0 ? [agreementOf(null, pages, byQrels)] : []),
      ],
    },
    ...compareConditions(study, summaries, MEASURES),
  };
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

function predictionTables({ truth, unjudged, conditions, alwaysRelevant }: Judgments): Tables {
  const headline: Rate[] = ['accuracy', 'precision', 'recall', 'f', 'dPrime'];
  const lack = truth === 'qrels' ? 'Unjudged' : 'No truth';
  const lacking = conditions.map((row) => (truth === 'qrels' ? row.unjudged : row.withoutTruth));
  const lackCell = (cell: string): string[] => (lacking.some(Boolean) ? [cell] : []);
  const fate = truth === 'qrels' && unjudged === 'irrelevant' ? 'count as answers to irrelevant pages' : 'are left out';
  const note = noteOf(
    `The truth is ${truth === 'own' ? "the same participant's answer to the full page" : 'that of the qrels'}.`,
    lacking.some(Boolean) && `The answers under "${lack}" ${fate}.`,
    counted('Left out as "cannot judge"', sum(conditions.map((row) => row.cannotJudge))),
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
  const untimed = sum([...conditions, fullPage].map((row) => row.trials - row.timed));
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
        counted('Times left out after a reload or a gap in the clock', untimed),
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
