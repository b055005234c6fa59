import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '../../../files/input-error.ts';
import { faultOfOutcome, searchOutcome } from '../../providers/elasticsearch.ts';
import { RESULTS_PER_PAGE } from '../../providers/limits.ts';
import type { SearchRequest } from '../../types.ts';
import { ROWS_AT_A_TIME, SCORED_MATCHES } from '../limits.ts';
import { asksForNothing, collectionQuery } from '../query.ts';
import type { Contents, Document, Entry, Facts, Matches, Notes, Store } from '../types.ts';
import { writeInBulk } from './bulk.ts';
import type { Cluster } from './client.ts';
import { indexOf, prepareIndex } from './indexes.ts';
import { clusterQuery, PAGES, placeOf } from './query.ts';

type Saved = Facts & Record<keyof Contents, string>;

const ENTRY: (keyof Entry)[] = ['path', 'kind', 'file', 'stamp', 'modified', 'hash', 'version', 'refers'];
const FACTS: (keyof Facts)[] = [...ENTRY, 'contentType', 'truncated', 'url', 'id', 'title', 'language'];
const NOTES_ID = 'notes';

const found = searchOutcome.extend({
  hits: z.object({
    total: z.object({ value: z.number() }).optional(),
    hits: z.array(z.object({ _source: z.custom<Saved>() })),
  }),
});
const fetched = z.object({
  docs: z.array(
    z.union([
      z.object({ found: z.boolean(), _source: z.unknown().optional() }),
      z.object({ error: z.object({ type: z.literal('index_not_found_exception') }) }),
    ]),
  ),
});

/** An id may have only 512 bytes. */
const idOf = (path: string): string => createHash('sha256').update(path).digest('base64url');
const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

/** A collection in an index of an OpenSearch or Elasticsearch cluster, which any number of servers can share. */
export class ClusterStore implements Store {
  readonly #cluster: Cluster;
  readonly #index: string;
  #written = false;

  constructor(cluster: Cluster, collection: string) {
    this.#cluster = cluster;
    this.#index = indexOf(collection);
  }

  /** Makes the index if it is missing. */
  static async write(cluster: Cluster, collection: string): Promise<ClusterStore> {
    await prepareIndex(cluster, collection);
    return new ClusterStore(cluster, collection);
  }

  async count(): Promise<number> {
    await this.#refresh();
    const counted = z.object({ count: z.number() });
    return (await this.#cluster.insist(`${this.#index}/_count`, counted, { json: { query: PAGES } })).count;
  }

  async search(request: SearchRequest, options: { timeoutMs: number; signal?: AbortSignal }): Promise<Matches> {
    const query = collectionQuery(request);
    if (asksForNothing(query) || query.offset >= SCORED_MATCHES) return { pages: [], hasMore: false };
    const ask = (lenient: boolean, needed = query.needed): Promise<z.output<typeof found>> => {
      const page = { from: query.offset, size: RESULTS_PER_PAGE + 1, track_total_hits: 1, collapse: { field: 'hash' } };
      const json = { ...page, query: clusterQuery({ ...query, needed }, lenient), _source: [...FACTS, 'analysis'] };
      return this.#cluster.ask(`${this.#index}/_search`, found, { json, ...options });
    };
    let reply = await ask(false);
    const isEmpty = reply.hits.total?.value === 0;
    if (isEmpty) reply = await ask(true);
    const { hits } = reply.hits;
    if (!isEmpty && query.offset === 0 && hits.length < RESULTS_PER_PAGE && query.needed > 1) {
      const shown = new Set(hits.map(({ _source }) => _source.hash));
      const partial = (await ask(false, 1)).hits.hits.filter(({ _source }) => !shown.has(_source.hash));
      hits.push(...partial.slice(0, RESULTS_PER_PAGE - hits.length));
    }
    const pages = hits.map(({ _source }) => ({
      ..._source,
      analysis: Buffer.from(_source.analysis, 'base64'),
    }));
    return {
      pages: pages.slice(0, RESULTS_PER_PAGE),
      hasMore: pages.length > RESULTS_PER_PAGE,
      fault: faultOfOutcome(reply),
    };
  }

  async facts(path: string): Promise<Facts | undefined> {
    return (await this.#fetch<Facts>([idOf(path)], FACTS))[0];
  }

  async holds(paths: string[]): Promise<string[]> {
    return paths.length > 0 ? (await this.#fetch<Facts>(paths.map(idOf), ['path'])).map(({ path }) => path) : [];
  }

  async contents(path: string, part: keyof Contents): Promise<Uint8Array | undefined> {
    const [saved] = await this.#fetch<Saved>([idOf(path)], [part]);
    return saved && Buffer.from(saved[part], 'base64');
  }

  async *entries(): AsyncGenerator<Entry> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const json: object = {
        query: { range: { path: { gt: after } } },
        sort: ['path'],
        size: ROWS_AT_A_TIME,
        _source: ENTRY,
      };
      const { hits } = await this.#cluster.insist(`${this.#index}/_search?allow_partial_search_results=false`, found, {
        json,
      });
      for (const { _source } of hits.hits) yield _source;
      after = hits.hits.at(-1)?._source.path;
    }
  }

  async notes(): Promise<Notes> {
    const [saved] = await this.#fetch<{ notes: string }>([NOTES_ID], ['notes']);
    return saved ? JSON.parse(saved.notes) : { folders: {}, archives: {} };
  }

  async saveNotes(notes: Notes): Promise<void> {
    const json = { notes: JSON.stringify(notes) };
    await this.#cluster.insist(`${this.#index}/_doc/${NOTES_ID}`, z.object({}), { method: 'PUT', json });
  }

  put(documents: Document[]): Promise<Map<string, string>> {
    this.#written = true;
    const operations = documents.map((document) => {
      const { path, bytes, analysis } = document;
      const saved = { ...document, ...placeOf(path), bytes: toBase64(bytes), analysis: toBase64(analysis) };
      return { path, lines: [JSON.stringify({ index: { _id: idOf(path) } }), JSON.stringify(saved)] };
    });
    return writeInBulk(this.#cluster, this.#index, operations);
  }

  async remove(paths: string[]): Promise<void> {
    this.#written = true;
    const operations = paths.map((path) => ({ path, lines: [JSON.stringify({ delete: { _id: idOf(path) } })] }));
    for (const [path, reason] of await writeInBulk(this.#cluster, this.#index, operations)) {
      throw new InputError(`${path} could not be removed. ${reason}`);
    }
  }

  /** It holds no connection. */
  close(): void {}

  /** A search sees a write only after a refresh. */
  async #refresh(): Promise<void> {
    if (this.#written) await this.#cluster.insist(`${this.#index}/_refresh`, z.object({}), { method: 'POST' });
    this.#written = false;
  }

  async #fetch<T>(ids: string[], fields: string[]): Promise<T[]> {
    const { docs } = await this.#cluster.ask(`${this.#index}/_mget?_source_includes=${fields}`, fetched, {
      json: { ids },
    });
    return docs.flatMap((doc) => ('found' in doc && doc.found ? [doc._source as T] : []));
  }
}
