import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { quantile } from '../../study/statistics/descriptive.ts';
import { htmlFilesIn } from '../html-files.ts';
import { bestSeconds, PROGRAM, type Row, scratchFolder } from '../measure.ts';
import { startProgram } from '../server/program.ts';
import { startWeb } from '../server/web.ts';

const STARTS = 3;
const SEARCHES = 100;
const BATCH_PAGES = 500;

const ms = (times: number[]): string => `${quantile(times, 0.5).toFixed(0)} ms`;

/** Every search lists ten pages that the server has not seen. */
async function serverRows(): Promise<Row[]> {
  const web = await startWeb();
  const data = scratchFolder();
  const [ready, first, last]: number[][] = [[], [], []];
  try {
    // The first start makes the sample collection, and warms this process's side of the work.
    for (let round = 0; round <= STARTS; round++) {
      const server = await startProgram(web.provider, data);
      const times: number[] = [];
      for (let search = 0; search < SEARCHES; search++) {
        const query = web.queryFor((rank) => `${rank}?${search}`);
        const start = performance.now();
        await server.visit(`/search?q=${encodeURIComponent(query)}`);
        times.push(performance.now() - start);
      }
      await server.stop();
      if (round === 0) continue;
      ready.push(server.readyMs);
      first.push(times[0]);
      last.push(times.at(-1)!);
    }
  } finally {
    web.close();
  }
  return [
    {
      work: 'Server, from its start until it is ready',
      result: ms(ready),
      peer: `empty Node, ${ms([1000 * bestSeconds(1, [['-e', '']])[0]])}`,
    },
    {
      work: 'The first search after that, to its last summary',
      result: ms(first),
      peer: `the hundredth, ${ms(last)}`,
      ratio: `${(quantile(first, 0.5) / quantile(last, 0.5)).toFixed(1)}x the time`,
    },
  ];
}

async function batchRow(folder?: string): Promise<Row> {
  const files = await htmlFilesIn(folder);
  const step = Math.max(1, files.length / BATCH_PAGES);
  const sources = Array.from({ length: BATCH_PAGES }, (_, id) => files[Math.floor(id * step) % files.length]);
  const batch = join(scratchFolder(), 'jobs.jsonl');
  writeFileSync(batch, sources.map((source, id) => JSON.stringify({ id, source })).join('\n'));
  const [ours, theirs] = bestSeconds(1, [
    [PROGRAM, 'summarize', '--batch', batch, '--workers', '1', '--query', 'how much does it cost'],
    [fileURLToPath(new URL('../readability-batch.js', import.meta.url)), ...sources],
  ]);
  return {
    work: `A whole process: summarize --batch --workers 1, ${BATCH_PAGES} pages`,
    result: ms([1000 * ours]),
    peer: `Readability on linkedom, ${ms([1000 * theirs])}`,
    ratio: `${(theirs / ours).toFixed(1)}x as fast`,
  };
}

/** What a new process costs, before its code is compiled. */
export async function run(folder?: string): Promise<Row[]> {
  return [...(await serverRows()), await batchRow(folder)];
}
