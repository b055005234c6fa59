import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../../study/statistics/descriptive.ts';
import { type Row, scratchFolder } from '../measure.ts';
import type { Reading } from '../server/probe.ts';
import { type Program, startProgram, type Visit } from '../server/program.ts';
import { RESULTS, startWeb, type Web } from '../server/web.ts';

const PEOPLE = 50;
const SEARCHES_EACH = 10;
const LONG_RUN_QUERIES = 20_000;
const LONG_RUN_MS = 10 * 60_000;
const REST_MS = 30_000;
/** How many addresses count as well known, and so are soon in the cache. */
const KNOWN_PAGES = 30;

const ms = (time: number): string => `${time.toFixed(0)} ms`;
const mb = (size: number): string => `${size.toFixed(0)} MB`;

let pagesListed = KNOWN_PAGES;
const newPage = (): string => String(pagesListed++);
const knownPage = (): string => String(pagesListed++ % KNOWN_PAGES);

type Search = (pathOf: (rank: number) => string, parameters?: string) => Promise<Visit & { askedAt: number }>;

export async function run(): Promise<Row[]> {
  const web = await startWeb();
  const data = scratchFolder();
  let server: Program | undefined;
  const search: Search = async (pathOf, parameters = '') => {
    const askedAt = performance.now();
    return { ...(await server!.visit(`/search?q=${encodeURIComponent(web.queryFor(pathOf))}${parameters}`)), askedAt };
  };
  try {
    const start = performance.now();
    spawnSync(process.execPath, ['-e', '']);
    const emptyMs = performance.now() - start;
    server = await startProgram(web.provider, data);
    const ready = {
      work: 'Server, first start until /healthz answers',
      result: ms(server.readyMs),
      peer: `empty Node: ${ms(emptyMs)}`,
    };
    // A search of the sample collection waits until that has been made.
    await server.visit('/search?q=install&collection=npm');
    await search(newPage);
    return [
      ready,
      { work: 'Server, idle after a search', result: mb(await idleMemory(server, 2000)) },
      await pageSize(server, search),
      // First, as the peaks of the others would hide any growth.
      await longRun(server, search),
      ...(await oneSearch(web, search)),
      ...(await crowd(server, search)),
      {
        work: `Server, idle for ${REST_MS / 1000} s after the overload`,
        result: mb(await idleMemory(server, REST_MS)),
      },
    ];
  } finally {
    await server?.stop();
    web.close();
  }
}

async function idleMemory(server: Program, restMs: number): Promise<number> {
  await sleep(restMs);
  return (await server.read({ collect: false })).rssMb;
}

async function pageSize(server: Program, search: Search): Promise<Row> {
  const { html, bytesSent, summariesAt } = await search(newPage);
  const files = new Set(html.match(/\/static\/[^"]+/g));
  let fileBytes = 0;
  for (const path of files) {
    const file = await server.visit(path);
    fileBytes += file.bytesSent;
    for (const [, imported] of file.html.matchAll(/from ["'](\.[^"']+)/g))
      files.add(new URL(imported, `file://${path}`).pathname);
  }
  const kb = (bytes: number): string => `${(bytes / 1000).toFixed(0)} kB`;
  return {
    work: `Results page with ${summariesAt.size} summaries`,
    result: `${kb(bytesSent)} sent (${kb(Buffer.byteLength(html))} unpacked), and once ${kb(fileBytes)} of styles and scripts`,
  };
}

async function oneSearch(web: Web, search: Search): Promise<Row[]> {
  const time = async (work: string, pathOf: (rank: number) => string, summaries = RESULTS): Promise<Row> => {
    const [results, last]: number[][] = [[], []];
    for (let round = 0; round < 5; round++) {
      const { resultsAt, summariesAt } = await search(pathOf);
      results.push(resultsAt - web.repliedAt);
      const lastRanks = Array.from({ length: summaries }, (_, index) => RESULTS - index);
      last.push(Math.max(...lastRanks.map((rank) => summariesAt.get(rank) ?? Infinity)) - web.repliedAt);
    }
    return {
      work: `After the provider's reply, ${work}`,
      result: `results ${ms(quantile(results, 0.5))}, ${summaries} summaries ${ms(quantile(last, 0.5))}`,
    };
  };
  const rows = [
    await time('pages not seen before', newPage),
    await time(
      'one site never answering and one sending 200 MB',
      (rank) => `${['never', 'huge'][rank] ?? ''}${newPage()}`,
      RESULTS - 2,
    ),
    await time('cached pages', String),
  ];
  const times: number[] = [];
  for (let round = 0; round < 20; round++) {
    const { askedAt } = await search(String, '&format=json');
    times.push(performance.now() - askedAt);
  }
  return [...rows, { work: 'JSON answer with ten summaries, cached pages', result: ms(quantile(times, 0.5)) }];
}

async function crowd(server: Program, search: Search): Promise<Row[]> {
  const measure = async (work: string, pathOf: () => string): Promise<Row> => {
    const visits: Awaited<ReturnType<Search>>[] = [];
    await server.read();
    const person = async (): Promise<void> => {
      for (let count = 0; count < SEARCHES_EACH; count++) visits.push(await search(pathOf));
    };
    await Promise.all(Array.from({ length: PEOPLE }, person));
    const { loopDelayMs } = await server.read();
    const waits = visits.map(({ resultsAt, askedAt }) => resultsAt - askedAt).filter(Number.isFinite);
    const summaries = visits.reduce((sum, { summariesAt }) => sum + summariesAt.size, 0);
    return {
      work: `${PEOPLE} people searching without pause, ${work}`,
      result:
        `event-loop delay ${ms(loopDelayMs)} at p99; results for ${waits.length} of ${visits.length} searches, ` +
        `median ${ms(quantile(waits, 0.5))}; ${((100 * summaries) / (visits.length * RESULTS)).toFixed(0)}% of summaries`,
    };
  };
  return [await measure('cached pages', knownPage), await measure('every page new (overload)', newPage)];
}

/** Every query is new, and one in five lists a new page, so that the cache fills and turns over. */
async function longRun(server: Program, search: Search): Promise<Row> {
  const deadline = performance.now() + LONG_RUN_MS;
  const readings: Reading[] = [];
  let done = 0;
  for (const share of [0.25, 0.5, 0.75, 1]) {
    const client = async (): Promise<void> => {
      while (done < LONG_RUN_QUERIES * share && performance.now() < deadline) {
        const number = done++;
        await search(
          (rank) => (rank === 0 && number % 5 === 0 ? newPage() : knownPage()),
          number % 2 ? '&format=json' : '',
        );
      }
    };
    await Promise.all([client(), client(), client(), client()]);
    readings.push(await server.read());
  }
  const cpuMs = readings.reduce((sum, reading) => sum + reading.cpuMs, 0) / done;
  const series = (key: 'rssMb' | 'heapMb'): string => readings.map((reading) => reading[key].toFixed(0)).join(', ');
  return {
    work: `Memory after each quarter of ${done.toLocaleString('en')} queries`,
    result: `${series('rssMb')} MB (main heap ${series('heapMb')} MB); ${cpuMs.toFixed(1)} ms of CPU a query`,
  };
}
