import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { quantile } from '../../study/statistics/descriptive.ts';
import { htmlFilesIn } from '../html-files.ts';
import { bestSeconds, PROGRAM, type Row, scratchFolder } from '../measure.ts';
import { startProgram } from '../server/program.ts';
import { startWeb } from '../server/web.ts';

const STARTS = 3;
/** About as long as a person takes to turn to the browser and type. */
const PAUSE_MS = 3000;
const SEARCHES = 100;
const BATCH_PAGES = 500;

const ms = (times: number[]): string => `${quantile(times, 0.5).toFixed(0)} ms`;

/** Every search lists ten pages that the server has not seen. */
async function serverRows(): Promise<Row[]> {
  const web = await startWeb();
  const data = scratchFolder();
  const [ready, first, later, last]: number[][] = [[], [], [], []];
  try {
    // The first start makes the sample collection, and warms this process's side of the work.
    for (let round = 0; round <= 2 * STARTS; round++) {
      const server = await startProgram(web.provider, data);
      const pauses = round > STARTS;
      if (pauses) await sleep(PAUSE_MS);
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
      (pauses ? later : first).push(times[0]);
      last.push(times.at(-1)!);
    }
  } finally {
    web.close();
  }
  const againstLast = (work: string, times: number[]): Row => ({
    work,
    result: ms(times),
    peer: `the hundredth, ${ms(last)}`,
    ratio: `${(quantile(times, 0.5) / quantile(last, 0.5)).toFixed(1)}x the time`,
  });
  return [
    {
      work: 'Server, from its start until it is ready',
      result: ms(ready),
      peer: `empty Node, ${ms([1000 * bestSeconds(1, [['-e', '']])[0]])}`,
    },
    againstLast('The first search, at that moment, to its last summary', first),
    againstLast(`The first search, ${PAUSE_MS / 1000} s later`, later),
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
