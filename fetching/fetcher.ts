import { setTimeout as sleep } from 'node:timers/promises';
import type { Obstacle } from '../analysis/obstacles/find.ts';
import { fileTypeOf } from '../files/file-type.ts';
import {
  COMMAND_LINE_DEADLINE_MS,
  PAGE_BYTES,
  PAGE_DEADLINE_MS,
  type PageSettings,
  REQUESTS_AT_ONCE_PER_HOST,
} from '../settings/fetching.ts';
import { AddressGuard, type Resolver } from './address-guard.ts';
import { Allowances, HostQueues } from './host-queues.ts';
import {
  checkStatus,
  HttpClient,
  type HttpRequest,
  isSuccess,
  pageBytesWanted,
  pdfTooLarge,
  type Reply,
} from './http-client.ts';
import * as limits from './limits.ts';
import { retryAfterMs } from './outgoing.ts';
import { PageError, problemOf } from './problems.ts';
import { RobotsTxt, type SiteRules } from './robots-txt.ts';
import { withDeadline } from './shared-work.ts';

export type FetchSettings = Partial<
  Pick<PageSettings, 'allowHosts' | 'proxy' | 'contact' | 'pageDeadlineMs' | 'pageBytes' | 'hostRequests'>
>;

/** Its `url` is the one after redirects. */
export interface FetchedPage extends Reply {
  contentType?: string;
  redirects: number;
}

export interface PageFetch {
  signal?: AbortSignal;
  /** The redirects that led here already, and the time that they have left. */
  redirects?: number;
  deadlineMs?: number;
  /** Wait for a host's pause instead of failing, as work that nobody watches should. */
  patient?: boolean;
  /** Give a redirect or a "not modified" as it came, instead of following it or failing. */
  oneHop?: boolean;
  headers?: HttpRequest['headers'];
}

export type ResourceFetch = Partial<Omit<HttpRequest, 'bytesWanted'>> & { maxBytes?: number };

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const WORTH_WAITING = new Set(['busy', 'rate-limited']);
const PAGE_HEADERS = { accept: 'text/html,application/xhtml+xml,text/plain;q=0.8,application/pdf;q=0.8,*/*;q=0.1' };

/** Fetches from the web, politely and within limits. Every method rejects with a PageError or the signal's reason. */
export class Fetcher {
  readonly guard: AddressGuard;
  readonly allowances: Allowances = new Allowances();
  readonly deadlineMs: number;
  readonly #pageBytes: number;
  readonly #queues: HostQueues;
  readonly #client: HttpClient;
  readonly #robots = new RobotsTxt();

  constructor(settings: FetchSettings = {}, parts: { resolve?: Resolver } = {}) {
    this.guard = new AddressGuard(settings.allowHosts, parts.resolve);
    this.deadlineMs = settings.pageDeadlineMs ?? PAGE_DEADLINE_MS;
    this.#pageBytes = settings.pageBytes ?? PAGE_BYTES;
    this.#queues = new HostQueues(settings.hostRequests ?? REQUESTS_AT_ONCE_PER_HOST, this.allowances);
    this.#client = new HttpClient(settings, this.guard);
  }

