import { LRUCache } from 'lru-cache';
import { hostnameOf } from '../settings/origins.ts';
import { MAX_REMEMBERED_HOSTS } from './limits.ts';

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
