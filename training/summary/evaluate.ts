import { mean } from '../../analysis/numbers.ts';
import { HEADING } from '../../analysis/summary/prepared-page.ts';
import type { SummaryMethod } from '../../analysis/summary/ranking.ts';
import { summarizeBy } from '../../analysis/summary/summarize.ts';
import { FEATURES } from '../../analysis/summary/tree/feature-names.ts';
import { treeMethod } from '../../analysis/summary/tree/method.ts';
import { readySummaryModel } from '../../analysis/summary/tree/model.ts';
import type { RarityLevels } from '../../analysis/summary/tree/rarity.ts';
import { InputError } from '../../files/input-error.ts';
import { type FoldOptions, splitBySite } from '../folds.ts';
import { type Answer, evidenceRecall } from '../measures.ts';
import type { JudgedPage } from './judged-pages.ts';
import { shorten, type Example, examplesOf, learnTrees, rarityIn } from './train.ts';

export interface Trial {
  page: JudgedPage;
  set: string;
  query: string;
  evidence: string[];
}

export type Summariser = (trial: Trial, words: number) => Answer;

/** The method for a trial, learned without it. */
export type HeldOut = (trial: Trial) => SummaryMethod;

export function summariserOf(methodFor: HeldOut, change: Partial<SummaryMethod> = {}): Summariser {
  return (trial, words) =>
    summarizeBy({ ...methodFor(trial), ...change }, trial.page.prepared, { query: trial.query, words });
}

/** The trial on a page whose headings are plain lines. */
export function withoutHeadings(trial: Trial): Trial {
  const { parent, flags } = trial.page.prepared.passages;
  const passages = {
    ...trial.page.prepared.passages,
    parent: parent.map(() => -1),
    flags: flags.map((bits) => bits & ~HEADING),
  };
  return { ...trial, page: { ...trial.page, prepared: { ...trial.page.prepared, passages } } };
}

export function meanRecall(trials: readonly Trial[], summariser: Summariser, words: number): number {
  return mean(trials.map((trial) => evidenceRecall(trial.evidence, summariser(trial, words), words)));
}

export interface ExperimentOptions extends FoldOptions {
  /** The sets that are tested and never learned from. */
  testOnly?: string[];
}

/** Judged pages, and the ways to learn from some of them and test on the rest. */
export class Experiment {
  /** Each set's queries, and after a set of long ones the same cut to a few words. */
  readonly trials = new Map<string, Trial[]>();
  readonly sets: string[];
  readonly #pages: JudgedPage[];
  readonly #options: FoldOptions;
  readonly #rarity: RarityLevels;
  readonly #examples: Example[];

  constructor(pages: readonly JudgedPage[], options: ExperimentOptions) {
    this.#pages = pages.filter(({ queries }) => queries.length > 0);
    this.#options = options;
    this.#rarity = rarityIn(pages);
    const { testOnly = [], seed } = options;
    this.#examples = this.#pages
      .flatMap((page) => examplesOf(page, this.#rarity, seed))
      .filter(({ set }) => !testOnly.includes(set));
    const all = this.#pages.flatMap((page) => page.queries.map((query) => ({ page, ...query })));
    this.sets = [...new Set(all.map(({ set }) => set))];
    const unknown = testOnly.find((name) => !this.sets.includes(name));
    if (unknown)
      throw new InputError(`No set of queries is called "${unknown}". The sets are ${this.sets.join(', ')}.`);
    for (const name of this.sets) {
      const own = all.filter(({ set }) => set === name);
      const short = own.flatMap((trial) => {
        const query = shorten(trial.query, this.#rarity, seed + 1);
        return query ? { ...trial, query } : [];
      });
      this.trials.set(name, own);
      if (short.length * 2 > own.length) this.trials.set(`${name}, shortened`, short);
    }
  }

  /** Folds by page, since a whole set may come from one site. */
  crossValidated(features: readonly string[] = FEATURES): HeldOut {
    const methods = new Map<string, SummaryMethod>();
    for (const { test } of splitBySite(
      this.#pages.map(({ id }) => ({ id })),
      this.#options,
    )) {
      const tested = new Set(test.map(({ id }) => id));
      const method = this.#learn(({ page }) => !tested.has(page.id), features);
      for (const id of tested) methods.set(id, method);
    }
    return ({ page }) => methods.get(page.id)!;
  }

  /** Each set is tested with what the other sets teach. */
  acrossSets(): HeldOut {
    if (this.sets.length < 2) throw new InputError('Leaving a set out needs two sets of queries or more.');
    const methods = new Map(this.sets.map((name) => [name, this.#learn(({ set }) => set !== name, FEATURES)]));
    return ({ set }) => methods.get(set)!;
  }

  #learn(isUsed: (example: Example) => boolean, features: readonly string[]): SummaryMethod {
    const trees = learnTrees(this.#examples.filter(isUsed), { seed: this.#options.seed }, features);
    const model = readySummaryModel({ trees, rarity: this.#rarity });
    return treeMethod(() => model);
  }
}
