import type { Command } from 'commander';
import type { Configuration } from '../../analysis/papers/sections/variants.ts';
import { countOf } from '../../presentation/labels.ts';
import { readLabelledSets } from '../../training/labels/labelled-pages.ts';
import { readPaperExamples } from '../../training/paper/examples.ts';
import { trainPaperModel } from '../../training/paper/train.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { addConfigurationOptions } from '../learning/paper-options.ts';
import { saveModel } from '../learning/save-model.ts';

export function define(command: Command): void {
  addConfigurationOptions(addTrainOptions(command)).action(
    async (sets: string[], options: TrainOptions & Configuration) => {
      const pages = await readLabelledSets(sets);
      const examples = await readPaperExamples(pages);
      const trees = examples.filter(({ tree }) => tree).length;
      console.error(`Learning headings from ${countOf(examples.length, 'page')}, and the hierarchy from ${trees}.`);
      const credits = pages.map(({ labelledBy }) => labelledBy);
      await saveModel(command, trainPaperModel(examples, options, options.seed), credits);
    },
  );
}
