import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import { endpoint, listOf, offsetOf, text } from './parts.ts';
import type { Provider } from './types.ts';

const success = z.object({
  meta: z.object({ total_results: z.number().catch(0) }).optional(),
  results: listOf(z.object({ target_uri: text, cache_uri: text, title: text, snippet: text })),
});

/** A research engine over fixed crawls such as ClueWeb. */
export const chatnoir: Provider = {
  label: 'ChatNoir',
  homepage: 'https://www.chatnoir.eu/',
  base: 'https://www.chatnoir.eu',
  key: { setting: 'chatnoirKey', required: true },
  storage: { allowed: true, terms: "No term against storing results is known; the crawl's own licence applies." },
  filtersByTime: false,
  html: ['title', 'snippet'],

  request: ({ base, key, query, page, settings }) => ({
    url: endpoint(base, '/api/v1/_search'),
    headers: { authorization: key ? `Bearer ${key}` : undefined },
    json: { query, index: [settings.chatnoirIndex], from: offsetOf(page), size: RESULTS_PER_PAGE },
  }),

  read({ body }, { page }) {
    const { meta, results } = success.parse(body);
    return {
      // Some corpora do not know where a document came from; then only the crawled copy can be linked.
      hits: results.map((hit) => ({ url: hit.target_uri || hit.cache_uri, title: hit.title, snippet: hit.snippet })),
      hasMore: (meta?.total_results ?? 0) > offsetOf(page + 1),
    };
  },
};
