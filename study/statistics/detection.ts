import { type Interval, ratio, sum } from './descriptive.ts';
import { normalQuantile } from './distributions.ts';
import { jackknifeIntervals, shareInterval } from './intervals.ts';

/** Answers to summaries against the truth: true and false positives, false and true negatives. */
export interface Counts {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

export type Rate = 'accuracy' | 'precision' | 'recall' | 'f' | 'fnr' | 'fpr' | 'dPrime' | 'bias';
export type Rates = Record<Rate, number | null>;

/** Answers that lack a yes or no, or a truth, count nowhere. */
export function countAnswers(answers: Iterable<{ relevant: number | null; truth: number | null }>): Counts {
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (const { relevant, truth } of answers) {
    if (relevant === null || truth === null) continue;
    if (relevant) counts[truth ? 'tp' : 'fp']++;
    else counts[truth ? 'fn' : 'tn']++;
  }
  return counts;
}

/** Each rate that is a share, as its part and its whole. */
const SHARES = {
  accuracy: ({ tp, fp, fn, tn }) => [tp + tn, tp + fp + fn + tn],
  precision: ({ tp, fp }) => [tp, tp + fp],
  recall: ({ tp, fn }) => [tp, tp + fn],
  f: ({ tp, fp, fn }) => [2 * tp, 2 * tp + fp + fn],
  fnr: ({ tp, fn }) => [fn, tp + fn],
  fpr: ({ fp, tn }) => [fp, fp + tn],
} satisfies Record<string, (counts: Counts) => [number, number]>;

/** d′ and the bias c, which need both relevant and irrelevant pages. */
function detectionOf({ tp, fp, fn, tn }: Counts): (number | null)[] {
  if (tp + fn === 0 || fp + tn === 0) return [null, null];
  // One yes and one no are added, so that a perfect score is finite. They are shared out between relevant and irrelevant
  // pages by their numbers: half an answer in each cell would give a d′ above 0 for saying yes to everything.
  const total = tp + fp + fn + tn;
  const [hits, falseAlarms] = [tp / (tp + fn), fp / (fp + tn)].map((rate) =>
    normalQuantile((rate * total + 1) / (total + 2)),
  );
  return [hits - falseAlarms, -(hits + falseAlarms) / 2];
}

export function ratesOf(counts: Counts): Rates {
  const shares = Object.entries(SHARES).map(([rate, share]) => [rate, ratio(...share(counts))]);
  const [dPrime, bias] = detectionOf(counts);
  return { ...Object.fromEntries(shares), dPrime, bias };
}

/** The intervals of the rates that pool these people's counts. */
export function rateIntervals(people: readonly Counts[]): Record<Rate, Interval | null> {
  const shares = Object.entries(SHARES).map(([rate, share]) => [rate, shareInterval(people.map(share))]);
  const [dPrime = null, bias = null] = jackknifeIntervals(
    people.map(({ tp, fp, fn, tn }) => [tp, fp, fn, tn]).filter((counts) => sum(counts) > 0),
    ([tp, fp, fn, tn]) => detectionOf({ tp, fp, fn, tn }),
  );
  return { ...Object.fromEntries(shares), dPrime, bias };
}
