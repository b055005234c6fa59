import { LRUCache } from 'lru-cache';
import { sha256 } from '../files/signing.ts';
import { MAX_PAGES_ASKED_AGAIN, MAX_REMEMBERED_RESULTS, REMEMBER_PAGES_MS } from './limits.ts';
import { resultKey } from './merge.ts';
import type { Hit, SearchRequest } from './types.ts';

const digest = (text: string): string => sha256(text).slice(0, 24);

/** Knows which results the pages of recent searches had. It holds only digests, and only in memory. */
export class EarlierPages {
  readonly #pages = new LRUCache<string, string[]>({
    maxSize: MAX_REMEMBERED_RESULTS,
    sizeCalculation: (results) => results.length + 1,
    ttl: REMEMBER_PAGES_MS,
  });

  remember(request: SearchRequest, hits: Hit[]): void {
    this.#pages.set(keyOf(request), hits.map(resultKey).map(digest));
  }

  /** A test of whether a result was on a page before this one. The nearest pages that it does not know, it asks for. */
  async before(
    request: SearchRequest,
    askAgain?: (request: SearchRequest) => Promise<Hit[]>,
  ): Promise<(hit: Hit) => boolean> {
    const earlier = Array.from({ length: (request.page ?? 1) - 1 }, (_, at) => ({ ...request, page: at + 1 }));
    const unknown = earlier.filter((page) => !this.#pages.has(keyOf(page))).slice(-MAX_PAGES_ASKED_AGAIN);
    if (askAgain) await Promise.all(unknown.map(async (page) => this.remember(page, await askAgain(page))));
    const seen = new Set(earlier.flatMap((page) => this.#pages.get(keyOf(page)) ?? []));
    return (hit) => seen.has(digest(resultKey(hit)));
  }
}

/** Blocked and raised sites are left out, since they are applied afterwards. */
function keyOf({ page = 1, blockedSites: _blocked, raisedSites: _raised, ...search }: SearchRequest): string {
  const given = Object.entries(search).filter(([, value]) => value !== undefined);
  return digest(JSON.stringify([page, given.sort()]));
}
