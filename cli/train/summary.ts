import type { Command } from 'commander';
import type { StoredSummaryModel } from '../../analysis/summary/tree/model.ts';
import { showProgress } from '../../presentation/progress.ts';
import type { QuerySources } from '../../training/summary/judged-pages.ts';
import { examplesOf, learnTrees, rarityIn } from '../../training/summary/train.ts';
import { type TrainOptions, addTrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';
import { addQueriesOptions, readSummaryData } from '../learning/summary-data.ts';

export function define(command: Command): void {
  addQueriesOptions(addTrainOptions(command)).action(async (sets: string[], options: TrainOptions & QuerySources) => {
    const pages = await readSummaryData(sets, options);
    const rarity = rarityIn(pages);
    const examples = pages.flatMap((page) => examplesOf(page, rarity, options.seed));
    const progress = showProgress('Growing trees');
    const trees = learnTrees(examples, { seed: options.seed, onTree: progress.update });
    progress.finish();
    await saveModel(command, { trees, rarity } satisfies StoredSummaryModel);
  });
}
