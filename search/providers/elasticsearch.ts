import { z } from 'zod';
import { RESULTS_PER_PAGE } from './limits.ts';
import { endpoint, listOf, offsetOf } from './parts.ts';
import type { Fault, Provider } from './types.ts';

/** The parts of any `_search` reply that say how complete it is. */
export const searchOutcome = z.object({
  timed_out: z.boolean().optional(),
  _shards: z.object({ failed: z.number() }).optional(),
});

export function faultOfOutcome({ timed_out, _shards }: z.output<typeof searchOutcome>): Fault | undefined {
  return timed_out || _shards?.failed ? { kind: 'failed', reason: 'searched only part of its index' } : undefined;
}

const hit = z.object({
  _source: z.record(z.string(), z.unknown()),
  highlight: z.record(z.string(), z.array(z.string())).optional(),
});
const success = searchOutcome.extend({ hits: z.object({ hits: listOf(hit) }) });

/** An OpenSearch or Elasticsearch index of web pages that another program wrote. Its URL ends with the index. */
export const elasticsearch: Provider = {
  label: 'Elasticsearch',
  homepage: 'https://www.elastic.co/elasticsearch',
  key: { setting: 'elasticsearchKey', required: false },
  storage: { allowed: true, terms: 'The index is your own.' },
  filtersByTime: false,
  lastPage: 999,
  html: ['snippet'],

  request({ base, key, query, page, settings }) {
    const [url, title, body] = settings.elasticsearchFields;
    return {
      url: endpoint(base, '/_search'),
      headers: { authorization: key ? `ApiKey ${key}` : undefined },
      json: {
        from: offsetOf(page),
        size: RESULTS_PER_PAGE,
        _source: [url, title],
        query: { simple_query_string: { query, fields: [`${title}^2`, body], default_operator: 'and' } },
        highlight: {
          encoder: 'html',
          fields: { [body]: { fragment_size: 160, number_of_fragments: 2, no_match_size: 160 } },
        },
      },
    };
  },

  read({ body }, { settings }) {
    const [url, title, text] = settings.elasticsearchFields;
    const reply = success.parse(body);
    return {
      hits: reply.hits.hits.map(({ _source, highlight }) => ({
        url: fieldOf(_source, url),
        title: fieldOf(_source, title),
        snippet: highlight?.[text]?.join(' … ') ?? '',
      })),
      hasMore: reply.hits.hits.length === RESULTS_PER_PAGE,
      fault: faultOfOutcome(reply),
    };
  },
};

export const opensearch: Provider = { ...elasticsearch, label: 'OpenSearch', homepage: 'https://opensearch.org/' };

/** A dotted name may mean a nested field, and any field may hold a list. */
function fieldOf(source: Record<string, unknown>, name: string): string {
  const nested = name.split('.').reduce<unknown>((value, step) => (value as typeof source | undefined)?.[step], source);
  const [first] = [source[name] ?? nested].flat();
  return typeof first === 'string' ? first : '';
}
