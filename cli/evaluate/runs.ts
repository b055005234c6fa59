import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { formatTables, TABLE_FORMATS, type TableFormat } from '../../presentation/table.ts';
import { readQrels, readRun, type Run } from '../../study/inputs/trec.ts';
import { tablesLatex } from '../../study/report/latex.ts';
import { DEFAULT_MEASURES, evaluateRuns, type RunOptions, runTables } from '../../study/report/runs.ts';
import { wholeNumber } from '../option-values.ts';

interface RunsFlags extends RunOptions {
  qrels: string;
  byTopic?: true;
  format: TableFormat | 'latex';
  json?: true;
}

/** Each run under the name of its file, or under its path where two files have one name. */
async function readRuns(paths: string[]): Promise<Map<string, Run>> {
  const runs = new Map<string, Run>();
  const distinct = new Set(paths.map((path) => basename(path))).size === paths.length;
  for (const path of paths) {
    if (runs.has(path)) throw new InputError(`The run ${path} is given twice.`);
    runs.set(distinct ? basename(path) : path, await readRun(path));
  }
  return runs;
}

const listed = (text: string): string[] => text.split(',').map((name) => name.trim());

export function defineRuns(command: Command): void {
  command
    .argument('<runs...>', 'TREC runs, with lines such as "7 Q0 page 1 12.5 tag"')
    .requiredOption('--qrels <file>', 'the judgments, with lines such as "7 0 page 2"')
    .addOption(
      new Option('--measures <names>', 'any of nDCG, MAP, P, Recall and MRR, each with a depth or without')
        .argParser(listed)
        .default(DEFAULT_MEASURES, DEFAULT_MEASURES.join()),
    )
    .option('--relevant-from <grade>', 'the lowest grade that counts as relevant', wholeNumber(1, 127), 1)
    .option('--all-topics', 'count the judged topics that no run has too, as trec_eval -c does')
    .option('--by-topic', "add each topic's values")
    .addOption(
      new Option('--format <format>', 'how to write the tables').choices([...TABLE_FORMATS, 'latex']).default('text'),
    )
    .option('--json', 'the same as --format json: every figure at full precision')
    .action(async (paths: string[], options: RunsFlags) => {
      const report = evaluateRuns(await readRuns(paths), await readQrels(options.qrels), options);
      const format = options.json ? 'json' : options.format;
      const tables = runTables(report, options.byTopic);
      if (format === 'json') console.log(JSON.stringify(report, null, 2));
      else if (format === 'latex') process.stdout.write(tablesLatex(tables, 'runs'));
      else process.stdout.write(formatTables(Object.values(tables), format));
    });
}
