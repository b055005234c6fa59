import { setTimeout as sleep } from 'node:timers/promises';
import type { Agents } from 'got';
import { z } from 'zod';
import { createAgents, retryAfterMs, userAgent } from '../../fetching/outgoing.ts';
import type { PageSettings } from '../../settings/fetching.ts';
import type { SearchSettings } from '../../settings/search.ts';
import type { SearchRequest } from '../types.ts';
import { answerOf, phrases } from './answer.ts';
import type { RemoteChoice } from './configure.ts';
import {
  ALLOWANCE_WAIT_MS,
  MAX_REPLY_BYTES,
  REST_SECONDS,
  SUGGESTION_WAIT_MS,
  TIMEOUTS_BEFORE_REST,
} from './limits.ts';
import { failed, listOf } from './parts.ts';
import { send, SendError } from './send.ts';
import type { Answer, Fault, ProviderQuery, ProviderReply, ProviderRequest } from './types.ts';

export type ClientSettings = SearchSettings & Partial<Pick<PageSettings, 'proxy' | 'contact'>>;

const LOOPBACK = /^https?:\/\/([^/]*@)?(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

/** A second longer than the provider's minute, because a request reaches it later than we count it. */
const MINUTE_MS = 61_000;

const suggested = z.tuple([z.string(), listOf(z.string())], z.unknown());

/** Asks one provider, and leaves it alone for as long as its replies ask. */
export class ProviderClient {
  readonly #choice: RemoteChoice;
  readonly #settings: ClientSettings;
  readonly #agent: Agents;
  /** When it was asked in the last minute, if it has a limit. */
  #askedAt: number[] = [];
  #rest?: { fault: Fault; until: number };
  #timeouts = 0;

  constructor(choice: RemoteChoice, settings: ClientSettings) {
    this.#choice = choice;
    this.#settings = settings;
    // A proxy's loopback is not ours.
    this.#agent = createAgents(LOOPBACK.test(choice.base) ? {} : settings);
  }

  async ask(request: SearchRequest, signal?: AbortSignal): Promise<Answer> {
    const { provider } = this.#choice;
    const query = this.#queryOf(request);
    const { lastPage = Infinity } = provider;
    if (query.page > lastPage) return { hits: [] };
    const restMs = (this.#rest?.until ?? 0) - Date.now();
    if (restMs > 0) return notAsked(this.#rest!.fault, restMs);
    const waitMs = this.#waitForRoom();
    // A short wait is better than no results.
    if (waitMs > ALLOWANCE_WAIT_MS) return notAsked(this.#limitReached(), waitMs);
    if (provider.requestsAMinute) this.#askedAt.push(Date.now() + waitMs);
    if (waitMs > 0) await sleep(waitMs);

    const answer = await this.#exchange(query, Math.max(1, this.#settings.providerDeadlineMs - waitMs), signal);
    return { ...answer, fault: this.#restAfter(answer.fault), hasMore: answer.hasMore && query.page < lastPage };
  }

  async suggest(request: SearchRequest, signal?: AbortSignal): Promise<string[]> {
    const { provider } = this.#choice;
    const isResting = (this.#rest?.until ?? 0) > Date.now();
    // Half of what a provider allows is kept for searches.
    if (!provider.suggestionsUrl || isResting || this.#waitForRoom(this.#perMinute / 2) > 0) return [];
    if (provider.requestsAMinute) this.#askedAt.push(Date.now());
    try {
      const url = provider.suggestionsUrl(this.#queryOf(request));
      const { body } = await this.#send({ url }, SUGGESTION_WAIT_MS, signal);
      return phrases(suggested.safeParse(body).data?.[1]);
    } catch (error) {
      if (error instanceof SendError) return [];
      throw error;
    }
  }

  #send(request: ProviderRequest, timeoutMs: number, signal?: AbortSignal): Promise<ProviderReply> {
    const headers = { 'user-agent': userAgent(this.#settings), ...request.headers };
    return send({ ...request, headers }, { timeoutMs, maxBytes: MAX_REPLY_BYTES, agent: this.#agent, signal });
  }

  get #perMinute(): number {
    return this.#choice.provider.requestsAMinute?.[this.#settings.contact ? 'withContact' : 'anonymous'] ?? Infinity;
  }

  #waitForRoom(perMinute = this.#perMinute): number {
    this.#askedAt = this.#askedAt.filter((time) => time > Date.now() - MINUTE_MS);
    return Math.max(0, (this.#askedAt.at(-perMinute) ?? -Infinity) + MINUTE_MS - Date.now());
  }

  #limitReached(): Fault {
    const unless = this.#settings.contact ? '' : ' to a server without the contact setting';
    return { kind: 'rate-limited', reason: `allows only ${this.#perMinute} searches a minute${unless}` };
  }

  #queryOf({
    query,
    page = 1,
    language,
    timeRange,
    safeSearch = 1,
    categories,
    engines,
  }: SearchRequest): ProviderQuery {
    const { base, key } = this.#choice;
    const asked = { query, page, timeRange, safeSearch, categories, engines };
    return { ...asked, ...readLanguageTag(language), now: new Date(), base, key, settings: this.#settings };
  }

  async #exchange(query: ProviderQuery, timeoutMs: number, signal?: AbortSignal): Promise<Answer> {
    const request = this.#choice.provider.request(query);
    try {
      // The parser of snippets loads while the provider is thinking, not after.
      if (this.#choice.provider.html) void import('cheerio/slim');
      const reply = await this.#send(request, timeoutMs, signal);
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
    const reason = fault.kind === 'timeout' ? 'was too slow in the last searches' : `${fault.reason} a while ago`;
    this.#rest = { fault: { ...fault, reason }, until: Date.now() + restSeconds * 1000 };
    return { ...fault, restSeconds };
  }
}

function notAsked({ kind, reason }: Fault, restMs: number): Answer {
  return failed({ kind, reason: `was not asked, because it ${reason}`, restSeconds: Math.ceil(restMs / 1000) });
}

/** The language becomes part of Wikipedia's host name, so only a real tag will do. */
function readLanguageTag(tag = ''): Pick<ProviderQuery, 'language' | 'region'> {
  const parts = /^(?!all$)([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}))?(?:-\w+)*$/.exec(
    tag.toLowerCase().replaceAll('_', '-'),
  );
  const [, language, script, region] = parts ?? [];
  if (language !== 'zh' || !(script || region)) return { language, region: region?.toUpperCase() };
  return { language, region: /^(hant|tw|hk|mo)$/.test(script ?? region) ? 'TW' : 'CN' };
}
