import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../../files/input-error.ts';
import type { Search, SearchReply, SearchRequest, SearchResult } from '../../../search/types.ts';

const TRIES = 4;
const MAX_REST_SECONDS = 120;

/** A list with one provider's share missing would be frozen for good, so any failure stops the run. */
async function askAll(search: Search, request: SearchRequest): Promise<SearchReply> {
  for (let tries = 1; ; tries++) {
    const reply = await search.search(request);
    const failure = reply.failures.find(({ kind }) => kind !== 'unsupported');
    if (!failure) return reply;
    const { provider, kind, reason, restSeconds = 10 } = failure;
    if (kind !== 'rate-limited' || tries === TRIES || restSeconds > MAX_REST_SECONDS) {
      throw new InputError(`For "${request.query}", ${provider} ${reason}. Run the command again to go on from here.`);
    }
    await sleep(1000 * (restSeconds + 1));
  }
}

/** Results from as many pages as it takes to fill a topic, with half as many again to stand in for those that fail. */
export async function topResults(search: Search, request: SearchRequest, perTopic: number): Promise<SearchResult[]> {
  const results = new Map<string, SearchResult>();
  for (let page = 1; results.size < 1.5 * perTopic; page++) {
    const reply = await askAll(search, { ...request, page });
    const fresh = reply.results.filter(({ url }) => !results.has(url));
    for (const result of fresh) results.set(result.url, result);
    if (!reply.hasMore || fresh.length === 0) break;
  }
  return [...results.values()];
}
