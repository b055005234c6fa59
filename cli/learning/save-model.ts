import { basename, resolve } from 'node:path';
import { type Command } from 'commander';
import { modelText } from '../../analysis/models/model-file.ts';
import { writeWhole } from '../../files/whole-files.ts';
import type { TrainOptions } from './options.ts';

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
export async function saveModel(
  task: Command,
  model: unknown,
  credits: Iterable<string | undefined> = [],
): Promise<void> {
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
