import { type Command, Option } from 'commander';
import { toOutline } from '../../analysis/outline.ts';
import { findStructure, structureByModel } from '../../analysis/structure/learned/method.ts';
import { prepareStructureModel } from '../../analysis/structure/learned/model.ts';
import { structureByRules } from '../../analysis/structure/rules.ts';
import type { Structure } from '../../analysis/structure/types.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { Table } from '../../presentation/table.ts';
import { crossValidate } from '../../training/folds.ts';
import type { Example } from '../../training/structure/examples.ts';
import { TRAINING_STEPS, trainStructureModel } from '../../training/structure/train.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning/options.ts';
import { readStructureExamples } from '../learning/structure-examples.ts';
import { measurePage, structureTable } from '../learning/structure-table.ts';

interface Options extends EvaluateOptions {
  model?: string;
}

/** Each page's structure by a model that did not see its site, or by the user's own model. */
function learnedStructures(examples: Example[], options: Options): Structure[] {
  const { model, folds, seed } = options;
  if (model) return examples.map(({ page }) => findStructure(page, model));
  const progress = showProgress('Training');
  let done = 0;
  const structures = crossValidate(examples, options, (train) => {
    const json = trainStructureModel(train, seed, () => progress.update(++done, folds * TRAINING_STEPS));
    const trained = prepareStructureModel(json);
    return ({ page }) => structureByModel(page, trained);
  });
  progress.finish();
  return structures;
}

function evaluate(examples: Example[], options: Options): Table[] {
  const methods = {
    rules: examples.map(({ page }) => structureByRules(page)),
    learned: learnedStructures(examples, options),
  };
  const measured = examples.flatMap(({ set, pageType, page, gold }, i) =>
    Object.entries(methods).map(([method, structures]) => ({
      set,
      pageType,
      method,
      figures: measurePage(gold, toOutline(page, structures[i])),
    })),
  );
  const bySet = measured.map(({ set, method, figures }) => ({ group: [set, method], ...figures }));
  const byType = measured.flatMap(({ set, pageType, method, figures }) =>
    pageType ? [{ group: [set, pageType, method], ...figures }] : [],
  );
  const tables = [structureTable('By set', ['Set', 'Method'], bySet)];
  return byType.length > 0 ? [...tables, structureTable('By type of page', ['Set', 'Type', 'Method'], byType)] : tables;
}

export function define(command: Command): void {
  addEvaluateOptions(command)
    .addOption(new Option('--model <file>', 'measure this model, and learn nothing'))
    .action(async (sets: string[], options: Options) =>
      writeTables(evaluate(await readStructureExamples(sets), options), options),
    );
}
