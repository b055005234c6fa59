import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import { endpoint, failed, KEY_REFUSED, listOf, QUOTA_SPENT, RATE_LIMITED, text } from './parts.ts';
import type { Fault, Provider, ProviderQuery, ProviderReply } from './types.ts';

// Any other value is refused outright, so other languages are not sent.
const LANGUAGES = new Set(
  `ar bg bn ca cs da de en es et eu fi fr gl gu he hi hr hu is it kn ko lt lv ml mr ms nb nl pa pl ro ru sk sl sr sv ta
  te th tr uk vi`.split(/\s+/),
);

const failure = z.object({ error: z.object({ code: text }) });
const result = z.object({ url: z.string(), title: text, description: text, page_age: text });
const success = z
  .object({
    type: text,
    query: z.object({ altered: text, more_results_available: z.boolean().optional() }).optional(),
    web: z.object({ results: listOf(result) }).optional(),
  })
  .refine((reply) => reply.type === 'search' || reply.query || reply.web);

export const brave: Provider = {
  label: 'Brave',
  homepage: 'https://search.brave.com/',
  base: 'https://api.search.brave.com',
  key: { setting: 'braveKey', required: true },
  storage: { allowed: false, terms: "Brave's terms allow only the transient storage needed to show results." },
  filtersByTime: true,
  lastPage: 10,
  html: ['title', 'snippet'],

  request: (query) => ({
    url: endpoint(query.base, '/res/v1/web/search', {
      q: query.query.split(' ').slice(0, 50).join(' ').slice(0, 400),
      count: RESULTS_PER_PAGE,
      offset: query.page - 1,
      search_lang: languageOf(query),
      safesearch: ['off', 'moderate', 'strict'][query.safeSearch],
      freshness: query.timeRange && `p${query.timeRange[0]}`,
      result_filter: 'web,query',
    }),
    headers: { 'x-subscription-token': query.key },
  }),

  read(reply) {
    const code = failure.safeParse(reply.body).data?.error.code;
    if (code === 'SUBSCRIPTION_TOKEN_INVALID') return failed(KEY_REFUSED);
    if (reply.status === 429) return failed(untilReset(code === 'QUOTA_LIMITED' ? QUOTA_SPENT : RATE_LIMITED, reply));
    const { query, web } = success.parse(reply.body);
    return {
      hits: (web?.results ?? []).map((hit) => ({
        url: hit.url,
        title: hit.title,
        snippet: hit.description,
        publishedAt: hit.page_age,
      })),
      hasMore: query?.more_results_available,
      corrections: [query?.altered ?? ''],
    };
  },
};

function languageOf({ language = '', region = '' }: ProviderQuery): string | undefined {
  if (language === 'ja') return 'jp';
  if (language === 'no') return 'nb';
  if (language === 'zh') return region === 'TW' ? 'zh-hant' : 'zh-hans';
  if (language === 'pt') return region === 'PT' ? 'pt-pt' : 'pt-br';
  if (language === 'en' && region === 'GB') return 'en-gb';
  return LANGUAGES.has(language) ? language : undefined;
}

/** Its headers list each window's remaining requests and seconds. The wait is for the windows that are spent. */
function untilReset(fault: Fault, { headers }: ProviderReply): Fault {
  const numbers = (name: string): number[] => String(headers[`x-ratelimit-${name}`]).split(',').map(Number);
  const waits = numbers('reset').filter((seconds, window) => seconds >= 0 && numbers('remaining')[window] === 0);
  return waits.length > 0 ? { ...fault, restSeconds: Math.max(...waits) } : fault;
}
