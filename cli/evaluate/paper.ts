import { type Command, Option } from 'commander';
import { evaluatePaper, type PaperEvaluation, TABLE_NAMES } from '../../training/paper/evaluate.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning/options.ts';
import { addConfigurationOptions } from '../learning/paper-options.ts';

export function define(command: Command): void {
  addConfigurationOptions(addEvaluateOptions(command))
    .addOption(new Option('--table <names...>', 'write only these tables').choices(TABLE_NAMES))
    .option('--test <sets...>', 'more sets to measure whole pages on, and never to learn from')
    .addOption(new Option('--model <file>', 'measure this model on whole pages, and learn nothing').conflicts('table'))
    .action(async (sets: string[], options: EvaluateOptions & PaperEvaluation) =>
      writeTables(await evaluatePaper(sets, options), options),
    );
}
