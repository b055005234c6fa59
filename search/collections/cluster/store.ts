import { createHash } from 'node:crypto';
import { z } from 'zod';
import { InputError } from '../../../files/input-error.ts';
import { searchOutcome } from '../../providers/elasticsearch.ts';
import { ROWS_AT_A_TIME } from '../limits.ts';
import { gatherLinks, type LinkedPage } from '../links.ts';
import { labelWords } from '../ranking/completions.ts';
import {
  type Contents,
  type Document,
  ENTRY,
  type Entry,
  FACTS,
  type Facts,
  type Notes,
  type Place,
  type Store,
} from '../types.ts';
import { type Operation, writeInBulk } from './bulk.ts';
import type { Cluster, ClusterRequest } from './client.ts';
import { indexOf, prepareIndex } from './indexes.ts';
import { PAGES, placeOf } from './query.ts';

/** A document in the index. Bytes are in base 64. A page of format 1 has only its facts and contents. */
export type Saved = Facts &
  Record<keyof Contents, string> &
  Partial<Record<'sections' | 'outbound' | 'inbound', string> & { size: number; linkedFrom: number; places: Place[] }>;

const NOTES_ID = 'notes';

/** A document that is there from a run's first write until its links have been gathered. */
const UNSETTLED_ID = 'unsettled';

export const found = searchOutcome.extend({
  hits: z.object({
    total: z.object({ value: z.number() }).optional(),
    hits: z.array(z.object({ _source: z.custom<Saved>(), _score: z.number().nullish() })),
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

function operation(action: 'index' | 'update' | 'delete', path: string, ...body: object[]): Operation {
  return { path, lines: [{ [action]: { _id: idOf(path) } }, ...body].map((line) => JSON.stringify(line)) };
}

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

  /** These fields of each path's document, where there is one. */
  fields(paths: string[], fields: (keyof Saved)[], request?: ClusterRequest): Promise<(Saved | undefined)[]> {
    return this.#fetch(paths.map(idOf), fields, request);
  }

  async facts(path: string): Promise<Facts | undefined> {
    return (await this.fields([path], FACTS))[0];
  }

  async holds(paths: string[]): Promise<string[]> {
    return paths.length > 0 ? (await this.fields(paths, ['path'])).flatMap((saved) => saved?.path ?? []) : [];
  }

  async contents(path: string, part: keyof Contents): Promise<Uint8Array | undefined> {
    const [saved] = await this.fields([path], [part]);
    return saved && Buffer.from(saved[part], 'base64');
  }

  entries(): AsyncGenerator<Entry> {
    return this.#all(ENTRY);
  }

  async notes(): Promise<Notes> {
    const [saved] = await this.#fetch<{ notes: string }>([NOTES_ID], ['notes']);
    return saved ? JSON.parse(saved.notes) : { folders: {}, archives: {} };
  }

  async saveNotes(notes: Notes): Promise<void> {
    const json = { notes: JSON.stringify(notes) };
    await this.#cluster.insist(`${this.#index}/_doc/${NOTES_ID}`, z.object({}), { method: 'PUT', json });
  }

  async put(documents: Document[]): Promise<Map<string, string>> {
    await this.#beforeWriting(documents);
    const operations = documents.map((document) => operation('index', document.path, savedOf(document)));
    return writeInBulk(this.#cluster, this.#index, operations);
  }

  async remove(paths: string[]): Promise<void> {
    await this.#beforeWriting(paths);
    const operations = paths.map((path) => operation('delete', path));
    for (const [path, reason] of await writeInBulk(this.#cluster, this.#index, operations)) {
      throw new InputError(`${path} could not be removed. ${reason}`);
    }
  }

  async settle(): Promise<void> {
    const [unsettled] = await this.#fetch([UNSETTLED_ID], ['path']);
    if (!unsettled) return;
    this.#written = true;
    await this.#refresh();
    for await (const changed of gatherLinks(this.#linkedPages())) {
      const operations = changed.map(({ path, terms, ...links }) =>
        operation('update', path, { doc: { ...links, terms: { links: terms } } }),
      );
      for (const [path, reason] of await writeInBulk(this.#cluster, this.#index, operations))
        throw new InputError(`The links to ${path} could not be saved. ${reason}`);
    }
    const lines = [JSON.stringify({ delete: { _id: UNSETTLED_ID } })];
    await writeInBulk(this.#cluster, this.#index, [{ path: UNSETTLED_ID, lines }]);
    this.#written = true;
  }

  /** It holds no connection. */
  close(): void {}

  /** A search sees a write only after a refresh. */
  async #refresh(): Promise<void> {
    if (this.#written) await this.#cluster.insist(`${this.#index}/_refresh`, z.object({}), { method: 'POST' });
    this.#written = false;
  }

  async #beforeWriting(batch: unknown[]): Promise<void> {
    if (batch.length === 0 || this.#written) return;
    await this.#cluster.insist(`${this.#index}/_doc/${UNSETTLED_ID}`, z.object({}), { method: 'PUT', json: {} });
    this.#written = true;
  }

  /** In the order of their paths. */
  async *#all(fields: (keyof Saved)[]): AsyncGenerator<Saved> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const query = { range: { path: { gt: after } } };
      const json: object = { query, sort: ['path'], size: ROWS_AT_A_TIME, _source: fields };
      const search = `${this.#index}/_search?allow_partial_search_results=false`;
      const { hits } = await this.#cluster.insist(search, found, { json });
      for (const { _source } of hits.hits) yield _source;
      after = hits.hits.at(-1)?._source.path;
    }
  }

  async *#linkedPages(): AsyncGenerator<LinkedPage> {
    for await (const { path, outbound, inbound = '' } of this.#all(['path', 'outbound', 'inbound']))
      if (outbound !== undefined) yield { path, inbound, outbound: Buffer.from(outbound, 'base64') };
  }

  async #fetch<T>(ids: string[], fields: string[], request?: ClusterRequest): Promise<(T | undefined)[]> {
    const path = `${this.#index}/_mget?_source_includes=${fields}`;
    const { docs } = await this.#cluster.ask(path, fetched, { ...request, json: { ids } });
    return docs.map((doc) => ('found' in doc && doc.found ? ((doc._source ?? {}) as T) : undefined));
  }
}

function savedOf({ bytes, analysis, searchable, ...facts }: Document): object {
  const saved = { ...facts, ...placeOf(facts.path), bytes: toBase64(bytes), analysis: toBase64(analysis) };
  if (!searchable) return saved;
  const { terms, sections, outbound, places, words } = searchable;
  return {
    ...saved,
    terms: { ...terms, places: places.map(({ label }) => labelWords(label).join(' ')) },
    sections: toBase64(sections),
    size: sections.length,
    outbound: toBase64(outbound),
    places,
    words: words.split(' '),
  };
}
