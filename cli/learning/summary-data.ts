import type { Command } from 'commander';
import { showProgress } from '../../presentation/progress.ts';
import { type JudgedPage, readJudgedPages } from '../../training/summary/judged-pages.ts';
import { collect } from '../option-values.ts';

export interface SummaryDataOptions {
  queries?: string[];
}

export function addQueriesOption(command: Command): Command {
  return command.option(
    '--queries <file>',
    "queries and evidence for the sets' pages, beside each folder's queries.jsonl; repeat for more",
    collect,
  );
}

export async function readSummaryData(sets: string[], { queries = [] }: SummaryDataOptions): Promise<JudgedPage[]> {
  const progress = showProgress('Reading pages');
  try {
    return await readJudgedPages(sets, queries, progress.update);
  } finally {
    progress.finish();
  }
}
