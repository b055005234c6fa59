import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { kindOfModel } from '../../analysis/models/model-file.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { formatTables, type Table, TABLE_FORMATS, type TableFormat } from '../../presentation/table.ts';
import type { FoldOptions } from '../../training/folds.ts';
import { collect, wholeNumber } from '../option-values.ts';

export interface TrainOptions {
  out: string;
  seed: number;
  credit?: string[];
}

export interface EvaluateOptions extends FoldOptions {
  format: TableFormat;
  json?: boolean;
  out?: string;
}

/** Checked at once, so that a long run does not end with nowhere to write. */
function writablePath(path: string): string {
  try {
    accessSync(dirname(resolve(path)), constants.W_OK);
  } catch {
    throw new InvalidArgumentError('Its folder does not exist or cannot be written to.');
  }
  if (existsSync(`${path}/.`)) throw new InvalidArgumentError('It is a folder. Give the name of a file.');
  if (/\.jsonl$/i.test(path)) throw new InvalidArgumentError('That is the name of a label file.');
  return path;
}

function modelPath(path: string): string {
  if (!statSync(writablePath(path), { throwIfNoEntry: false })?.size || kindOfModel(path)) return path;
  throw new InvalidArgumentError('That file exists and is not a model, so it is left as it is.');
}

/** Tables may replace earlier tables, but not a saved page or a model that was named by mistake. */
function tablePath(path: string): string {
  const found = statSync(writablePath(path), { throwIfNoEntry: false });
  if (!found?.isFile() || found.size === 0) return path;
  if (/\.(?:md|txt|json)$/i.test(path) && !kindOfModel(path)) return path;
  throw new InvalidArgumentError('That file exists and holds no tables, so it is left as it is.');
}

function addSets(command: Command): Command {
  return command
    .argument('<sets...>', 'label files, or folders with gold.jsonl in them')
    .option('--seed <number>', 'decides everything random', wholeNumber(0), 1);
}

/** Adds the sets as arguments, and the options of `TrainOptions`. */
export function addTrainOptions(command: Command): Command {
  return addSets(command)
    .requiredOption('--out <file>', 'where to write the model', modelPath)
    .option('--credit <text>', 'who made the data; repeat for each set', collect);
}

/** Adds the sets as arguments, and the options of `EvaluateOptions`. */
export function addEvaluateOptions(command: Command): Command {
  return addSets(command)
    .option('--folds <number>', 'how many parts the sites are divided into', wholeNumber(2, 100), 5)
    .addOption(new Option('--format <format>', 'how to write the tables').choices(TABLE_FORMATS).default('text'))
    .option('--json', 'the same as --format json')
    .option('--out <file>', 'write the tables to a file', tablePath);
}

export async function writeTables(tables: Table[], { format, json, out }: EvaluateOptions): Promise<void> {
  const text = formatTables(tables, json ? 'json' : format);
  if (out) await writeWhole([[out, [text]]]);
  else process.stdout.write(text);
}
