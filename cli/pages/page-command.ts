import type { Command } from 'commander';
import { isWebisFolder, webisPagesIn } from '../../analysis/read/snapshot/webis-layout.ts';
import { chooseStructureMethod } from '../../analysis/structure-methods.ts';
import { packagePath } from '../../files/package-path.ts';
import { BATCH_HANDFUL } from '../../workers/limits.ts';
import type { Pool } from '../../workers/pool.ts';
import { printable } from '../messages.ts';
import { addSettingOptions } from '../setting-options.ts';
import { isWebAddress, type Job } from './jobs.ts';
import { type OpenedPage, PageAccess } from './page-access.ts';
import { addJobOptions, isSinglePage, type JobOptions, runJobs, writesJson } from './run-jobs.ts';
import type * as tasks from './tasks.ts';
import { terminalOf } from './tree-text.ts';

export interface PageOptions extends JobOptions {
  model?: string;
  render?: boolean;
  scripts: boolean;
}

type Tasks = typeof tasks;
type Runner = Pick<Pool<Tasks>, 'run' | 'close'>;

/** The arguments and options that `outline`, `extract` and `summarize` share. */
export function addPageOptions(command: Command): Command {
  addJobOptions(command)
    .option('--model <file>', 'use a model from "skimtree train" in place of the one that ships')
    .option('--render', 'lay pages out in Chromium first, running their scripts')
    .option('--no-scripts', "with --render, do not run the pages' scripts");
  return addSettingOptions(command, ['allowHosts', 'chromium']);
}

/** Shows each of a command's pages in one view. `field` is the key under which that view's JSON stands. */
export async function runPageCommand(
  command: Command,
  field: string,
  wanted: Omit<tasks.Order, 'json'>,
): Promise<void> {
  const sources = command.args;
  const options = command.opts<PageOptions>();
  const single = isSinglePage(command);
  const json = writesJson(options);
  const order: tasks.Order = { model: options.model, ...wanted, ...terminalOf(process.stdout), json };
  const renders = chooseStructureMethod(order).needsRendering || options.render;

  const runner = single ? await inThisThread() : await inThreads(options.workers);
  const access = new PageAccess(command);

  async function answerLoaded(job: Job, loaded: OpenedPage, requestedUrl?: string): ReturnType<Tasks['answer']> {
    const snapshot = renders ? await access.render(loaded, { scripts: options.scripts }) : undefined;
    const { source } = loaded;
    const read = { ...job, page: source, url: source.url, contentType: source.contentType };
    return runner.run('answer', { order, job: read, snapshot, requestedUrl });
  }

  async function answer(job: Job): ReturnType<Tasks['answer']> {
    if (isWebisFolder(job.source)) {
      const { readWebisFolder } = await import('../../analysis/read/snapshot/webis-folder.ts');
      return runner.run('answer', { order, job, snapshot: await readWebisFolder(job.source) });
    }
    if (!isWebAddress(job.source) && !renders) return runner.run('answer', { order, job });
    if (!isWebAddress(job.source) || options.batch) return answerLoaded(job, await access.load(job));
    const fetcher = await access.fetcherFor(job.source);
    const { visit } = await import('../../fetching/fetcher.ts');
    const examine = (source: OpenedPage['source']): ReturnType<Tasks['answer']> =>
      answerLoaded(job, { source, fetcher }, job.source);
    return (await visit(fetcher, job.source, { patient: !single }, examine)).result;
  }

  try {
    if (renders && !webisPagesIn(sources[0] ?? '').length) await access.renderer();
    if (!single) await runner.run('check', order);
    await runJobs(command, field, async (job) => {
      const { text, partial } = await answer(job);
      if (json) return text;
      if (partial) console.error(printable(`skimtree: ${job.id}: ${partial}.`));
      return single || order.view === 'chunks' ? text : `==> ${printable(String(job.id))} <==\n${text}\n`;
    });
  } finally {
    await Promise.all([runner.close(), access.close()]);
  }
}

/** Starting a thread would take longer than one page does. */
async function inThisThread(): Promise<Runner> {
  const module = await import('./tasks.ts');
  return { run: (name, input) => module[name](input as never) as never, close: async () => {} };
}

async function inThreads(threads: number): Promise<Runner> {
  const { Pool } = await import('../../workers/pool.ts');
  const pool = new Pool<Tasks>({
    module: packagePath('dist/cli/pages/tasks.js'),
    threads,
    maxWaiting: Infinity,
    handful: BATCH_HANDFUL,
  });
  pool.warm(2);
  return pool;
}
