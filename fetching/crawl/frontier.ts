import { MAX_CRAWL_QUERIES, MAX_CRAWL_URL_LENGTH } from '../limits.ts';

/** An address that waits for its turn. Its `depth` is the number of links between it and the start or a sitemap. */
export interface Stop {
  url: URL;
  depth: number;
}

export interface FrontierOptions {
  maxPages: number;
  maxDepth: number;
  /** Addresses with the same key are one page. */
  keyOf(url: URL): string;
}

/** Parameters that say who is visiting, not which page. */
const VISITOR_PARAMETER = /^(utm_\w+|[fg]b?clid|phpsessid|jsessionid|sessionid)(=|$)/i;

/** Files that are never pages, so that asking for them would only load the site; and Sphinx's copies of its pages. */
const NO_PAGE =
  /\.(png|jpe?g|gif|webp|avif|svg|ico|css|woff2?|ttf|mp[34]|webm|zip|gz|tgz|bz2|xz|tar|7z|whl|jar|exe|dmg|deb|rpm|iso|epub|docx?|xlsx?|pptx?)$|\/_sources\/.*\.txt$/i;

/** The folder that a crawl stays in. The starts `/guide` and `/guide/intro.html` both stand for `/guide/`. */
export function folderOfStart(start: URL): string {
  return start.pathname.replace(/(\/[^/]*\.(x?html?|shtml|php|aspx?|jsp|md|txt|pdf|xml(\.gz)?)|\/)?$/i, '/');
}

export function isUnder(url: URL, start: URL): boolean {
  return (
    /^https?:$/.test(url.protocol) && url.host === start.host && `${url.pathname}/`.startsWith(folderOfStart(start))
  );
}

/** The deepest folder of a site that holds all these pages. */
export function commonFolder(site: URL, pages: URL[]): URL {
  let folder = new URL(site.origin + folderOfStart(pages[0]));
  // One address alone does not show that it is a folder.
  if (pages.every(({ pathname }) => pathname === pages[0].pathname))
    folder = new URL('.', site.origin + pages[0].pathname);
  for (const page of pages) while (folder.pathname !== '/' && !isUnder(page, folder)) folder = new URL('..', folder);
  return folder;
}

/** The addresses that a crawl has still to visit, nearest first. Its limits end calendars and endless parameters. */
export class Frontier {
  /** How many addresses each limit has turned away. */
  readonly turnedAway = { pages: 0, depth: 0, queries: 0 };
  readonly #start: URL;
  readonly #options: FrontierOptions;
  readonly #met = new Set<string>();
  readonly #queriesOfPath = new Map<string, number>();
  readonly #waiting: Stop[] = [];

  constructor(start: URL, options: FrontierOptions) {
    this.#start = start;
    this.#options = options;
  }

  /** How many addresses it has taken in all. */
  get size(): number {
    return this.#met.size;
  }

  /** Notes an address that has been visited already. */
  skip(url: URL): void {
    this.#met.add(this.#options.keyOf(url));
  }

  add(link: URL, depth: number): void {
    const url = this.#tidy(link);
    if (!url) return;
    // What a sitemap lists is meant to be found, however many of its addresses differ only in their parameters.
    const queries = url.search && depth > 0 ? (this.#queriesOfPath.get(url.pathname) ?? 0) + 1 : 0;
    if (depth > this.#options.maxDepth) this.turnedAway.depth++;
    else if (queries > MAX_CRAWL_QUERIES) this.turnedAway.queries++;
    else if (this.size >= this.#options.maxPages) this.turnedAway.pages++;
    else {
      if (queries > 0) this.#queriesOfPath.set(url.pathname, queries);
      this.#queue(url, depth);
    }
  }

  /** For a page that an earlier crawl stored. No limit keeps it from being checked. */
  addKnown(link: URL, depth: number): void {
    const url = this.#tidy(link);
    if (url) this.#queue(url, depth);
  }

  /** All that are waiting. What is added while they are visited comes with the next call. */
  take(): Stop[] {
    return this.#waiting.splice(0);
  }

  #queue(url: URL, depth: number): void {
    this.skip(url);
    this.#waiting.push({ url, depth });
  }

  /** The address as it is to be asked for, unless it has been met already or is none of this crawl's. */
  #tidy(link: URL): URL | undefined {
    if (!isUnder(link, this.#start) || NO_PAGE.test(link.pathname) || link.href.length > MAX_CRAWL_URL_LENGTH) return;
    const url = new URL(this.#start.origin + link.pathname.replace(/;jsessionid=[^/]*/i, ''));
    const parameters = link.search.slice(1).split('&');
    url.search = parameters.filter((parameter) => !VISITOR_PARAMETER.test(parameter)).join('&');
    return this.#met.has(this.#options.keyOf(url)) ? undefined : url;
  }
}
