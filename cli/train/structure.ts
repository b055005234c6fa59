import type { Command } from 'commander';
import { countOf } from '../../presentation/labels.ts';
import { showProgress } from '../../presentation/progress.ts';
import { readStructureExamples } from '../../training/structure/examples.ts';
import { TRAINING_STEPS, trainStructureModel } from '../../training/structure/train.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';

/** With fewer, a model may not find even the headings of its own pages. */
const FEW_PAGES = 10;

export function define(command: Command): void {
  addTrainOptions(command).action(async (sets: string[], { seed }: TrainOptions) => {
    const examples = await readStructureExamples(sets);
    const progress = showProgress('Training');
    let done = 0;
    const model = trainStructureModel(examples, seed, () => progress.update(++done, TRAINING_STEPS));
    progress.finish();
    await saveModel(command, model);
    if (examples.length < FEW_PAGES) {
      console.error(
        `It learned from nothing but your ${countOf(examples.length, 'page')}, and may well do worse than the model that ships. Label more pages.`,
      );
    }
  });
}
