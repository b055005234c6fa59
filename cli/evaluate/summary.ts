import type { Command } from 'commander';
import { Experiment } from '../../training/summary/evaluate.ts';
import { ablationTable, methodTables } from '../../training/summary/tables.ts';
import { type EvaluateOptions, addEvaluateOptions, writeTables } from '../learning/options.ts';
import { type SummaryDataOptions, addQueriesOption, readSummaryData } from '../learning/summary-data.ts';

interface Options extends EvaluateOptions, SummaryDataOptions {
  ablation?: boolean;
}

export function define(command: Command): void {
  addQueriesOption(addEvaluateOptions(command))
    .option('--ablation', 'also leave out each group of features in turn; it takes ten times as long')
    .action(async (sets: string[], options: Options) => {
      const experiment = new Experiment(await readSummaryData(sets, options), options);
      const learned = experiment.crossValidated();
      const ablation = options.ablation ? [ablationTable(experiment, learned)] : [];
      writeTables([...methodTables(experiment, learned), ...ablation], options);
    });
}
