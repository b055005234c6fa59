import { z } from 'zod';
import { REST_SECONDS } from './limits.ts';
import { endpoint, failed, listOf, text } from './parts.ts';
import type { Provider } from './types.ts';

const success = z.object({
  results: listOf(z.object({ url: z.string(), title: text, content: text, publishedDate: text })),
  suggestions: listOf(z.string()).catch([]),
  corrections: listOf(z.string()).catch([]),
  unresponsive_engines: listOf(z.array(text)).catch([]),
});

/** An instance that the operator runs, with JSON switched on. */
export const searxng: Provider = {
  label: 'SearXNG',
  homepage: 'https://docs.searxng.org/',
  storage: { allowed: true, terms: 'SearXNG sets no terms; those of the engines that your instance asks apply.' },
  filtersByTime: true,

  request: ({ base, query, page, language, region, timeRange, safeSearch }) => ({
    url: endpoint(base, '/search', {
      q: query,
      format: 'json',
      pageno: page,
      language: region ? `${language}-${region}` : language,
      time_range: timeRange,
      safesearch: safeSearch,
    }),
    // Its limiter refuses a client that does not accept HTML.
    headers: { accept: 'application/json, text/html;q=0.1' },
  }),

  read({ status, body }) {
    if (status === 403) {
      const reason = 'has JSON switched off: add json under search.formats in its settings.yml';
      return failed({ kind: 'refused', reason, restSeconds: REST_SECONDS.refused });
    }
    const { results, suggestions, corrections, unresponsive_engines: engines } = success.parse(body);
    const silent = engines.slice(0, 5).map((engine) => engine.join(': ').slice(0, 80));
    const outage = results.length === 0 && silent.length > 0;
    return {
      hits: results.map((hit) => ({
        url: hit.url,
        title: hit.title,
        snippet: hit.content,
        publishedAt: hit.publishedDate,
      })),
      hasMore: results.length > 0,
      suggestions,
      corrections,
      fault: outage ? { kind: 'failed', reason: `got no answer from its engines (${silent.join(', ')})` } : undefined,
    };
  },
};
