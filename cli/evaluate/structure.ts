import { type Command, Option } from 'commander';
import { evaluateStructure, type StructureEvaluation } from '../../training/structure/evaluate.ts';
import { readStructureExamples } from '../../training/structure/examples.ts';
import { addEvaluateOptions, type EvaluateOptions, writeTables } from '../learning/options.ts';

export function define(command: Command): void {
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
