import { z } from 'zod';
import { MAX_PASSED_ON_LENGTH, REST_SECONDS } from './limits.ts';
import { endpoint, failed, listOf, text } from './parts.ts';
import type { Provider } from './types.ts';

const names = listOf(z.string()).catch([]);
const isSmall = (value: unknown): boolean => JSON.stringify(value).length <= MAX_PASSED_ON_LENGTH;

const success = z.object({
  results: listOf(
    z.looseObject({ url: z.string(), title: text, content: text, publishedDate: text, engines: names, engine: text }),
  ),
  answers: listOf(z.unknown().refine(isSmall)).catch([]),
  infoboxes: listOf(z.unknown().refine(isSmall)).catch([]),
  suggestions: names,
  corrections: names,
  unresponsive_engines: listOf(z.array(text)).catch([]),
});

/** An instance that the operator runs, with JSON switched on. */
export const searxng: Provider = {
  label: 'SearXNG',
  homepage: 'https://docs.searxng.org/',
  storage: { allowed: true, terms: 'SearXNG sets no terms; those of the engines that your instance asks apply.' },
  filtersByTime: true,
  passesOn: true,

  request: ({ base, query, page, language, region, timeRange, safeSearch, categories, engines }) => ({
    url: endpoint(base, '/search', {
      q: query,
      format: 'json',
      pageno: page,
      language: region ? `${language}-${region}` : language,
      time_range: timeRange,
      safesearch: safeSearch,
      categories: categories?.join(',') || undefined,
      engines: engines?.join(',') || undefined,
    }),
    // Its limiter refuses a client that does not accept HTML.
    headers: { accept: 'application/json, text/html;q=0.1' },
  }),

  suggestionsUrl: ({ base, query }) =>
    endpoint(base.replace(/\/search\/?(?=\?|$)/, ''), '/autocompleter', { q: query }),

  read({ status, body }) {
    if (status === 403) {
      const reason = 'has JSON switched off: add json under search.formats in its settings.yml';
      return failed({ kind: 'refused', reason, restSeconds: REST_SECONDS.refused });
    }
    const {
      results,
      answers,
      infoboxes,
      suggestions,
      corrections,
      unresponsive_engines: engines,
    } = success.parse(body);
    const silent = engines.slice(0, 5).map((engine) => engine.join(': ').slice(0, 80));
    const outage = results.length === 0 && silent.length > 0;
    return {
      hits: results.map(({ url, title, content, publishedDate, engine, engines: all, ...rest }) => ({
        url,
        title,
        snippet: content,
        publishedAt: publishedDate,
        foundBy: all.length > 0 ? all : [engine].filter(Boolean),
        passedOn: Object.fromEntries(Object.entries(rest).filter(isSmall)),
      })),
      passedOn: { answers, infoboxes },
      hasMore: results.length > 0,
      suggestions,
      corrections,
      fault: outage ? { kind: 'failed', reason: `got no answer from its engines (${silent.join(', ')})` } : undefined,
    };
  },
};
