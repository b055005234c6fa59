import { ratio } from './descriptive.ts';
import { normalQuantile } from './distributions.ts';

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

export function ratesOf({ tp, fp, fn, tn }: Counts): Rates {
  const total = tp + fp + fn + tn;
  // Half an answer is always added to each cell, so that a perfect score has a finite d′.
  const hits = normalQuantile((tp + 0.5) / (tp + fn + 1));
  const falseAlarms = normalQuantile((fp + 0.5) / (fp + tn + 1));
  return {
    accuracy: ratio(tp + tn, total),
    precision: ratio(tp, tp + fp),
    recall: ratio(tp, tp + fn),
    f: ratio(2 * tp, 2 * tp + fp + fn),
    fnr: ratio(fn, tp + fn),
    fpr: ratio(fp, fp + tn),
    dPrime: total > 0 ? hits - falseAlarms : null,
    bias: total > 0 ? -(hits + falseAlarms) / 2 : null,
  };
}
