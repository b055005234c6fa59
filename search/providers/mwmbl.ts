import { z } from 'zod';
import { endpoint, failed, listOf, offsetOf, QUOTA_SPENT, text } from './parts.ts';
import type { Provider } from './types.ts';

const pieces = listOf(z.object({ value: text }))
  .transform((all) => all.map((piece) => piece.value).join(''))
  .catch('');
const firstVersion = listOf(
  z
    .object({ url: z.string(), title: pieces, extract: pieces, source: text })
    .transform(({ url, title, extract, source }) => ({ url, title, snippet: extract, foundBy: foundBy(source) })),
);
const secondVersion = z.object({
  results: listOf(
    z
      .object({ url: z.string(), title: text, content: text, engine: text })
      .transform(({ url, title, content, engine }) => ({ url, title, snippet: content, foundBy: foundBy(engine) })),
  ),
});

/** It mixes in the top results of these, and says so. */
const foundBy = (source: string): string[] => [['wikipedia', 'google'].includes(source) ? source : 'mwmbl'];

/** A non-profit index. Only the second version of its API takes a key. */
export const mwmbl: Provider = {
  label: 'Mwmbl',
  homepage: 'https://mwmbl.org/',
  base: 'https://api.mwmbl.org',
  key: { setting: 'mwmblKey', required: false },
  storage: { allowed: true, terms: 'Results may be stored for non-commercial use, with credit.' },
  licence: 'CC BY-NC-SA 4.0',
  filtersByTime: false,

  request: ({ base, key, query }) =>
    base.includes('/api/v2') || (key && !base.includes('/api/v1'))
      ? { url: endpoint(base, '/api/v2/search/', { q: query }), headers: { 'x-api-key': key || undefined } }
      : { url: endpoint(base, '/api/v1/search/', { s: query }) },

  read({ status, body }, { page }) {
    if (status === 429 && /quota/i.test(JSON.stringify(body))) return failed(QUOTA_SPENT);
    // It sends all its results at once, so the paging is ours.
    const hits = Array.isArray(body) ? firstVersion.parse(body) : secondVersion.parse(body).results;
    return { hits: hits.slice(offsetOf(page), offsetOf(page + 1)), hasMore: hits.length > offsetOf(page + 1) };
  },
};
