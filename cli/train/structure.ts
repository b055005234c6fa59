import type { Command } from 'commander';
import { TRAINING_STEPS, trainStructureModel } from '../../analysis/structure/learned/training/train.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';
import { showProgress } from '../progress.ts';
import { readStructureExamples } from '../learning/structure-examples.ts';

export function define(command: Command): void {
  addTrainOptions(command).action(async (sets: string[], { seed }: TrainOptions) => {
    const examples = await readStructureExamples(sets);
    const progress = showProgress('Training');
    let done = 0;
    const model = trainStructureModel(examples, seed, () => progress.update(++done, TRAINING_STEPS));
    progress.finish();
    saveModel(command, model);
  });
}
