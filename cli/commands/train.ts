import { availableParallelism } from 'node:os';
import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { modelText } from '../../analysis/models/model-file.ts';
import type { Configuration } from '../../analysis/papers/sections/variants.ts';
import type { StoredSummaryModel } from '../../analysis/summary/tree/model.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { countOf } from '../../presentation/labels.ts';
import { showProgress } from '../../presentation/progress.ts';
import { readLabelledSets } from '../../training/labels/labelled-pages.ts';
import { readPaperExamples } from '../../training/paper/examples.ts';
import { trainPaperModel } from '../../training/paper/train.ts';
import { collectExamples, createSegmentPool, listSegmentedPages } from '../../training/segments/labelled-pages.ts';
import { trainSeamModel } from '../../training/segments/train.ts';
import { readStructureExamples } from '../../training/structure/examples.ts';
import { TRAINING_STEPS, trainStructureModel } from '../../training/structure/train.ts';
import type { QuerySources } from '../../training/summary/judged-pages.ts';
import { examplesOf, learnTrees, rarityIn } from '../../training/summary/train.ts';
import {
  addConfigurationOptions,
  addQueriesOptions,
  addTrainOptions,
  readSummaryData,
  type TrainOptions,
} from '../learning-options.ts';
import { PageAccess } from '../pages/page-access.ts';
import { addRenderingOptions } from '../segment/options.ts';

export function define(command: Command): void {
  const task = (name: string, description: string): Command => command.command(name).description(description);
  defineStructure(task('structure', 'learn the default method for main content, headings and hierarchy'));
  definePaper(task('paper', "learn Pembe and Güngör's heading and hierarchy models"));
  defineSegments(task('segments', 'learn where the segments of a rendered page end'));
  defineSummary(task('summary', 'learn the sentence score from marked evidence'));
}

/** With fewer, a model may not find even the headings of its own pages. */
const FEW_PAGES = 10;

function defineStructure(command: Command): void {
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

function definePaper(command: Command): void {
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

function defineSegments(command: Command): void {
  addRenderingOptions(addTrainOptions(command)).action(
    async (sets: string[], { seed, scripts }: TrainOptions & { scripts: boolean }) => {
      const workers = availableParallelism();
      const access = new PageAccess(command);
      const pool = createSegmentPool(workers);
      try {
        const pages = await listSegmentedPages(sets, (page) => access.render(page, { scripts }));
        await saveModel(command, trainSeamModel(await collectExamples(pages, pool, workers), seed));
      } finally {
        await Promise.all([pool.close(), access.close()]);
      }
    },
  );
}

function defineSummary(command: Command): void {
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

/** The command that is running, without its user's folders, since models get passed on. */
function commandLine(task: Command): string {
  const words = ['skimtree train', task.name(), ...task.args.map((set) => `DATA/${basename(resolve(set))}`)];
  for (const option of task.options) {
    const name = option.attributeName();
    if (task.getOptionValueSource(name) !== 'cli' || name === 'credit' || name === 'out') continue;
    const value: unknown = task.getOptionValue(name);
    if (typeof value === 'boolean') words.push(option.long!);
    else words.push(...[value].flat().map((item) => `${option.long} ${basename(String(item))}`));
  }
  return [...words, '--out', basename(task.opts<TrainOptions>().out)].join(' ');
}

/** Writes what a task of `train` has learned to its `--out`, with the command, data and credits. */
async function saveModel(task: Command, model: unknown, credits: Iterable<string | undefined> = []): Promise<void> {
  const { out, credit = [] } = task.opts<TrainOptions>();
  const text = modelText({
    kind: task.name(),
    command: commandLine(task),
    data: task.args.map((set) => basename(resolve(set))),
    credits: [...new Set([...credit, ...credits])].filter((text) => text !== undefined),
    model,
  });
  await writeWhole([[out, [text]]]);
  console.error(`Wrote ${out}.`);
}
