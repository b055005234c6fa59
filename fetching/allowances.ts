import { LRUCache } from 'lru-cache';
import { hostnameOf } from '../settings/host-name.ts';
import { REMEMBERED_HOSTS } from './limits.ts';

/** Who wants a request: a provider's API call, a person who asked for one page, or a results page by itself. */
export type Demand = 'search' | 'asked' | 'automatic';

const WIKIMEDIA_HOST =
  /(?:^|\.)(?:wik(?:ipedia|imedia|tionary|ibooks|iquote|isource|inews|iversity|ivoyage|idata|ifunctions)|mediawiki)\.org$/;
const WIKIMEDIA = 'Wikimedia';
const WIKIMEDIA_PER_MINUTE = { anonymous: 10, withContact: 200 };
/** It allows three, of which one is left for its search API. */
const WIKIMEDIA_PAGES_AT_ONCE = 2;

/** A second longer than the site's minute, because a request reaches it later than we count it. */
const WINDOW_MS = 61_000;

/** A demand is served while the requests for pages, and all requests, are below these shares. The rest is for searches. */
const SHARES: Record<Demand, { pages: number; all: number }> = {
  search: { pages: 1, all: 1 },
  asked: { pages: 0.7, all: 0.9 },
  automatic: { pages: 0.5, all: 0.9 },
};

/** Automatic requests this close together are taken to be for one results page. */
const BURST_MS = 3000;

/** What hosts allow: Wikimedia's requests a minute, shared by its API and its pages, and any host's pauses. */
export class Allowances {
  readonly #perMinute: number;
  readonly #now: () => number;
  readonly #wikimediaHosts = new Set<string>();
  readonly #pausedUntil = new LRUCache<string, number>({ max: REMEMBERED_HOSTS });
  #spent: { at: number; demand: Demand }[] = [];

  constructor({ contact }: { contact?: string } = {}, now: () => number = () => performance.now()) {
    this.#perMinute = WIKIMEDIA_PER_MINUTE[contact ? 'withContact' : 'anonymous'];
    this.#now = now;
  }

  /** Counts a host as Wikimedia's, as the Wikipedia provider does with its base URL. */
  countAsWikimedia(url: string | URL): void {
    this.#wikimediaHosts.add(new URL(url).host);
  }

  /** The hosts that share their limits have one name. */
  groupOf(url: string | URL): string {
    const parsed = new URL(url);
    return this.#wikimediaHosts.has(parsed.host) || WIKIMEDIA_HOST.test(hostnameOf(parsed)) ? WIKIMEDIA : parsed.host;
  }

  pagesAtOnce(url: string | URL): number {
    return this.groupOf(url) === WIKIMEDIA ? WIKIMEDIA_PAGES_AT_ONCE : Infinity;
  }

  /** Counts one request and gives 0, or counts nothing and gives the milliseconds until there may be room. */
  take(url: string | URL, demand: Demand): number {
    const paused = this.pausedMs(url);
    if (paused > 0 || this.groupOf(url) !== WIKIMEDIA) return paused;
    const now = this.#now();
    this.#spent = this.#spent.filter(({ at }) => now - at < WINDOW_MS);
    const pages = this.#spent.filter((request) => request.demand !== 'search');
    const mostPages = Math.round(this.#perMinute * SHARES[demand].pages);
    const inTheWay = this.#spent.at(-Math.round(this.#perMinute * SHARES[demand].all)) ?? pages.at(-mostPages);
    if (inTheWay) return inTheWay.at + WINDOW_MS - now;
    if (demand === 'automatic') {
      // One results page takes half of what is left, so that the next search finds some too.
      const burst = pages.filter((request) => request.demand === demand && now - request.at < BURST_MS);
      const left = mostPages - (pages.length - burst.length);
      if (burst.length >= Math.max(1, Math.floor(left / 2))) return burst[0].at + BURST_MS - now;
    }
    this.#spent.push({ at: now, demand });
    return 0;
  }

  /** Stops requests to a host that answered 429 or 503. */
  pause(url: string | URL, ms: number): void {
    this.#pausedUntil.set(this.groupOf(url), this.#now() + Math.max(ms, this.pausedMs(url)));
  }

  pausedMs(url: string | URL): number {
    return Math.max(0, (this.#pausedUntil.get(this.groupOf(url)) ?? -Infinity) - this.#now());
  }
}
