import { createRequire } from 'node:module';
import { LRUCache } from 'lru-cache';
import type { Reply } from './http-client.ts';
import { MAX_ROBOTS_CACHE_BYTES, ROBOTS_LIFE_MS, MAX_ROBOTS_MATCH_STEPS } from './limits.ts';
import { PageError } from './problems.ts';
import { SharedWork } from './shared-work.ts';

interface Parser {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
  getSitemaps(): string[];
}

// The package's own declaration does not describe its CommonJS export.
const parseRules = createRequire(import.meta.url)('robots-parser') as (url: string, text: string) => Parser;

interface Rules {
  parser: Parser;
  /** The characters in lines with a wildcard. */
  wildcardLength: number;
}

/** Roughly what an entry costs apart from its rules. */
const ENTRY_BYTES = 256;

/** What robots.txt says of one address and its site. */
export interface SiteRules {
  allows: boolean;
  /** The wait that it asks for between a crawler's requests. */
  delayMs: number;
  sitemaps: string[];
}

export type RobotsFetch = (url: URL, signal: AbortSignal) => Promise<Reply>;

/** Each site's robots.txt, as RFC 9309 describes it, kept in memory. */
export class RobotsTxt {
  readonly #known = new LRUCache<string, Rules>({ maxSize: MAX_ROBOTS_CACHE_BYTES, ttl: ROBOTS_LIFE_MS });
  readonly #fetching = new SharedWork<Rules>();

  /** Rejects with a PageError if the site fails to say whether the page is forbidden. */
  async rulesFor(page: URL, fetch: RobotsFetch, signal?: AbortSignal): Promise<SiteRules> {
    const { origin } = page;
    const rules =
      this.#known.get(origin) ??
      (await this.#fetching.join(origin, (shared) => this.#load(origin, fetch, shared), signal));
    const path = decodeUnreserved(page.pathname + page.search);
    if (rules.wildcardLength * path.length > MAX_ROBOTS_MATCH_STEPS) {
      throw new PageError('robots', 'The site’s robots.txt is too complex');
    }
    const { parser } = rules;
    const delayMs = Math.max(0, (parser.getCrawlDelay('skimtree') ?? 0) * 1000);
    return { allows: !parser.isDisallowed(origin + path, 'skimtree'), delayMs, sitemaps: parser.getSitemaps() };
  }

  async #load(origin: string, fetch: RobotsFetch, signal: AbortSignal): Promise<Rules> {
    const url = new URL('/robots.txt', origin);
    const reply = await fetch(url, signal).catch((error: unknown) => {
      if (error instanceof PageError && error.problem.kind === 'redirects') return undefined;
      throw error;
    });
    if (reply?.status === 429) throw new PageError('rate-limited');
    if (reply && reply.status >= 500 && !reply.headers['cf-mitigated']) throw new PageError('site-error');
    const text = new TextDecoder().decode(reply?.bytes);
    // Half a rule would forbid or allow more than the whole.
    const lines = decodeUnreserved(text)
      .split(/[\r\n]+/)
      .slice(0, reply?.truncated ? -1 : undefined);
    const wildcardLength = lines.reduce((sum, line) => sum + (line.includes('*') ? line.length : 0), 0);
    const rules = { parser: parseRules(url.href, lines.join('\n')), wildcardLength };
    this.#known.set(origin, rules, { size: text.length + ENTRY_BYTES });
    return rules;
  }
}

/** `%7E` and `~` are the same path, which robots-parser does not know. */
function decodeUnreserved(text: string): string {
  return text.replace(/%[2-7][\da-f]/gi, (escape) => {
    const character = decodeURIComponent(escape);
    return /[\w.~-]/.test(character) ? character : escape;
  });
}
