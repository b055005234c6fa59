import { cohenKappa, fleissKappa, type Items, krippendorffAlpha } from '../statistics/agreement.ts';
import { bootstrap } from '../statistics/bootstrap.ts';
import { groupBy, meanOfPresent, median, present } from '../statistics/descriptive.ts';
import { countAnswers, type Rate, type Rates, ratesOf } from '../statistics/detection.ts';
import type { Study, TrialRow } from '../store/rows.ts';
import { compareConditions, type Measure } from './comparison.ts';
import { hasValidTime } from './trials.ts';
import type { Agreement, JudgedCondition, Reading, Report } from './types.ts';

const secondsOf = (trials: TrialRow[]): number[] => trials.filter(hasValidTime).map((trial) => trial.activeMs / 1000);
const ratingOf = (trials: TrialRow[]): number | null => meanOfPresent(trials.map((trial) => trial.rating));
const itemOf = (trial: TrialRow): string => `${trial.topic} ${trial.page}`;

const MEASURES: Record<string, Measure<TrialRow>> = {
  accuracy: { label: 'Accuracy', of: (trials) => ratesOf(countAnswers(trials)).accuracy },
  f: { label: 'F', of: (trials) => ratesOf(countAnswers(trials)).f },
  dPrime: { label: 'd′', of: (trials) => ratesOf(countAnswers(trials)).dPrime },
  seconds: { label: 'Median seconds', of: (trials) => median(secondsOf(trials)) },
  rating: { label: 'Rating', of: ratingOf },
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

function judgedCondition(name: string, trials: TrialRow[], seed: number): JudgedCondition {
  const counts = countAnswers(trials);
  const pooled = ratesOf(counts);
  const people = [...groupBy(trials, (trial) => trial.participant).values()].map(countAnswers);
  const personRates = people.map(ratesOf);
  const means = (Object.keys(pooled) as Rate[]).map((rate) => [rate, meanOfPresent(personRates.map((r) => r[rate]))]);
  return {
    name,
    ...readingOf(trials),
    counts,
    cannotJudge: trials.filter(({ relevant }) => relevant === null).length,
    withoutTruth: trials.filter(({ relevant, truth }) => relevant !== null && truth === null).length,
    pooled,
    pooledIntervals: bootstrap(
      people.map(({ tp, fp, fn, tn }) => [tp, fp, fn, tn]),
      ([tp, fp, fn, tn]) => ratesOf({ tp, fp, fn, tn }),
      seed,
    ),
    participantMeans: Object.fromEntries(means) as Rates,
  };
}

function agreementOf(
  condition: string | null,
  trials: TrialRow[],
  reference: (trial: TrialRow) => number | null,
): Agreement {
  const items = [...groupBy(trials, itemOf).values()];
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

/** The analysis of a judgment study, from its analysed trials. */
export function reportJudgments(study: Study, trials: TrialRow[]): Pick<Report, 'judgments' | 'comparisons'> {
  const { conditions, seed, truth, ratings, relevantFrom } = study.definition;
  const summaries = trials.filter(({ phase }) => phase === 'summary');
  const pages = trials.filter(({ phase }) => phase === 'page');
  const under = (name: string): TrialRow[] => summaries.filter(({ condition }) => condition === name);
  // In the paper's design a person meets a page in every condition; the baseline counts it once.
  const seen = groupBy(summaries, (trial) => `${trial.participant} ${itemOf(trial)}`);
  const baseline = countAnswers([...seen.values()].map(([trial]) => ({ relevant: 1, truth: trial.truth })));
  const byQrels = ({ grade }: TrialRow): number | null => (grade === null ? null : Number(grade >= relevantFrom));
  const { rating: _, ...unrated } = MEASURES;
  return {
    judgments: {
      truth,
      conditions: conditions.map(({ name }) => judgedCondition(name, under(name), seed)),
      alwaysRelevant: { counts: baseline, pooled: ratesOf(baseline) },
      fullPage: readingOf(pages),
      agreement: [
        ...conditions.map(({ name }) => agreementOf(name, under(name), (trial) => trial.truth)),
        ...(pages.length > 0 ? [agreementOf(null, pages, byQrels)] : []),
      ],
    },
    comparisons: compareConditions(study, summaries, ratings ? MEASURES : unrated),
  };
}
