import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import { endpoint, failed, listOf, QUOTA_SPENT, text } from './parts.ts';
import type { Provider } from './types.ts';

const success = z.object({
  pages: z.number().catch(0),
  results: listOf(z.object({ url: z.string(), title: text, description: text })),
});

/** An index of the small, text-heavy web. */
export const marginalia: Provider = {
  label: 'Marginalia',
  homepage: 'https://marginalia-search.com/',
  base: 'https://api2.marginalia-search.com',
  key: { setting: 'marginaliaKey', required: false },
  storage: { allowed: true, terms: 'Results may be stored for non-commercial use, with credit.' },
  licence: 'CC BY-NC-SA 4.0',
  filtersByTime: false,

  request: ({ base, key, query, page, language, safeSearch }) => ({
    // Its 1 leaves out only the most extreme pages, and 2 pornography too.
    url: endpoint(base, '/search', { query, count: RESULTS_PER_PAGE, page, nsfw: safeSearch ? 2 : 0, lang: language }),
    headers: { 'api-key': key || 'public' },
  }),

  read({ status, body }, { page }) {
    if (status === 429 && typeof body === 'string' && /daily/i.test(body)) return failed(QUOTA_SPENT);
    const { results, pages } = success.parse(body);
    return {
      hits: results.map(({ url, title, description }) => ({ url, title, snippet: description })),
      hasMore: page < pages,
    };
  },
};
