import type { Command } from 'commander';
import { readLabelledSets } from '../../analysis/learning/labelled-pages.ts';
import { trainPaperModel } from '../../analysis/structure/paper/train.ts';
import type { Configuration } from '../../analysis/structure/paper/variants.ts';
import { countOf } from '../../server/presentation/labels.ts';
import { addTrainOptions, type TrainOptions } from '../learning/options.ts';
import { saveModel } from '../learning/save-model.ts';
import { readExamples } from '../paper/examples.ts';
import { addConfigurationOptions } from '../paper/options.ts';

export function define(command: Command): void {
  addConfigurationOptions(addTrainOptions(command)).action(
    async (sets: string[], options: TrainOptions & Configuration) => {
      const pages = await readLabelledSets(sets);
      const examples = readExamples(pages);
      const trees = examples.filter(({ tree }) => tree).length;
      console.error(`Learning headings from ${countOf(examples.length, 'page')}, and the hierarchy from ${trees}.`);
      const credits = pages.map(({ labelledBy }) => labelledBy);
      saveModel(command, trainPaperModel(examples, options, options.seed), credits);
    },
  );
}
