import type { Anova } from '../statistics/anova.ts';
import type { Interval } from '../statistics/descriptive.ts';
import type { Counts, Rates } from '../statistics/detection.ts';
import type { Friedman } from '../statistics/friedman.ts';
import type { PairedT, Wilcoxon } from '../statistics/paired.ts';
import type { Status, Study } from '../store/rows.ts';

// This is the shape of `study report --json`. What cannot be computed is null, and a note says why.

export interface Pair {
  /** Differences are the second condition less the first. */
  first: string;
  second: string;
  difference: number;
  bootstrap: Interval | null;
  t: (PairedT & { pHolm: number }) | null;
  wilcoxon: (Wilcoxon & { pHolm: number }) | null;
  /** For 80% power at this d_z, at α = .05 alone and at α = .05 over the number of pairs. */
  peopleNeeded: number | null;
  peopleNeededCorrected: number | null;
}

/** One measure across the conditions, from one value for each person in each condition. */
export interface Comparison {
  measure: string;
  label: string;
  /** Each condition has everyone with a value in it, including those whom the tests leave out. */
  conditions: { name: string; mean: number | null; interval: Interval | null; values: Record<string, number> }[];
  /** Those with a value in every condition, on whom the tests rest, and the pseudonyms of the others. */
  people: number;
  dropped: string[];
  anova: Anova | null;
  friedman: Friedman | null;
  pairs: Pair[];
  notes: string[];
}

export interface Reading {
  trials: number;
  /** The trials whose time counts: a first showing, with no gap in the clock. */
  timed: number;
  meanSeconds: number | null;
  medianSeconds: number | null;
  words: number | null;
  rating: number | null;
}

export interface JudgedCondition extends Reading {
  name: string;
  counts: Counts;
  /** Summaries answered with "cannot judge", and others whose page has no truth. */
  cannotJudge: number;
  withoutTruth: number;
  pooled: Rates;
  pooledIntervals: Partial<Record<keyof Rates, Interval | null>>;
  participantMeans: Rates;
}

export interface Agreement {
  /** A condition, or null for the full pages. */
  condition: string | null;
  /** The pages that two or more people answered. */
  items: number;
  alpha: number | null;
  fleiss: number | null;
  ratingAlpha: number | null;
  /** Between a condition's answers and the truth, or between the full pages' answers and the qrels. */
  cohen: number | null;
}

export interface Judgments {
  truth: 'own' | 'qrels';
  conditions: JudgedCondition[];
  alwaysRelevant: { counts: Counts; pooled: Rates };
  fullPage: Reading;
  agreement: Agreement[];
}

export interface Searches {
  conditions: {
    name: string;
    people: number;
    tasks: number;
    marked: number;
    markedUnjudged: number;
    /** The mean for a task, from queries to their results. */
    waitSeconds: number | null;
  }[];
}

export interface Report {
  version: 1;
  study: Pick<Study, 'name' | 'state' | 'hash'> & Pick<Study['definition'], 'title' | 'kind' | 'design' | 'seed'>;
  participants: {
    /** Those who completed the study. */
    analysed: number;
    /** How many of those are scripts and not people. */
    scripted: number;
    byStatus: Partial<Record<Status, number>>;
  };
  notes: string[];
  judgments?: Judgments;
  searches?: Searches;
  comparisons: Comparison[];
}
