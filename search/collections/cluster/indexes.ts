import { z } from 'zod';
import { InputError } from '../../../files/input-error.ts';
import { INDEX_PREFIX } from '../../providers/configure.ts';
import type { CollectionInfo } from '../../types.ts';
import { CLUSTER_LIST_WAIT_MS } from '../limits.ts';
import { type Cluster, ClusterError } from './client.ts';

const FORMAT = 2;

const keyword = { type: 'keyword' };
// The terms are the summariser's, so the cluster only has to split them at spaces.
const terms = { type: 'text', analyzer: 'whitespace' };
const MAPPINGS = {
  _meta: { skimtreeFormat: FORMAT },
  // Whatever is not listed is stored but not searched.
  dynamic: false,
  properties: {
    path: keyword,
    kind: keyword,
    hash: keyword,
    language: keyword,
    hosts: keyword,
    folder: keyword,
    modified: { type: 'long' },
    terms: {
      properties: {
        title: terms,
        headings: terms,
        text: terms,
        clutter: terms,
        names: terms,
        links: terms,
        places: terms,
      },
    },
    words: keyword,
    linkedFrom: { type: 'integer' },
  },
};

const formats = z.record(
  z.string(),
  z.object({ mappings: z.object({ _meta: z.object({ skimtreeFormat: z.number().optional() }).optional() }) }),
);
const counts = z.object({
  aggregations: z
    .object({ indexes: z.object({ buckets: z.array(z.object({ key: z.string(), doc_count: z.number() })) }) })
    .optional(),
});

/** As a part of a URL. A cluster takes neither capitals nor spaces. */
export function indexOf(collection: string): string {
  return INDEX_PREFIX + encodeURIComponent(collection.toLowerCase().replaceAll(' ', '-'));
}

/** Makes a collection's index, or checks that the one that is there is ours to write to. */
export async function prepareIndex(cluster: Cluster, collection: string): Promise<void> {
  const index = indexOf(collection);
  // The first request is not repeated, so that a wrong address fails at once.
  await cluster
    .ask(index, z.object({}), { method: 'PUT', json: { mappings: MAPPINGS }, timeoutMs: 60_000 })
    .catch((error) => {
      if (!(error instanceof ClusterError && error.type === 'resource_already_exists_exception')) throw error;
    });
  // Format 2 only adds fields. The run fills them as it renews each page.
  if ((await formatOf(cluster, index)) < FORMAT)
    await cluster.insist(`${index}/_mapping`, z.object({}), { method: 'PUT', json: MAPPINGS });
  // A run that was killed may have left writes that searches do not see yet.
  await cluster.insist(`${index}/_refresh`, z.object({}), { method: 'POST' });
}

export async function removeIndex(cluster: Cluster, collection: string): Promise<void> {
  await formatOf(cluster, indexOf(collection));
  await cluster.ask(indexOf(collection), z.object({}), { method: 'DELETE' });
}

/** It throws for an index that is not ours to change. */
async function formatOf(cluster: Cluster, index: string): Promise<number> {
  const [{ mappings }] = Object.values(await cluster.ask(`${index}/_mapping`, formats));
  const format = mappings._meta?.skimtreeFormat;
  if (format && format <= FORMAT) return format;
  throw new InputError(
    `The index ${index} was ${format ? 'written by a newer' : 'not written by'} Skimtree, and was left as it is.`,
  );
}

export async function listIndexes(cluster: Cluster): Promise<CollectionInfo[]> {
  const json = {
    size: 0,
    query: { term: { kind: 'page' } },
    aggs: { indexes: { terms: { field: '_index', size: 1000 } } },
  };
  const { aggregations } = await cluster.ask(`${INDEX_PREFIX}*/_search`, counts, {
    json,
    timeoutMs: CLUSTER_LIST_WAIT_MS,
  });
  return (aggregations?.indexes.buckets ?? []).map(({ key, doc_count }) => ({
    name: key.slice(INDEX_PREFIX.length),
    pages: doc_count,
  }));
}
