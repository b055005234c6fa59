import { z } from 'zod';
import { endpoint, failed, listOf, offsetOf, QUOTA_SPENT, REPORTED_ERROR, text } from './parts.ts';
import type { Provider } from './types.ts';

const failure = z.object({ error: z.string() });
const success = z.object({
  search_metadata: z.object({ status: z.string() }),
  search_information: z.object({ spelling_fix: text }).optional(),
  organic_results: listOf(z.object({ link: z.string(), title: text, snippet: text })).catch([]),
  related_searches: listOf(z.object({ query: z.string() })).catch([]),
});

const OLD_CODES: Record<string, string> = { he: 'iw', nb: 'no', nn: 'no', fil: 'tl' };

function googleCode(language?: string, region?: string): string | undefined {
  return language === 'zh' ? `zh-${region ?? 'CN'}` : (OLD_CODES[language ?? ''] ?? language);
}

/** Google's results. */
export const serpapi: Provider = {
  label: 'SerpApi',
  homepage: 'https://serpapi.com/',
  base: 'https://serpapi.com',
  key: { setting: 'serpapiKey', required: true },
  storage: { allowed: true, terms: 'No term against storing results is known; check those of your plan.' },
  filtersByTime: true,

  request: ({ base, key, query, page, language, region, timeRange, safeSearch }) => ({
    url: endpoint(base, /\/search\/?$/.test(base) ? '/search' : '/search.json', {
      engine: 'google',
      q: query,
      api_key: key,
      start: offsetOf(page),
      hl: googleCode(language, region),
      lr: language && `lang_${googleCode(language, region)}`,
      safe: safeSearch ? 'active' : 'off',
      as_qdr: timeRange?.[0],
    }),
  }),

  read({ status, body }) {
    if (status === 429 && /run out/i.test(failure.parse(body).error)) return failed(QUOTA_SPENT);
    const reply = success.parse(body);
    // An empty search also has an `error`, so only the status tells.
    if (reply.search_metadata.status !== 'Success') return failed(REPORTED_ERROR);
    return {
      hits: reply.organic_results.map(({ link, title, snippet }) => ({
        url: link,
        title,
        snippet,
        foundBy: ['google'],
      })),
      hasMore: reply.organic_results.length > 0,
      suggestions: reply.related_searches.map((related) => related.query),
      corrections: [reply.search_information?.spelling_fix ?? ''],
    };
  },
};
