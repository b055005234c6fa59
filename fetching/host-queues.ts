import PQueue from 'p-queue';
import type { Allowances } from './allowances.ts';
import { STALLED_MS, MAX_WAITING_PER_HOST } from './limits.ts';
import { PageError } from './problems.ts';

/** The lines in which work for one host waits its turn. A line lasts only while it is in use. */
export class HostQueues {
  readonly #atOnce: number;
  readonly #allowances: Allowances;
  readonly #queues = new Map<string, PQueue>();

  constructor(atOnce: number, allowances: Allowances) {
    this.#atOnce = atOnce;
    this.#allowances = allowances;
  }

  /** A request that stalls lends its place to the next, so that it does not cost the host's other pages their time. */
  request<T>(url: URL, signal: AbortSignal, send: () => Promise<T>): Promise<T> {
    const queue = this.#queueFor(url, 'requests');
    if (queue.size >= MAX_WAITING_PER_HOST) throw new PageError('busy');
    const most = Math.min(2 * this.#atOnce, this.#allowances.pagesAtOnce(url));
    const run = async (): Promise<T> => {
      let lent = false;
      const timer = setTimeout(() => {
        lent = queue.concurrency < most;
        if (lent) queue.concurrency++;
      }, STALLED_MS);
      try {
        return await send();
      } finally {
        clearTimeout(timer);
        if (lent) queue.concurrency--;
      }
    };
    return queue.add(run, { signal });
  }

  /** For whole pages that nobody watches. They wait in a line of their own, so that a deadline starts only with its turn. */
  patientPage<T>(url: URL, signal: AbortSignal | undefined, fetch: () => Promise<T>): Promise<T> {
    return this.#queueFor(url, 'patient pages').add(fetch, { signal });
  }

  #queueFor(url: URL, purpose: string): PQueue {
    const key = `${purpose} ${this.#allowances.groupOf(url)}`;
    let queue = this.#queues.get(key);
    if (!queue) {
      queue = new PQueue({ concurrency: Math.min(this.#atOnce, this.#allowances.pagesAtOnce(url)) });
      queue.once('idle', () => this.#queues.delete(key));
      this.#queues.set(key, queue);
    }
    return queue;
  }
}
