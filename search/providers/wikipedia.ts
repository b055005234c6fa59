import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import { endpoint, failed, listOf, offsetOf, RATE_LIMITED, REPORTED_ERROR, text } from './parts.ts';
import type { Provider, ProviderQuery } from './types.ts';

const MAX_QUERY_LENGTH = 300;

/** Editions that are older than their languages' codes. */
const EDITIONS: Record<string, string> = { nb: 'no', fil: 'tl' };

const failure = z.object({ error: z.object({ code: text }) });
const success = z.object({
  continue: z.unknown().optional(),
  query: z.object({
    searchinfo: z.object({ suggestion: text }).optional(),
    search: listOf(z.object({ title: z.string(), snippet: text })),
  }),
});

/** Wikipedia, or any MediaWiki. `{lang}` in its URL stands for the search's language. */
export const wikipedia: Provider = {
  label: 'Wikipedia',
  homepage: 'https://www.wikipedia.org/',
  base: 'https://{lang}.wikipedia.org',
  storage: { allowed: true, terms: 'Results may be stored, with credit.' },
  licence: 'CC BY-SA 4.0',
  filtersByTime: false,
  // This is the limit of Wikimedia's API. Its pages have rules of their own, in fetching/host-queues.ts.
  requestsAMinute: { anonymous: 10, withContact: 200 },
  html: ['snippet'],

  request: (query) => ({
    url: apiUrl(query, {
      action: 'query',
      list: 'search',
      format: 'json',
      formatversion: 2,
      srsearch: [...query.query].slice(0, MAX_QUERY_LENGTH).join(''),
      srlimit: RESULTS_PER_PAGE,
      sroffset: offsetOf(query.page),
      srprop: 'snippet',
    }),
  }),

  suggestionsUrl: (query) => apiUrl(query, { action: 'opensearch', format: 'json', search: query.query }),

  read({ status, body }, query) {
    const code = failure.safeParse(body).data?.error.code;
    if (status === 200 && code !== undefined) return failed(code === 'ratelimited' ? RATE_LIMITED : REPORTED_ERROR);
    const reply = success.parse(body);
    const api = apiUrl(query);
    return {
      hits: reply.query.search.map(({ title, snippet }) => ({ url: articleUrl(api, title), title, snippet })),
      hasMore: reply.continue !== undefined,
      corrections: [reply.query.searchinfo?.suggestion ?? ''],
    };
  },
};

function apiUrl({ base, language = 'en' }: ProviderQuery, parameters?: Record<string, string | number>): URL {
  const wiki = base.replace('{lang}', EDITIONS[language] ?? language);
  return endpoint(wiki, wiki.includes('/api.php') ? '/api.php' : '/w/api.php', parameters);
}

function articleUrl(api: URL, title: string): string {
  const name = encodeURIComponent(title.replaceAll(' ', '_')).replace(/%(3A|2F|2C)/g, decodeURIComponent);
  // A wiki with its scripts elsewhere than in /w/ may have no /wiki/ either, but it always has index.php.
  return api.origin + api.pathname.replace(/(\/w)?\/api\.php$/, (_, w) => (w ? '/wiki/' : '/index.php?title=')) + name;
}
