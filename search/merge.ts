import { LRUCache } from 'lru-cache';
import { sha256 } from '../files/signing.ts';
import { MAX_PAGES_ASKED_AGAIN, MAX_REMEMBERED_RESULTS, REMEMBER_PAGES_MS } from './limits.ts';
import { ownAddress } from './stored-url.ts';
import type { Hit, SearchRequest, SearchResult } from './types.ts';

/** The usual constant of reciprocal rank fusion. With it, two providers' agreement outweighs one's first place. */
const RANK_OFFSET = 60;

const TRACKING = /^(utm_\w+|gclid|dclid|fbclid|msclkid|yclid|igshid|srsltid|mc_[ce]id|_hsenc|_hsmi)$/i;

export interface RankedList {
  provider: string;
  hits: Hit[];
}

/** What two links to one page have in common. It is only ever compared: a link that is tidied this way may break. */
export function pageKey(link: string): string {
  if (link.startsWith('/')) return link;
  const { host, pathname, searchParams, hash } = new URL(link);
  const path = pathname.replace(/\/(index\.html?)?$/, '').replace(/%[\da-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return /[\w.~!'()*,:@&+-]/.test(character) ? character : escape.toUpperCase();
  });
  const parameters = [...searchParams].filter(([name]) => !TRACKING.test(name)).sort();
  // In a single-page application such a fragment is the page.
  const route = /^#[!/]/.test(hash) ? hash : '';
  return `${host.replace(/^www\./, '')}${path}?${new URLSearchParams(parameters)}${route}`;
}

/** The images of one page are results of their own. */
function resultKey(hit: Hit): string {
  const { passedOn } = hit;
  return pageKey(ownAddress(hit)) + (passedOn?.template === 'images.html' ? ` ${passedOn.img_src}` : '');
}

/**
 * One list by reciprocal rank. A page that several list keeps the link and title of its best place. An engine's vote
 * counts once, however many providers hand it on.
 */
export function merge(lists: RankedList[]): SearchResult[] {
  const places = lists.flatMap(({ provider, hits }) =>
    hits.map((hit, at) => {
      const engines = hit.foundBy?.length ? hit.foundBy : [provider];
      return { provider, hit, position: at + 1, engines, key: resultKey(hit) };
    }),
  );
  const firstHand = new Set(
    places.flatMap(({ provider, engines, key }) => (engines.includes(provider) ? [`${provider} ${key}`] : [])),
  );
  const counted = new Set<string>();
  const results = new Map<string, SearchResult>();
  for (const { provider, hit, position, engines, key } of places.sort((a, b) => a.position - b.position)) {
    const result = results.get(key) ?? { ...hit, snippet: '', providers: [], positions: [], score: 0 };
    results.set(key, result);
    // Another stored page's snippet may be from a text that the linked one lacks.
    const isOtherCopy = hit.stored && result.stored && hit.stored !== result.stored;
    if (hit.snippet.length > result.snippet.length && hit.snippet !== result.title && !isOtherCopy)
      result.snippet = hit.snippet;
    result.publishedAt ??= hit.publishedAt;
    const votes = engines.filter((engine) => engine === provider || !firstHand.has(`${engine} ${key}`));
    if (result.providers.includes(provider) || votes.every((engine) => counted.has(`${engine} ${key}`))) continue;
    for (const engine of votes) counted.add(`${engine} ${key}`);
    result.providers.push(provider);
    result.positions.push(position);
    result.score += 1 / (RANK_OFFSET + position);
  }
  return [...results.values()].sort((a, b) => b.score - a.score);
}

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
