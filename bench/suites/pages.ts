import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import { summarize } from '../../analysis/index.ts';
import { readPageFile } from '../../server/storage/page-files.ts';
import { htmlFilesIn } from '../html-files.ts';
import type { Row } from '../row.ts';

const MAX_PAGES = 300;
const WARMING_ROUNDS = 3;
const ROUNDS = 5;
const contentType = 'text/html; charset=utf-8';

interface Job {
  bytes: Uint8Array;
  query: string;
}

async function readJobs(folder: string | undefined): Promise<Job[]> {
  const files = await htmlFilesIn(folder);
  const step = Math.ceil(files.length / MAX_PAGES);
  return Promise.all(
    files
      .filter((_, i) => i % step === 0)
      .map(async (file) => {
        const { bytes } = await readPageFile(file);
        // A searcher's query is a few words that the page is about.
        const { title } = await summarize(bytes, { query: 'page', contentType });
        return { bytes, query: title.split(' ').slice(0, 4).join(' ') || 'page' };
      }),
  );
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Bytes to summary on one thread, beside Readability on linkedom from the same bytes. The two take turns. */
export async function run(folder?: string): Promise<Row[]> {
  const jobs = await readJobs(folder);
  const works = [
    ({ bytes, query }: Job): unknown => summarize(bytes, { query, contentType }),
    ({ bytes }: Job): unknown => new Readability(parseHTML(new TextDecoder().decode(bytes)).document).parse(),
  ];
  const times: number[][] = works.map(() => []);
  for (let round = -WARMING_ROUNDS; round < ROUNDS; round++) {
    for (const [i, work] of works.entries()) {
      const start = performance.now();
      for (const job of jobs) await work(job);
      if (round >= 0) times[i].push((performance.now() - start) / jobs.length);
    }
  }
  const [ours, theirs] = times.map(median);
  const size = jobs.reduce((sum, { bytes }) => sum + bytes.length, 0) / jobs.length;
  return [
    {
      work: `Bytes to summary, ${jobs.length} pages of ${Math.round(size / 1000)} KB on average`,
      result: `${ours.toFixed(2)} ms a page`,
      peer: `Readability on linkedom, ${theirs.toFixed(2)} ms`,
      ratio: `${(theirs / ours).toFixed(1)}x as fast`,
    },
  ];
}
