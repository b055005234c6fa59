import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { kindOfModel } from '../analysis/models/model-file.ts';
import { MAX_BEAM } from '../analysis/papers/sections/limits.ts';
import {
  BEST_CONFIGURATION,
  type Configuration,
  HEADING_FEATURE_SETS,
  HIERARCHY_FEATURE_SETS,
  SEARCH_VARIANTS,
} from '../analysis/papers/sections/variants.ts';
import { writeWhole } from '../files/whole-files.ts';
import { showProgress } from '../presentation/progress.ts';
import { formatTables, type Table, TABLE_FORMATS, type TableFormat } from '../presentation/table.ts';
import type { FoldOptions } from '../training/folds.ts';
import { LEARNERS } from '../training/learners/classifiers.ts';
import { type JudgedPage, type QuerySources, readJudgedPages } from '../training/summary/judged-pages.ts';
import { collect, wholeNumber } from './option-values.ts';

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

function costFactor(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= 100) return value;
  throw new InvalidArgumentError('Give a number above 0 and up to 100, such as 2 or 1.5.');
}

/** Adds an option for each field of `Configuration`, with the paper's best as its default. */
export function addConfigurationOptions(command: Command): Command {
  const named = (flag: string, description: string, table: object): Option =>
    new Option(`${flag} <name>`, description).choices(Object.keys(table));
  const options = [
    named('--heading-features', "the paper's Φ1 to Φ5, or one group alone", HEADING_FEATURE_SETS),
    named('--heading-learner', 'what learns headings', LEARNERS),
    new Option('--cost-factor <number>', 'the cost of a missed heading against a false one').argParser(costFactor),
    named('--hierarchy-features', "the paper's Γ1 to Γ4", HIERARCHY_FEATURE_SETS),
    named('--hierarchy-learner', 'what learns the hierarchy', LEARNERS),
    named('--search', 'how partial trees are ranked', SEARCH_VARIANTS),
    new Option('--beam <width>', 'partial trees kept at each line').argParser(wholeNumber(1, MAX_BEAM)),
  ];
  for (const option of options)
    command.addOption(option.default(BEST_CONFIGURATION[option.attributeName() as keyof Configuration]));
  return command;
}

export function addQueriesOptions(command: Command): Command {
  return command
    .option(
      '--queries <file>',
      "queries and evidence for the sets' pages, beside each folder's queries.jsonl; repeat for more",
      collect,
    )
    .option('--pages <folder>', 'where to look for a page that a query names by its path; repeat for more', collect);
}

export async function readSummaryData(sets: string[], sources: QuerySources): Promise<JudgedPage[]> {
  const progress = showProgress('Reading pages');
  const lost: string[] = [];
  try {
    return await readJudgedPages(sets, sources, { onPage: progress.update, onLost: (message) => lost.push(message) });
  } finally {
    progress.finish();
    for (const message of lost) console.error(message);
  }
}
