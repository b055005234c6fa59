import { type Command, Option } from 'commander';
import { evaluatePaper, type PaperEvaluation, TABLE_NAMES } from '../../training/paper/evaluate.ts';
import { evaluateStructure, type StructureEvaluation } from '../../training/structure/evaluate.ts';
import { readStructureExamples } from '../../training/structure/examples.ts';
import { evaluateRendering } from '../../training/structure/rendering.ts';
import { Experiment, type ExperimentOptions } from '../../training/summary/evaluate.ts';
import type { QuerySources } from '../../training/summary/judged-pages.ts';
import { replyTables } from '../../training/summary/replies.ts';
import { ablationTable, leftOutTable, methodTables } from '../../training/summary/tables.ts';
import { defineRuns } from '../evaluate/runs.ts';
import { defineSegments } from '../evaluate/segments.ts';
import {
  addConfigurationOptions,
  addEvaluateOptions,
  addQueriesOptions,
  type EvaluateOptions,
  readSummaryData,
  writeTables,
} from '../learning-options.ts';
import { collect, wholeNumber } from '../option-values.ts';
import { PageAccess } from '../pages/page-access.ts';
import { addRenderingOptions } from '../segment/options.ts';

export function define(command: Command): void {
  const task = (name: string, description: string): Command => command.command(name).description(description);
  defineStructure(task('structure', 'measure main content, headings and hierarchy'));
  definePaper(task('paper', "compare the variants of Pembe and Güngör's method, as their tables 4 and 6 to 9 do"));
  defineSummary(task('summary', 'measure how much marked evidence summaries show'));
  defineRendering(task('rendering', 'measure what a browser adds to main content and headings, and at what cost'));
  defineRuns(task('runs', 'score TREC runs against qrels, with nDCG, MAP, precision and paired tests'));
  defineSegments(task('segments', 'measure visual segmentation'));
}

function defineStructure(command: Command): void {
  addEvaluateOptions(command)
    .option('--model <file>', 'measure this model, and learn nothing')
    .addOption(
      new Option('--leave-sets-out', 'measure each set with a model of the other sets').conflicts(['model', 'folds']),
    )
    .option('--passes', 'also measure the default method without each of its passes of rules')
    .action(async (sets: string[], options: EvaluateOptions & StructureEvaluation) =>
      writeTables(evaluateStructure(await readStructureExamples(sets), options), options),
    );
}

function definePaper(command: Command): void {
  addConfigurationOptions(addEvaluateOptions(command))
    .addOption(new Option('--table <names...>', 'write only these tables').choices(TABLE_NAMES))
    .option('--test <sets...>', 'more sets to measure whole pages on, and never to learn from')
    .addOption(new Option('--model <file>', 'measure this model on whole pages, and learn nothing').conflicts('table'))
    .action(async (sets: string[], options: EvaluateOptions & PaperEvaluation) =>
      writeTables(await evaluatePaper(sets, options), options),
    );
}

interface SummaryFlags extends EvaluateOptions, ExperimentOptions, QuerySources {
  words?: number[];
  leftOut?: boolean;
  ablation?: boolean;
  replies?: string[];
}

const DEFAULT_BUDGETS = [30, 100, 280];

function defineSummary(command: Command): void {
  addQueriesOptions(addEvaluateOptions(command))
    .option('--words <numbers>', `the lengths to test (default: ${DEFAULT_BUDGETS})`, (list) =>
      list.split(',').map((words) => wholeNumber(1)(words)),
    )
    .option('--test-only <set>', 'the name of a set that is never learned from; repeat for more', collect)
    .addOption(
      new Option('--left-out', 'give one table, with each set left out of training in turn').conflicts('ablation'),
    )
    .option('--ablation', 'also leave out each group of features in turn; it takes ten times as long')
    .option('--replies <set>', 'test the replies that agents get, on this set left out whole; repeat for more', collect)
    .action(async (sets: string[], options: SummaryFlags) => {
      const { words = DEFAULT_BUDGETS } = options;
      const experiment = new Experiment(await readSummaryData(sets, options), options);
      if (options.replies) return writeTables(replyTables(experiment, options.replies), options);
      if (options.leftOut) return writeTables([leftOutTable(experiment, words)], options);
      const learned = experiment.crossValidated();
      const ablation = options.ablation ? [ablationTable(experiment, learned)] : [];
      await writeTables([...methodTables(experiment, learned, words), ...ablation], options);
    });
}

interface RenderingFlags extends EvaluateOptions {
  scripts: boolean;
  train: boolean;
}

function defineRendering(command: Command): void {
  addEvaluateOptions(command).option('--no-train', 'use the model that ships, instead of cross-validating');
  addRenderingOptions(command).action(async (sets: string[], options: RenderingFlags) => {
    const access = new PageAccess(command);
    try {
      await access.renderer();
      const table = await evaluateRendering(sets, options, (page) => access.render(page, { scripts: options.scripts }));
      await writeTables([table], options);
    } finally {
      await access.close();
    }
  });
}
