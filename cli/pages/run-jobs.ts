import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../files/input-error.ts';
import { showProgress } from '../../presentation/progress.ts';
import { inOrder } from '../../workers/in-order.ts';
import { warnAbout } from '../messages.ts';
import { wholeNumber } from '../option-values.ts';
import { type FailedJob, holdsManyPages, type Job, jobsOfBatch, jobsOfSources } from './jobs.ts';
import { openOutput, standardOutput } from './output.ts';

export interface JobOptions {
  json?: boolean;
  batch?: string;
  workers: number;
  output?: string;
  resume?: boolean;
}

/** A job with its answer or its failure. It has neither if an earlier run answered it. */
interface Attempt {
  job: Job | FailedJob;
  result?: string | FailedJob;
}

/** The options that change how a run goes, but none of its answers. */
const RUNNING_OPTIONS = new Set([
  'json',
  'batch',
  'workers',
  'output',
  'resume',
  'allowHost',
  'chromium',
  'set',
  'settings',
]);

/** Enough that the other threads stay busy while one works on a long page. */
const JOBS_AHEAD_PER_WORKER = 32;

/** The arguments and options of every command that works page by page. */
export function addJobOptions(command: Command): Command {
  return command
    .argument('[sources...]', 'files, URLs, folders or WARC files; - is a page on standard input')
    .option('--json', 'write one line of JSON a page')
    .option('--batch <file>', 'read jobs from a JSON Lines file, or - for standard input, and write a line for each')
    .option('--workers <number>', 'pages worked on at once', wholeNumber(1, 256), availableParallelism())
    .option('--output <file>', 'write JSON Lines to a file')
    .option('--resume', 'go on with the --output file of a run that was interrupted');
}

export function writesJson({ json, batch, output }: JobOptions): boolean {
  return Boolean(json || batch || output);
}

/** Checks the way in which a command's pages are named, and says whether they are a single one. */
export function isSinglePage(command: Command): boolean {
  const [sources, { batch, output, resume }] = [command.args, command.opts<JobOptions>()];
  if (batch && sources.length > 0) throw new InputError('Give either pages or --batch, not both.');
  if (!batch && sources.length === 0) throw new InputError('Name a file, URL or folder, or give --batch FILE.');
  if (resume && !output) throw new InputError('--resume needs --output FILE.');
  return sources.length === 1 && !holdsManyPages(sources[0]);
}

/**
 * Writes an answer for each job, in order; a job that fails costs only itself. `answer` gives the text to write,
 * without its last line break: where `writesJson`, one object that starts with `id` and has `field`.
 */
export async function runJobs(command: Command, field: string, answer: (job: Job) => Promise<string>): Promise<void> {
  const [sources, options] = [command.args, command.opts<JobOptions>()];

  const output = options.output
    ? await openOutput(options.output, { field, recipe: recipeOf(command), resume: Boolean(options.resume) })
    : standardOutput;
  const progress = options.output || !process.stdout.isTTY ? showProgress('Pages') : undefined;
  let done = 0;
  let failed = 0;

  async function attempt(job: Job | FailedJob): Promise<Attempt> {
    if (output.isDone(job)) return { job };
    const result =
      'error' in job ? job : await answer(job).catch(({ message }: Error) => ({ id: job.id, error: message }));
    return { job, result };
  }

  async function deliver({ job, result }: Attempt): Promise<void> {
    if (++done > 1) progress?.update(done);
    if (result === undefined) return;
    if (typeof result === 'string') return result ? output.write(`${result}\n`, job) : undefined;
    failed++;
    if (writesJson(options)) return output.write(`${JSON.stringify(result)}\n`, job);
    warnAbout(result.id, result.error);
  }

  try {
    const jobs = options.batch ? jobsOfBatch(options.batch) : jobsOfSources(sources);
    await inOrder(jobs, options.workers * JOBS_AHEAD_PER_WORKER, attempt, deliver);
  } finally {
    if (done > 1) progress?.finish();
    output.close();
  }
  if (done === 0) console.error('skimtree: the batch holds no job.');
  if (failed > 0 && writesJson(options)) console.error(`skimtree: ${failed} of ${done} failed; see "error".`);
  // A batch has done its work when every job has its line.
  if (failed > 0 && !options.batch) process.exitCode = 1;
}

/** The command with all the options that shape its answers, spelled the same however they were given. */
function recipeOf(command: Command): string {
  const options = Object.entries(command.opts()).filter(([name]) => !RUNNING_OPTIONS.has(name));
  const spelled = options.map(
    ([name, value]) => `${name}=${JSON.stringify(name === 'model' ? resolve(value) : value)}`,
  );
  return [command.name(), ...spelled.sort()].join(' ');
}
