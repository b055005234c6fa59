import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { type FetchedPage, type Fetcher, parseAddress, redirectOf } from '../fetcher.ts';
import { MAX_CRAWL_DELAY_MS, MAX_SITEMAP_BYTES, MAX_SITEMAPS, MAX_REDIRECTS } from '../limits.ts';
import { PageError } from '../problems.ts';
import { folderOfStart } from './frontier.ts';
import { readSitemap } from './links.ts';

/** What an earlier reply said of its page, with which a site can answer that nothing has changed. */
export interface Validators {
  etag?: string;
  lastModified?: string;
}

/** A crawl's requests, at the pace that robots.txt asks for. They reject with a PageError or the signal's reason. */
export class Site {
  readonly #fetcher: Fetcher;
  readonly #signal?: AbortSignal;
  /** Settles when the last request in line has ended. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(fetcher: Fetcher, signal?: AbortSignal) {
    this.#fetcher = fetcher;
    this.#signal = signal;
  }

  /**
   * A page, status 304, or a redirect that `follows` refuses. Validators are chosen anew at each hop, as those of one
   * address would get a false "not modified" from another.
   */
  async ask(
    first: URL,
    follows: (target: URL) => boolean,
    validatorsOf: (url: URL) => Validators | undefined,
  ): Promise<FetchedPage & { movedTo?: URL }> {
    for (let url = first, hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const { etag, lastModified } = validatorsOf(url) ?? {};
      const headers = { 'if-none-match': etag, 'if-modified-since': lastModified };
      const options = { signal: this.#signal, patient: true, oneHop: true, headers };
      const reply = await this.#inTurn(url, () => this.#fetcher.fetchPage(url.href, options));
      const movedTo = redirectOf(reply);
      if (!movedTo || !follows(movedTo)) return { ...reply, movedTo };
      url = movedTo;
    }
    throw new PageError('redirects');
  }

  /** The pages in the sitemaps that robots.txt names, and in a `sitemap.xml` beside the start or at the site's top. */
  async *sitemapPages(start: URL): AsyncGenerator<URL> {
    const { sitemaps: named } = await this.#fetcher.siteRules(start, this.#signal);
    const usual = [`${folderOfStart(start)}sitemap.xml`, ...(named.length > 0 ? [] : ['/sitemap.xml'])];
    const waiting = new Set([...usual, ...named].flatMap((address) => URL.parse(address, start.href)?.href ?? []));
    for (const address of waiting) {
      const { pages, sitemaps } = readSitemap(await this.#sitemapText(address));
      yield* pages;
      for (const { href } of sitemaps) if (waiting.size < MAX_SITEMAPS) waiting.add(href);
    }
  }

  /** Most sites have no sitemap, so one that cannot be had counts as empty. */
  async #sitemapText(address: string): Promise<string> {
    try {
      const url = parseAddress(address);
      const options = { signal: this.#signal, maxBytes: MAX_SITEMAP_BYTES };
      const { status, bytes } = await this.#inTurn(url, () => this.#fetcher.fetchResource(address, options));
      if (status !== 200) return '';
      const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
      return new TextDecoder().decode(isPacked ? gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }) : bytes);
    } catch {
      this.#signal?.throwIfAborted();
      return '';
    }
  }

  /** With a crawl delay, requests go one at a time, and each waits that long after the one before has ended. */
  async #inTurn<T>(url: URL, send: () => Promise<T>): Promise<T> {
    const { delayMs, allows } = await this.#fetcher.siteRules(url, this.#signal);
    if (!allows) throw new PageError('robots');
    if (delayMs === 0) return send();
    if (delayMs > MAX_CRAWL_DELAY_MS)
      throw new PageError('rate-limited', `The site’s robots.txt asks for ${delayMs / 1000} seconds between pages`);
    const turn = this.#lastTurn.then(async () => {
      await sleep(delayMs, undefined, { signal: this.#signal }).catch(() => this.#signal?.throwIfAborted());
      return send();
    });
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}
