import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyse, summarize } from '../../analysis/index.ts';
import { readPageFile } from '../../files/page-files.ts';
import { htmlFilesIn } from '../html-files.ts';
import { bestSeconds, PROGRAM, type Row, scratchFolder } from '../measure.ts';

const QUERY = 'how to install a package';

/** Each thread compiles the code anew, which decides the time of a small batch and fades in a large one. */
const BATCH_PAGES = 10_000;
const SMALL_BATCH_PAGES = 500;

function onePageRows(files: string[]): Row[] {
  const bySize = files.toSorted((a, b) => statSync(a).size - statSync(b).size);
  const pages = { median: bySize[bySize.length >> 1], largest: bySize.at(-1)! };
  const works = [
    { work: 'outline, the median page', args: ['outline', pages.median] },
    { work: 'summarize, the median page', args: ['summarize', pages.median, '--query', QUERY] },
    { work: 'summarize, the largest page', args: ['summarize', pages.largest, '--query', QUERY] },
  ];
  const [empty, ...times] = bestSeconds(9, [['--eval', ''], ...works.map(({ args }) => [PROGRAM, ...args])]);
  return works.map(({ work }, i) => ({
    work: `Command line: ${work}`,
    result: `${times[i].toFixed(2)} s`,
    peer: `an empty Node process, ${empty.toFixed(2)} s`,
    ratio: `+${(times[i] - empty).toFixed(2)} s`,
  }));
}

function batchRow(files: string[], count: number): Row {
  const folder = scratchFolder();
  const batch = join(folder, 'jobs.jsonl');
  const jobs = Array.from({ length: count }, (_, id) => JSON.stringify({ id, source: files[id % files.length] }));
  writeFileSync(batch, jobs.join('\n'));
  const command = [PROGRAM, 'summarize', '--batch', batch, '--query', QUERY, '--workers'];
  const [one, two] = bestSeconds(
    count < BATCH_PAGES ? 3 : 1,
    ['1', '2'].map((workers) => [...command, workers]),
  );
  return {
    work: `A batch of ${count.toLocaleString('en')} summaries on two workers`,
    result: `${(count / two).toFixed(0)} pages/s`,
    peer: `one worker, ${(count / one).toFixed(0)} pages/s`,
    ratio: `${(one / two).toFixed(2)}x`,
  };
}

async function libraryRow(files: string[]): Promise<Row> {
  let first = 0;
  let again = 0;
  for (const file of files) {
    const { bytes, contentType } = await readPageFile(file);
    const start = performance.now();
    const page = await analyse(bytes, { contentType });
    await summarize(page, { query: QUERY });
    const middle = performance.now();
    await summarize(page, { query: 'what it costs each year' });
    first += middle - start;
    again += performance.now() - middle;
  }
  return {
    work: 'Library: another query on an analysed page',
    result: `${(again / files.length).toFixed(2)} ms`,
    peer: `from bytes, ${(first / files.length).toFixed(2)} ms`,
    ratio: `${(first / again).toFixed(0)}x`,
  };
}

/** On a folder of pages, or else on npm's manual. */
export async function run(folder?: string): Promise<Row[]> {
  const files = await htmlFilesIn(folder);
  return [
    ...onePageRows(files),
    batchRow(files, SMALL_BATCH_PAGES),
    batchRow(files, BATCH_PAGES),
    await libraryRow(files),
  ];
}
