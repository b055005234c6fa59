import { isOnSite } from './sites.ts';
import type { Hit, SearchResult } from './types.ts';

/** The usual constant of reciprocal rank fusion. With it, two providers' agreement outweighs one's first place. */
const RANK_OFFSET = 60;

const TRACKING = /^(utm_\w+|gclid|dclid|fbclid|msclkid|yclid|igshid|srsltid|mc_[ce]id|_hsenc|_hsmi)$/i;

export interface RankedList {
  provider: string;
  hits: Hit[];
}

export interface SiteRules {
  /** If there are any, other sites are left out. */
  only?: string[];
  blocked?: string[];
  raised?: string[];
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

/** One list by reciprocal rank. A page that several list keeps the link and title of its best place. */
export function merge(lists: RankedList[], { only = [], blocked = [], raised = [] }: SiteRules = {}): SearchResult[] {
  const places = lists.flatMap(({ provider, hits }) => hits.map((hit, at) => ({ provider, hit, position: at + 1 })));
  const results = new Map<string, SearchResult>();
  for (const { provider, hit, position } of places.sort((a, b) => a.position - b.position)) {
    const key = pageKey(hit.originalUrl ?? hit.url);
    const result = results.get(key) ?? { ...hit, snippet: '', providers: [], positions: [], score: 0 };
    results.set(key, result);
    if (hit.snippet.length > result.snippet.length && hit.snippet !== result.title) result.snippet = hit.snippet;
    result.publishedAt ??= hit.publishedAt;
    if (result.providers.includes(provider)) continue;
    result.providers.push(provider);
    result.positions.push(position);
    result.score += 1 / (RANK_OFFSET + position);
  }
  const isOnAny = (hit: Hit, sites: string[]): boolean =>
    sites.some((site) => isOnSite(hit.stored?.path ?? hit.url, site));
  const kept = [...results.values()].filter(
    (hit) => !isOnAny(hit, blocked) && (only.length === 0 || isOnAny(hit, only)),
  );
  const top = new Set(kept.filter((hit) => isOnAny(hit, raised)));
  return kept.sort((a, b) => Number(top.has(b)) - Number(top.has(a)) || b.score - a.score);
}
