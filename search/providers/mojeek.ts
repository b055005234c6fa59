import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import {
  endpoint,
  failed,
  KEY_REFUSED,
  listOf,
  offsetOf,
  QUOTA_SPENT,
  RATE_LIMITED,
  REPORTED_ERROR,
  text,
} from './parts.ts';
import type { Provider } from './types.ts';

const WEEK_MS = 7 * 86_400_000;

const envelope = z.object({
  response: z.object({
    status: z.string(),
    head: z.object({ results: z.coerce.number().catch(0) }).optional(),
    results: listOf(z.object({ url: z.string(), title: text, desc: text })).catch([]),
  }),
});

export const mojeek: Provider = {
  label: 'Mojeek',
  homepage: 'https://www.mojeek.com/',
  base: 'https://api.mojeek.com',
  key: { setting: 'mojeekKey', required: true },
  storage: { allowed: false, terms: "Mojeek's lowest plan allows keeping results for one hour at most." },
  filtersByTime: true,
  html: ['title', 'snippet'],

  request: ({ base, key, query, page, language, timeRange, safeSearch, now }) => ({
    url: endpoint(base, '/search', {
      q: query,
      api_key: key,
      fmt: 'json',
      t: RESULTS_PER_PAGE,
      s: offsetOf(page) + 1,
      tlen: 127,
      // It has a word for each range but the week.
      since: timeRange === 'week' ? new Date(+now - WEEK_MS).toISOString().slice(0, 10).replaceAll('-', '') : timeRange,
      lb: language?.toUpperCase(),
      lbb: language && 100,
      safe: safeSearch ? 1 : 0,
    }),
  }),

  read({ body }, { page }) {
    const { status, head, results } = envelope.parse(body).response;
    if (/daily limit/i.test(status)) return failed(QUOTA_SPENT);
    if (/limit/i.test(status)) return failed(RATE_LIMITED);
    if (status !== 'OK') return failed(/key|denied/i.test(status) ? KEY_REFUSED : REPORTED_ERROR);
    return {
      hits: results.map(({ url, title, desc }) => ({ url, title, snippet: desc })),
      hasMore: (head?.results ?? 0) > offsetOf(page + 1),
    };
  },
};
