import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import { hostnameOf } from '../settings/origins.ts';
import { MAX_REMEMBERED_HOSTS, MAX_WAITING_PER_HOST, STALLED_MS } from './limits.ts';
import { PageError } from './problems.ts';

const WIKIMEDIA_HOST =
  /(?:^|\.)(?:wik(?:ipedia|imedia|tionary|ibooks|iquote|isource|inews|iversity|ivoyage|idata|ifunctions)|mediawiki)\.org$/;

/** Its robot policy allows fewer than 10 pages at once and fewer than 20 a second, over all its sites together. */
const WIKIMEDIA = { group: 'Wikimedia', atOnce: 8, aSecond: 16 };

/** What hosts allow: Wikimedia's rules for its pages, and the pauses that any host asks for. */
export class Allowances {
  readonly #pausedUntil = new LRUCache<string, number>({ max: MAX_REMEMBERED_HOSTS });
  /** When the latest requests to Wikimedia start. */
  #starts: number[] = [];

  /** The hosts that share their limits have one name. */
  groupOf(url: string | URL): string {
    const parsed = new URL(url);
    return WIKIMEDIA_HOST.test(hostnameOf(parsed)) ? WIKIMEDIA.group : parsed.host;
  }

  pagesAtOnce(url: string | URL): number {
    return this.groupOf(url) === WIKIMEDIA.group ? WIKIMEDIA.atOnce : Infinity;
  }

  /** Books a request, and gives the milliseconds that it must wait before it is sent. */
  book(url: string | URL): number {
    if (this.groupOf(url) !== WIKIMEDIA.group) return 0;
    const now = performance.now();
    const start = Math.max(now, (this.#starts.at(-WIKIMEDIA.aSecond) ?? -Infinity) + 1000);
    this.#starts = [...this.#starts, start].slice(-WIKIMEDIA.aSecond);
    return start - now;
  }

  /** Stops requests to a host that answered 429 or 503. */
  pause(url: string | URL, ms: number): void {
    this.#pausedUntil.set(this.groupOf(url), performance.now() + Math.max(ms, this.pausedMs(url)));
  }

  pausedMs(url: string | URL): number {
    return Math.max(0, (this.#pausedUntil.get(this.groupOf(url)) ?? -Infinity) - performance.now());
  }
}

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
