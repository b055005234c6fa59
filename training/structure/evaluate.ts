import { toOutline } from '../../analysis/outline.ts';
import { PASSES } from '../../analysis/structure/learned/decide.ts';
import { structureByModel } from '../../analysis/structure/learned/method.ts';
import {
  loadStructureModel,
  prepareStructureModel,
  type StructureModel,
} from '../../analysis/structure/learned/model.ts';
import { structureByRules } from '../../analysis/structure/rules.ts';
import type { Structure } from '../../analysis/structure/types.ts';
import { InputError } from '../../files/input-error.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Table } from '../../presentation/table.ts';
import { crossValidate, type FoldOptions, siteOf } from '../folds.ts';
import type { Example } from './examples.ts';
import { measurePage, structureTable } from './table.ts';
import { TRAINING_STEPS, trainStructureModel } from './train.ts';

export interface StructureEvaluation extends FoldOptions {
  /** A model file to measure. Nothing is learned. */
  model?: string;
  /** Each set is measured by a model that learned from the other sets alone. */
  leaveSetsOut?: boolean;
  /** The default method is also measured without each of its passes. */
  passes?: boolean;
}

/** For each page, the user's own model, or one that did not see the page's site or its whole set. */
export function modelsFor(examples: Example[], options: StructureEvaluation): StructureModel[] {
  const { model, folds, seed, leaveSetsOut } = options;
  if (model) return examples.map(() => loadStructureModel(model));
  const leftOut = leaveSetsOut ? sitesLeftOut(examples) : undefined;
  const progress = showProgress('Training');
  const steps = TRAINING_STEPS * (leftOut ? new Set(leftOut.values()).size : folds);
  let done = 0;
  const learn = (train: Example[]): StructureModel =>
    prepareStructureModel(trainStructureModel(train, seed, () => progress.update(++done, steps)));
  try {
    if (leftOut) {
      const models = new Map<Set<string>, StructureModel>();
      for (const [set, sites] of leftOut)
        if (!models.has(sites)) models.set(sites, learn(without(examples, sites, set)));
      return examples.map(({ set }) => models.get(leftOut.get(set)!)!);
    }
    return crossValidate(examples, options, (train) => {
      const learned = learn(train);
      return () => learned;
    });
  } finally {
    progress.finish();
  }
}

/**
 * For each set, the sites that its model must not see. Sets may label the same pages, so a set whose sites all belong
 * to a larger one is left out together with that.
 */
export function sitesLeftOut(examples: Example[]): Map<string, Set<string>> {
  const sitesOf = new Map<string, Set<string>>();
  for (const example of examples)
    sitesOf.set(example.set, (sitesOf.get(example.set) ?? new Set()).add(siteOf(example)));
  const largestFirst = [...sitesOf.values()].sort((a, b) => b.size - a.size);
  const holderOf = (sites: Set<string>): Set<string> =>
    largestFirst.find((other) => [...sites].every((site) => other.has(site)))!;
  return new Map([...sitesOf].map(([set, sites]) => [set, holderOf(sites)]));
}

function without(examples: Example[], sites: Set<string>, set: string): Example[] {
  const rest = examples.filter((example) => !sites.has(siteOf(example)));
  if (rest.length > 0) return rest;
  throw new InputError(`Without the sites of "${set}" there is nothing to learn from. Give a set of other sites too.`);
}

/** The default method beside the rules, by set and by type of page. */
export function evaluateStructure(examples: Example[], options: StructureEvaluation): Table[] {
  const models = modelsFor(examples, options);
  const methods: Record<string, (example: Example, i: number) => Structure> = {
    rules: ({ page }) => structureByRules(page),
    learned: ({ page }, i) => structureByModel(page, models[i]),
  };
  for (const [name, pass] of options.passes ? Object.entries(PASSES) : []) {
    const others = Object.values(PASSES).filter((other) => other !== pass);
    methods[`without "${name}"`] = ({ page }, i) => structureByModel(page, models[i], others);
  }
  const measured = examples.flatMap((example, i) =>
    Object.entries(methods).map(([method, find]) => ({
      ...example,
      method,
      figures: measurePage(example.gold, toOutline(example.page, find(example, i))),
    })),
  );
  const bySet = measured.map(({ set, method, figures }) => ({ group: [set, method], ...figures }));
  const byType = measured.flatMap(({ set, pageType, method, figures }) =>
    pageType ? [{ group: [set, pageType, method], ...figures }] : [],
  );
  const tables = [structureTable('By set', ['Set', 'Method'], bySet)];
  return byType.length > 0 ? [...tables, structureTable('By type of page', ['Set', 'Type', 'Method'], byType)] : tables;
}
