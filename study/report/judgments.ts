import { pairKey } from '../design/design.ts';
import { cohenKappa, fleissKappa, type Items, krippendorffAlpha } from '../statistics/agreement.ts';
import { groupBy, meanOfPresent, median, present } from '../statistics/descriptive.ts';
import { countAnswers, type Counts, type Rate, rateIntervals, type Rates, ratesOf } from '../statistics/detection.ts';
import type { TrialRow } from '../store/rows.ts';
import { AMOUNT, compareConditions, type Measure, RATING, SHARE } from './comparison.ts';
import type { Subject } from './scoring.ts';
import { hasValidTime, isAnalysed, readScoredTrials, relevanceOf } from './trials.ts';
import type { Agreement, Findings, JudgedCondition, Reading } from './types.ts';

const secondsOf = (trials: TrialRow[]): number[] => trials.filter(hasValidTime).map((trial) => trial.activeMs / 1000);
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
  const { conditions, truth, ratings, unjudged = 'unscored' } = study.definition;
  const trials = [...readScoredTrials(subject)].filter(isAnalysed);
  const summaries = trials.filter(({ phase }) => phase === 'summary');
  const pages = trials.filter(({ phase }) => phase === 'page');
  const under = (name: string): TrialRow[] => summaries.filter(({ condition }) => condition === name);
  // In the paper's design a person meets a page in every condition; the baseline counts it once.
  const seen = groupBy(summaries, (trial) => `${trial.participant} ${pairKey(trial)}`);
  const baseline = countAnswers([...seen.values()].map(([trial]) => ({ relevant: 1, truth: trial.truth })));
  const byQrels = ({ grade }: TrialRow): number | null => relevanceOf(study, grade);
  const { rating: _, ...unrated } = MEASURES;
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
    ...compareConditions(study, summaries, ratings ? MEASURES : unrated),
  };
}
