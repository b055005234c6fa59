import { parentPort, workerData } from 'node:worker_threads';

export interface Job {
  bytes: Uint8Array;
  query: string;
}

export interface Contest {
  contender: keyof typeof CONTENDERS;
  jobs: Job[];
}

/** Milliseconds a page. CPU time includes V8's own threads, which collect garbage and compile on another core. */
export interface Round {
  clock: number;
  cpu: number;
}

const CONTENDERS = {
  async skimtree(): Promise<(job: Job) => unknown> {
    const { summarize } = await import('../analysis/index.ts');
    return ({ bytes, query }) => summarize(bytes, { query, contentType: 'text/html; charset=utf-8' });
  },
  async readability(): Promise<(job: Job) => unknown> {
    const [{ Readability }, { parseHTML }] = await Promise.all([import('@mozilla/readability'), import('linkedom')]);
    return ({ bytes }) => new Readability(parseHTML(new TextDecoder().decode(bytes)).document).parse();
  },
};

// This thread answers each message with one round over all the pages.
const { contender, jobs } = workerData as Contest;
const work = await CONTENDERS[contender]();
parentPort!.on('message', async () => {
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  for (const job of jobs) await work(job);
  const { user, system } = process.cpuUsage(cpuStart);
  const round: Round = { clock: (performance.now() - start) / jobs.length, cpu: (user + system) / 1000 / jobs.length };
  parentPort!.postMessage(round);
});
