import { setTimeout as sleep } from 'node:timers/promises';
import type { Agents } from 'got';
import type { Allowances } from '../../fetching/allowances.ts';
import { createAgents, retryAfterMs, userAgent } from '../../fetching/outgoing.ts';
import type { PageSettings } from '../../settings/fetching.ts';
import type { SearchSettings } from '../../settings/search.ts';
import type { SearchRequest } from '../types.ts';
import { answerOf } from './answer.ts';
import type { RemoteChoice } from './configure.ts';
import { ALLOWANCE_WAIT_MS, MAX_REPLY_BYTES, REST_SECONDS, TIMEOUTS_BEFORE_REST } from './limits.ts';
import { failed, RATE_LIMITED } from './parts.ts';
import { send, SendError } from './send.ts';
import type { Answer, Fault, ProviderQuery, ProviderRequest } from './types.ts';
import { wikipedia } from './wikipedia.ts';

export type ClientSettings = SearchSettings & Partial<Pick<PageSettings, 'proxy' | 'contact'>>;

const LOOPBACK = /^https?:\/\/([^/]*@)?(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

/** Asks one provider, and leaves it alone for as long as its replies ask. */
export class ProviderClient {
  readonly #choice: RemoteChoice;
  readonly #settings: ClientSettings;
  readonly #agent: Agents;
  /** Only Wikipedia has them: it shares its requests a minute with the fetching of its pages. */
  readonly #allowances?: Allowances;
  #rest?: { fault: Fault; until: number };
  #timeouts = 0;

  constructor(choice: RemoteChoice, settings: ClientSettings, allowances: Allowances) {
    this.#choice = choice;
    this.#settings = settings;
    // A proxy's loopback is not ours.
    this.#agent = createAgents(LOOPBACK.test(choice.base) ? {} : settings);
    if (choice.provider !== wikipedia) return;
    this.#allowances = allowances;
    allowances.countAsWikimedia(choice.base.replace('{lang}', 'en'));
  }

  async ask(request: SearchRequest, signal?: AbortSignal): Promise<Answer> {
    const { provider } = this.#choice;
    const query = this.#queryOf(request);
    const { lastPage = Infinity } = provider;
    if (query.page > lastPage) return { hits: [] };
    const restMs = (this.#rest?.until ?? 0) - Date.now();
    if (restMs > 0) return failed({ ...this.#rest!.fault, restSeconds: Math.ceil(restMs / 1000) });

    const outgoing = provider.request(query);
    const waitMs = await this.#takeAllowance(outgoing.url);
    if (waitMs) return failed({ ...RATE_LIMITED, restSeconds: Math.ceil(waitMs / 1000) });
    const answer = await this.#exchange(outgoing, query, signal);
    const fault = this.#restAfter(answer.fault);
    if (fault?.kind === 'rate-limited') this.#allowances?.pause(outgoing.url, (fault.restSeconds ?? 0) * 1000);
    return { ...answer, fault, hasMore: answer.hasMore && query.page < lastPage };
  }

  /** Gives 0, or how long it would be until there is room. A short wait is better than no results. */
  async #takeAllowance(url: URL): Promise<number> {
    const waitMs = this.#allowances?.take(url, 'search') ?? 0;
    if (waitMs === 0 || waitMs > ALLOWANCE_WAIT_MS) return waitMs;
    // A timer may fire a moment early.
    await sleep(waitMs + 5);
    return this.#allowances!.take(url, 'search');
  }

  #queryOf({ query, page = 1, language: tag = '', timeRange, safeSearch = 1 }: SearchRequest): ProviderQuery {
    // The language becomes part of Wikipedia's host name, so only a real tag will do.
    const [, language, region] = /^(?!all$)([a-z]{2,3})(?:[-_]([a-z]{2,4}))?(?:[-_]\w+)*$/i.exec(tag) ?? [];
    const { base, key } = this.#choice;
    return {
      query,
      page,
      language: language?.toLowerCase(),
      region: region?.toUpperCase(),
      timeRange,
      safeSearch,
      now: new Date(),
      base,
      key,
      settings: this.#settings,
    };
  }

  async #exchange(request: ProviderRequest, query: ProviderQuery, signal?: AbortSignal): Promise<Answer> {
    try {
      // The parser of snippets loads while the provider is thinking, not after.
      if (this.#choice.provider.html) void import('cheerio/slim');
      const reply = await send(
        { ...request, headers: { 'user-agent': userAgent(this.#settings), ...request.headers } },
        { timeoutMs: this.#settings.providerDeadlineMs, maxBytes: MAX_REPLY_BYTES, agent: this.#agent, signal },
      );
      const answer = await answerOf(this.#choice.provider, reply, query);
      const askedMs = retryAfterMs(reply.headers['retry-after'], -1);
      if (answer.fault && askedMs >= 0) answer.fault = { ...answer.fault, restSeconds: Math.ceil(askedMs / 1000) };
      return answer;
    } catch (error) {
      if (error instanceof SendError) return failed(error.fault);
      throw error;
    }
  }

  /** Starts the rest that a fault calls for, and gives the fault with its length. */
  #restAfter(fault: Fault | undefined): Fault | undefined {
    this.#timeouts = fault?.kind === 'timeout' ? this.#timeouts + 1 : 0;
    // A provider that hangs would make every search wait for the deadline.
    const asked = this.#timeouts >= TIMEOUTS_BEFORE_REST ? REST_SECONDS.slow : fault?.restSeconds;
    if (!fault || !asked) return fault;
    const restSeconds = Math.min(asked, REST_SECONDS.most);
    this.#rest = { fault, until: Date.now() + restSeconds * 1000 };
    return { ...fault, restSeconds };
  }
}
