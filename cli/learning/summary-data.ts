import type { Command } from 'commander';
import { showProgress } from '../../presentation/progress.ts';
import { type JudgedPage, type QuerySources, readJudgedPages } from '../../training/summary/judged-pages.ts';
import { collect } from '../option-values.ts';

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
