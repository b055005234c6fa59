import { parentPort, workerData } from 'node:worker_threads';

export interface Job {
  bytes: Uint8Array;
  query: string;
}

export interface Contest {
  contender: keyof typeof CONTENDERS;
  jobs: Job[];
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

// This thread answers each message with the milliseconds a page of one round over all the pages.
const { contender, jobs } = workerData as Contest;
const work = await CONTENDERS[contender]();
parentPort!.on('message', async () => {
  const start = performance.now();
  for (const job of jobs) await work(job);
  parentPort!.postMessage((performance.now() - start) / jobs.length);
});
