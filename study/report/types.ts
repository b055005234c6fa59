import type { Anova, MixedAnova } from '../statistics/anova.ts';
import type { Interval } from '../statistics/descriptive.ts';
import type { Counts, Rates } from '../statistics/detection.ts';
import type { KruskalWallis, MannWhitney, Welch, WelchAnova } from '../statistics/independent.ts';
import type { Friedman, PairedT, Wilcoxon } from '../statistics/paired.ts';
import type { Status, Study } from '../store/rows.ts';

// This is the shape of `study report --json`. What cannot be computed is null, and a note says why.

type Corrected<Test> = (Test & { pHolm: number }) | null;
type Unjudged = NonNullable<Study['definition']['unjudged']>;

/** For 80% power at the effect seen, in each group: at α = .05 alone, and at α = .05 over the number of pairs. */
export interface Needs {
  peopleNeeded: number | null;
  peopleNeededCorrected: number | null;
}

/** The second condition less the first. */
export interface Difference extends Needs {
  first: string;
  second: string;
  difference: number;
}

/** One measure across the conditions, from one value for each person, or each topic, in each condition. */
export interface Comparison {
  measure: string;
  label: string;
  design: 'within' | 'between' | 'mixed';
  /** Each condition has everyone with a value in it, including those whom the tests leave out. */
  conditions: {
    name: string;
    mean: number | null;
    sd: number | null;
    interval: Interval | null;
    values: Record<string, number>;
  }[];
  /** How many people or topics have a value in all their conditions. The tests rest on them, and the others are named. */
  people: number;
  dropped: string[];
  /** The tests of the other designs are null. */
  anova: Anova | null;
  friedman: Friedman | null;
  welchAnova: WelchAnova | null;
  kruskalWallis: KruskalWallis | null;
  mixed: MixedAnova | null;
  /** Conditions that the same people met. */
  pairs: (Difference & { n: number; t: Corrected<PairedT>; wilcoxon: Corrected<Wilcoxon> })[];
  /** Conditions that different people met. */
  groupPairs: (Difference & { n: number[]; welch: Corrected<Welch>; mannWhitney: Corrected<MannWhitney> })[];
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
  /** Answers that are scored against qrels which lack their page. */
  unjudged: number;
  pooled: Rates;
  pooledIntervals: Record<keyof Rates, Interval | null>;
  participantMeans: Rates;
  topicMeans: Rates;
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
  unjudged: Unjudged;
  conditions: JudgedCondition[];
  alwaysRelevant: { counts: Counts; pooled: Rates };
  fullPage: Reading;
  agreement: Agreement[];
}

export interface Searches {
  unjudged: Unjudged;
  conditions: {
    name: string;
    people: number;
    tasks: number;
    /** Of the tasks: those that met the time limit, reached no relevant page, or have a topic that the qrels lack. */
    timeUp: number;
    withoutRelevant: number;
    withoutQrels: number;
    marked: number;
    markedUnjudged: number;
    /** The mean for a task, from queries to their results. */
    waitSeconds: number | null;
  }[];
}

export interface Assessment {
  /** Pairs of a topic and a page: those to be graded, those with a grade, and those with as many as are `wanted`. */
  pool: number;
  graded: number;
  complete: number;
  wanted: number;
  cannotJudge: number;
  /** From grade 0 up: how often each was given, and how many pairs end with it. */
  grades: { label: string; given: number; pairs: number }[];
  agreement: {
    /** Those that two or more people graded. */
    pairs: number;
    ordinalAlpha: number | null;
    ordinalInterval: Interval | null;
    nominalAlpha: number | null;
    binaryAlpha: number | null;
    fleiss: number | null;
    /** Between the pairs' final grades and the qrels, both as relevant or not. */
    qrelsPairs: number;
    qrelsKappa: number | null;
  };
  assessors: {
    name: string;
    pages: number;
    medianSeconds: number | null;
    meanGrade: number | null;
    /** Over the other assessors' grades of the same pairs: the share that are equal, and the mean difference. */
    sameAsOthers: number | null;
    aboveOthers: number | null;
    gold: number;
    goldPassed: number;
  }[];
  topics: { topic: string; graded: number; relevant: number; ordinalAlpha: number | null }[];
}

export interface Wins {
  wins: number;
  ties: number;
  losses: number;
  /** With a tie as half a win. */
  share: number | null;
  interval: Interval | null;
}

/** How the first condition fared against the second, with `n` people or topics. */
export interface Contest extends Wins {
  first: string;
  second: string;
  n: number;
  /** The share of each of them. */
  values: Record<string, number>;
  wilcoxon: Corrected<Wilcoxon>;
}

export interface Preferences {
  pairs: Contest[];
  /** How the left side fared, whatever it showed. */
  left: Wins;
  cannotJudge: number;
  /** Answers to two summaries that were the same. */
  identical: number;
  /** Bradley and Terry's. */
  strengths: { name: string; strength: number | null; interval: Interval | null }[];
  pairsOverTopics: Contest[];
  topics: (Wins & { topic: string; first: string; second: string })[];
}

export interface Questionnaires {
  /** Scales and numbers, named `questionnaire.question`, and the SUS's and the TLX's `questionnaire.score`. */
  measures: Comparison[];
  choices: { question: string; condition: string; answers: number; options: { text: string; chosen: number }[] }[];
  /** How many answers in free text there are. */
  texts: number;
}

/** What the analysis of one kind of study gives. */
export interface Findings {
  judgments?: Judgments;
  searches?: Searches;
  assessment?: Assessment;
  preferences?: Preferences;
  /** Over participants. */
  comparisons: Comparison[];
  /** The same measures over topics. */
  byTopic: Comparison[];
}

export interface Report extends Findings {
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
  questionnaires?: Questionnaires;
}
