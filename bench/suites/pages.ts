import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { analyse } from '../../analysis/index.ts';
import { readPageFile } from '../../files/page-files.ts';
import { quantile } from '../../study/statistics/descriptive.ts';
import type { Contest, Job, Round } from '../contender.ts';
import { htmlFilesIn } from '../html-files.ts';
import type { Row } from '../measure.ts';

const MAX_PAGES = 300;
/** About so many pages pass before a thread's code is fully compiled. */
const WARMING_PAGES = 1500;
const ROUNDS = 7;

async function readJobs(folder: string | undefined): Promise<Job[]> {
  const files = await htmlFilesIn(folder);
  const step = Math.ceil(files.length / MAX_PAGES);
  const jobs: Job[] = [];
  for (let i = 0; i < files.length; i += step) {
    const source = await readPageFile(files[i]);
    // A searcher's query is a few words that the page is about.
    const { title } = await analyse(source.bytes);
    jobs.push({ bytes: source.bytes, query: title.split(' ').slice(0, 4).join(' ') || 'page' });
  }
  return jobs;
}

/**
 * Bytes to summary, beside Readability on linkedom from the same bytes. The two take turns, each on one thread with a
 * heap of its own: on a shared heap, the one that comes second pays for collecting the other's garbage.
 */
export async function run(folder?: string): Promise<Row[]> {
  const jobs = await readJobs(folder);
  const threads = (['skimtree', 'readability'] as const).map(
    (contender) =>
      new Worker(new URL('../contender.js', import.meta.url), { workerData: { contender, jobs } satisfies Contest }),
  );
  const warming = Math.ceil(WARMING_PAGES / jobs.length);
  const times: Round[][] = threads.map(() => []);
  for (let round = 0; round < warming + ROUNDS; round++) {
    for (const [i, thread] of threads.entries()) {
      thread.postMessage('go');
      times[i].push((await once(thread, 'message'))[0]);
    }
  }
  await Promise.all(threads.map((thread) => thread.terminate()));

  const size = Math.round(jobs.reduce((sum, { bytes }) => sum + bytes.length, 0) / jobs.length / 1000);
  const rowOf = (when: string, [ours, theirs]: number[]): Row => ({
    work: `Bytes to summary, ${jobs.length} pages of ${size} KB on average, ${when}`,
    result: `${ours.toFixed(2)} ms a page`,
    peer: `Readability on linkedom, ${theirs.toFixed(2)} ms`,
    ratio: `${(theirs / ours).toFixed(1)}x as fast`,
  });
  const warm = (kind: keyof Round): number[] =>
    times.map((rounds) =>
      quantile(
        rounds.slice(warming).map((round) => round[kind]),
        0.5,
      ),
    );
  return [
    rowOf('warm, by the clock', warm('clock')),
    rowOf('warm, in CPU time', warm('cpu')),
    rowOf(
      "a new thread's first round, by the clock",
      times.map(([first]) => first.clock),
    ),
  ];
}
