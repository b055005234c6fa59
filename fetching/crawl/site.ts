import { setTimeout as sleep } from 'node:timers/promises';
import { type FetchedPage, type Fetcher, redirectOf } from '../fetcher.ts';
import { checkStatus, type Reply } from '../http-client.ts';
import { MAX_CRAWL_DELAY_MS, MAX_REDIRECTS } from '../limits.ts';
import { PageError } from '../problems.ts';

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

  /** A file of any type, such as a sitemap. */
  async file(url: URL, maxBytes: number): Promise<Reply> {
    const options = { signal: this.#signal, maxBytes };
    const reply = await this.#inTurn(url, () => this.#fetcher.fetchResource(url.href, options));
    checkStatus(reply);
    return reply;
  }

  /** The sitemaps that the robots.txt of this address names. */
  async namedSitemaps(url: URL): Promise<URL[]> {
    const { sitemaps } = await this.#fetcher.siteRules(url, this.#signal);
    return sitemaps.flatMap((address) => URL.parse(address, url.href) ?? []);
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
