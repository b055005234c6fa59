import { type Command, Option } from 'commander';
import { Experiment, type ExperimentOptions } from '../../training/summary/evaluate.ts';
import type { QuerySources } from '../../training/summary/judged-pages.ts';
import { replyTables } from '../../training/summary/replies.ts';
import { ablationTable, leftOutTable, methodTables } from '../../training/summary/tables.ts';
import { type EvaluateOptions, addEvaluateOptions, writeTables } from '../learning/options.ts';
import { addQueriesOptions, readSummaryData } from '../learning/summary-data.ts';
import { collect, wholeNumber } from '../option-values.ts';

interface Options extends EvaluateOptions, ExperimentOptions, QuerySources {
  words?: number[];
  leftOut?: boolean;
  ablation?: boolean;
  replies?: string[];
}

const DEFAULT_BUDGETS = [30, 100, 280];

export function define(command: Command): void {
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
    .action(async (sets: string[], options: Options) => {
      const { words = DEFAULT_BUDGETS } = options;
      const experiment = new Experiment(await readSummaryData(sets, options), options);
      if (options.replies) return writeTables(replyTables(experiment, options.replies), options);
      if (options.leftOut) return writeTables([leftOutTable(experiment, words)], options);
      const learned = experiment.crossValidated();
      const ablation = options.ablation ? [ablationTable(experiment, learned)] : [];
      await writeTables([...methodTables(experiment, learned, words), ...ablation], options);
    });
}
