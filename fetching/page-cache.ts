import { LRUCache } from 'lru-cache';
import { CACHE_MINUTES, CACHE_MEGABYTES, type PageSettings } from '../settings/fetching.ts';
import type { AnalysedPage } from '../workers/page-tasks.ts';
import { PROBLEM_LIFE_MS } from './limits.ts';
import type { PageProblem } from './problems.ts';

/** Roughly what an entry costs apart from its key and its page. */
const ENTRY_BYTES = 1024;

type Entry = AnalysedPage | { problem: PageProblem };

/** Analysed pages and lasting problems, in memory only: on a disk they would be a search history. */
export class PageCache {
  readonly #entries?: LRUCache<string, Entry>;
  readonly #problemLifeMs: number;

  constructor({ cacheMegabytes = CACHE_MEGABYTES, cacheMinutes = CACHE_MINUTES }: Partial<PageSettings>) {
    const ttl = Math.ceil(cacheMinutes * 60_000);
    this.#problemLifeMs = Math.min(ttl, PROBLEM_LIFE_MS);
    if (cacheMegabytes === 0) return;
    this.#entries = new LRUCache({
      maxSize: cacheMegabytes * 2 ** 20,
      sizeCalculation: (entry, key) =>
        ENTRY_BYTES + key.length + ('prepared' in entry ? entry.prepared.length + entry.outline.length : 0),
      ttl,
      ttlAutopurge: true,
    });
  }

  get(key: string): Entry | undefined {
    return this.#entries?.get(key);
  }

  keep(key: string, page: AnalysedPage): void {
    this.#entries?.set(key, page);
  }

  /** A problem that quotes its page is not kept, since the page may have come with `no-store`. */
  keepProblem(key: string, problem: PageProblem): void {
    if (!problem.retry && !problem.description) this.#entries?.set(key, { problem }, { ttl: this.#problemLifeMs });
  }

  clear(): void {
    this.#entries?.clear();
  }
}