  /** A page that robots.txt allows and that came with a good status, as HTML, text or PDF. */
  async fetchPage(address: string, options: PageFetch = {}): Promise<FetchedPage> {
    if (!options.patient) return this.#fetchPageOnce(address, options);
    return this.#queues.patientPage(parseAddress(address), options.signal, () =>
      this.#fetchPagePatiently(address, options),
    );
  }

  /** What a rendered page asks for, of any type and status, under the address rules, the byte cap and a deadline. */
  async fetchResource(
    address: string,
    { signal, maxBytes = this.#pageBytes, ...first }: ResourceFetch = {},
  ): Promise<Reply> {
    let request = first;
    return withDeadline(this.deadlineMs, signal, (deadline) =>
      this.#follow(parseAddress(address), 0, async (url) => {
        this.#refuseIfPaused(url);
        const reply = await this.#sendInTurn(url, {
          ...request,
          signal: deadline,
          bytesWanted: ({ status }) => (REDIRECT_STATUSES.has(status) ? 0 : maxBytes),
        });
        if (reply.status < 307) request = {};
        return reply;
      }),
    );
  }

  async siteRules(url: URL, signal?: AbortSignal): Promise<SiteRules> {
    this.guard.check(url);
    return this.#robots.rulesFor(url, (robotsUrl, shared) => this.#fetchRobots(robotsUrl, shared), signal);
  }

  /** Counts a fetched page against the memory for downloads until the work on it has ended. */
  holding<T>(page: Reply, work: Promise<T>): Promise<T> {
    return this.#client.holding(page.bytes, work);
  }

  close(): void {
    this.#client.close();
  }

  async #fetchPagePatiently(address: string, options: PageFetch): Promise<FetchedPage> {
    const giveUpAt = performance.now() + limits.PATIENCE_MS;
    for (;;) {
      try {
        return await this.#fetchPageOnce(address, options);
      } catch (error) {
        if (!(error instanceof PageError) || !WORTH_WAITING.has(error.problem.kind)) throw error;
        const wait = Math.max(limits.PATIENT_STEP_MS, this.allowances.pausedMs(address));
        if (performance.now() + wait > giveUpAt) throw error;
        await sleep(wait, undefined, { signal: options.signal });
      }
    }
  }

  async #fetchPageOnce(address: string, options: PageFetch): Promise<FetchedPage> {
    const { signal, redirects = 0, deadlineMs = this.deadlineMs, oneHop } = options;
    const reply = await withDeadline(deadlineMs, signal, async (deadline) => {
      const send = async (url: URL): Promise<Reply> => {
        this.#refuseIfPaused(url);
        if (url.pathname !== '/robots.txt' && !(await this.siteRules(url, deadline)).allows)
          throw new PageError('robots');
        return this.#sendInTurn(url, {
          signal: deadline,
          headers: { ...PAGE_HEADERS, ...options.headers },
          bytesWanted: (head, start) => pageBytesWanted(head, start, this.#pageBytes),
        });
      };
      const first = parseAddress(address);
      return oneHop ? { ...(await send(first)), redirects } : this.#follow(first, redirects, send);
    });
    if (oneHop && (reply.status === 304 || redirectOf(reply))) return reply;
    checkStatus(reply);
    const { headers, bytes, truncated } = reply;
    // A body under a kilobyte has not been looked at yet.
    pageBytesWanted(reply, bytes, this.#pageBytes);
    if (truncated && fileTypeOf(bytes, headers['content-type']).kind === 'pdf') throw pdfTooLarge();
    return { ...reply, contentType: headers['content-type'] };
  }

  /** It has a deadline of its own, since new pages may keep joining the wait for it. */
  #fetchRobots(address: URL, shared: AbortSignal): Promise<Reply> {
    return withDeadline(this.deadlineMs, shared, (signal) =>
      this.#follow(address, 0, (url) => {
        this.#refuseIfPaused(url);
        return this.#sendInTurn(url, {
          signal,
          bytesWanted: ({ status }) => (isSuccess(status) ? limits.MAX_ROBOTS_BYTES : 0),
        });
      }),
    );
  }

  async #follow(
    start: URL,
    redirectsBefore: number,
    send: (url: URL) => Promise<Reply>,
  ): Promise<Reply & { redirects: number }> {
    const visited = new Set<string>();
    let url = start;
    for (let redirects = redirectsBefore; redirects <= limits.MAX_REDIRECTS && !visited.has(url.href); redirects++) {
      visited.add(url.href);
      this.guard.check(url);
      const reply = await send(url);
      const target = redirectOf(reply);
      if (!target) return { ...reply, redirects };
      url = target;
    }
    throw new PageError('redirects');
  }

  #refuseIfPaused(url: URL): void {
    if (this.allowances.pausedMs(url) > 0) throw new PageError('rate-limited');
  }

  #sendInTurn(url: URL, request: HttpRequest): Promise<Reply> {
    return this.#queues.request(url, request.signal, async () => {
      const waitMs = this.allowances.book(url);
      if (waitMs > 0) await sleep(waitMs);
      this.#refuseIfPaused(url);
      const reply = await this.#client.send(url, request);
      const retryAfter = reply.headers['retry-after'];
      // A bare 503 is as often one broken page as a whole site in trouble.
      if (reply.status === 429 || (reply.status === 503 && retryAfter)) {
        this.allowances.pause(url, retryAfterMs(retryAfter));
      }
      return reply;
    });
  }
}

/** For a command, where a slow site gets longer than it would in a search. */
export function patientFetcher(settings: FetchSettings): Fetcher {
  return new Fetcher({ ...settings, pageDeadlineMs: settings.pageDeadlineMs ?? COMMAND_LINE_DEADLINE_MS });
}

/** A URL without its fragment, which no server sees. */
export function parseAddress(address: string, base?: URL): URL {
  if (!URL.canParse(address, base?.href)) throw new PageError('bad-address');
  return Object.assign(new URL(address, base), { hash: '' });
}

/** Where a reply sends its client, if it is a redirect. */
export function redirectOf({ url, status, headers: { location } }: Reply): URL | undefined {
  if (!REDIRECT_STATUSES.has(status) || !location) return undefined;
  // Node reads headers as Latin-1, and sites send addresses in UTF-8.
  return parseAddress(Buffer.from(location, 'latin1').toString(), new URL(url));
}

/**
 * Fetches the page that an address leads to. `examine` reads each page on the way: a meta refresh is followed like a
 * redirect, within the same deadline and number of hops, and a wall becomes a PageError.
 */
export async function visit<Result extends { obstacle?: Obstacle }>(
  fetcher: Fetcher,
  address: string,
  options: PageFetch,
  examine: (page: FetchedPage) => Promise<Result>,
): Promise<{ fetched: FetchedPage; result: Result }> {
  let next = { address, redirects: 0, deadlineMs: fetcher.deadlineMs };
  for (;;) {
    const startedAt = performance.now();
    const fetched = await fetcher.fetchPage(next.address, { ...options, ...next });
    const deadlineMs = next.deadlineMs - (performance.now() - startedAt);
    const result = await fetcher.holding(fetched, examine(fetched));
    const { obstacle } = result;
    if (!obstacle || obstacle.kind === 'teaser') return { fetched, result };
    if (obstacle.kind !== 'refresh') throw new PageError({ ...problemOf(obstacle.kind), ...obstacle });
    next = { address: obstacle.target, redirects: fetched.redirects + 1, deadlineMs };
  }
}
