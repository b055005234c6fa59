import { z } from 'zod';
import { endpoint, listOf, offsetOf, text } from './parts.ts';
import type { Provider } from './types.ts';

const pieces = listOf(z.object({ value: text }))
  .transform((all) => all.map((piece) => piece.value).join(''))
  .catch('');
const firstVersion = listOf(z.object({ url: z.string(), title: pieces, extract: pieces })).transform((results) =>
  results.map(({ url, title, extract }) => ({ url, title, snippet: extract })),
);
const secondVersion = z
  .object({ results: listOf(z.object({ url: z.string(), title: text, content: text })) })
  .transform(({ results }) => results.map(({ url, title, content }) => ({ url, title, snippet: content })));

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

  read({ body }, { page }) {
    // It sends all its results at once, so the paging is ours.
    const hits = (Array.isArray(body) ? firstVersion : secondVersion).parse(body);
    return { hits: hits.slice(offsetOf(page), offsetOf(page + 1)), hasMore: hits.length > offsetOf(page + 1) };
  },
};
