import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { PageTarget, StoredPage } from '../../fetching/types.ts';
import { fileTypeOf, type PageSource } from '../../files/file-type.ts';
import { packagePath } from '../../files/package-path.ts';
import { IDLE_MS } from '../../workers/limits.ts';
import { Pool } from '../../workers/pool.ts';
import type { Answer } from '../providers/types.ts';
import { storedUrl } from '../stored-url.ts';
import {
  ALL_COLLECTIONS,
  type CollectionInfo,
  type Completion,
  type SearchRequest,
  type StoredFile,
  type StoredPageKey,
  type WithheldFile,
} from '../types.ts';
import { Catalogue, clusterOf } from './catalogue.ts';
import type { Cluster } from './cluster/client.ts';
import { listIndexes } from './cluster/indexes.ts';
import { folderOf, isCrawled } from './indexing/origins.ts';
import type { GivenPage } from './indexing/run.ts';
import { CLUSTER_READ_MS, MAX_CLUSTER_SEARCHES, SEARCH_TIME_MS, WAITING_SEARCHES } from './limits.ts';
import { collectionFile, isCollectionName, UnknownCollectionError } from './names.ts';
import type { RunEntry } from './ranking/hits.ts';
import { findNpmManual, SAMPLE_NAME } from './sample.ts';
import type { Stores } from './search-tasks.ts';
import { SqliteStore } from './sqlite/store.ts';
import { rebaseLinks, servedType, storedSource } from './stored-source.ts';
import type { CollectionSettings, Facts, Store } from './types.ts';
import { type Upgrade, Upgrades } from './upgrades.ts';
import { pageVersion } from './version.ts';

const tasksIn = (file: string): string => packagePath('dist/search/collections', file);

type SearchPool = Pool<typeof import('./search-tasks.ts')>;

function searchPool(threads: number): SearchPool {
  const module = tasksIn('search-tasks.js');
  return new Pool({ module, threads, timeoutMs: SEARCH_TIME_MS, maxWaiting: WAITING_SEARCHES, idleMs: IDLE_MS });
}

/** The collections in a data folder and, if the settings name one, in a cluster. No file stays open between calls. */
export class Collections {
  readonly #settings: CollectionSettings;
  readonly #cluster?: Cluster;
  readonly #catalogue: Catalogue;
  readonly #searchers = searchPool(availableParallelism() > 2 ? 2 : 1);
  /** A thread of these spends most of a search waiting, which must not hold up the searches of files. */
  readonly #clusterSearchers = searchPool(MAX_CLUSTER_SEARCHES);
  readonly #upgrades = new Upgrades();
  #sample?: { builder: Pool<typeof import('./indexing/tasks.ts')>; done: Promise<void> };

  constructor(settings: CollectionSettings) {
    this.#settings = settings;
    this.#cluster = clusterOf(settings);
    this.#catalogue = new Catalogue(settings.data, this.#cluster);
  }

  /**
   * The sample is listed while it is being made, and a search of it waits. With `inCluster` it lists just the
   * cluster's, and fails if the cluster does.
   */
  async list({ inCluster = false } = {}): Promise<CollectionInfo[]> {
    if (inCluster) return this.#cluster ? listIndexes(this.#cluster) : [];
    const all = await this.#catalogue.list();
    if (this.#sample && !all.some(({ name }) => name === SAMPLE_NAME)) all.push({ name: SAMPLE_NAME, pages: 0 });
    return all.sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Searches one collection, or `ALL_COLLECTIONS` as one. With `inCluster`, those are just the cluster's. */
  async search(
    collection: string,
    request: SearchRequest,
    signal?: AbortSignal,
    { inCluster = false } = {},
  ): Promise<Answer> {
    const { stores, damaged } = await this.#storesOf(collection, inCluster);
    await this.#upgrade(stores, 'waitedFor');
    const answer = await this.#poolFor(stores).run('search', { stores, request }, { signal });
    if (!answer) throw await this.#unknown(collection);
    return {
      ...answer,
      fault: answer.fault ?? (damaged ? { kind: 'failed', reason: `could not read "${damaged}"` } : undefined),
    };
  }

  /** The ids and scores of the pages that `search` would give. */
  async run(collection: string, request: SearchRequest): Promise<RunEntry[]> {
    const { stores } = await this.#storesOf(collection);
    const entries = await this.#poolFor(stores).run('run', { stores, request });
    if (!entries) throw await this.#unknown(collection);
    return entries;
  }

  /** Up to eight places in one collection, or in `ALL_COLLECTIONS`, for what has been typed so far. */
  async suggest(collection: string, typed: string, signal?: AbortSignal): Promise<Completion[]> {
    const { stores } = await this.#storesOf(collection);
    void this.#upgrade(stores, 'done');
    return this.#poolFor(stores).run('suggest', { stores, typed }, { signal, priority: -1 });
  }

  /** Brings files that an earlier release stored up to date, from their own pages. A search starts this by itself. */
  async upgrade(collection: string): Promise<void> {
    await this.#upgrade((await this.#storesOf(collection)).stores, 'done');
  }

  /** The key under which a collection holds what a link names. Paths are completed as web servers do. */
  async locate({ collection, path }: StoredPageKey): Promise<StoredPageKey | undefined> {
    for (const ending of /(^|\/)$/.test(path) ? ['index.html', ''] : ['', '.html', '/index.html']) {
      const key = { collection, path: path + ending };
      if (key.path && (await this.#read(key, async () => true))) return key;
    }
    return undefined;
  }

  /** A page as it is to be served, or a style sheet or image that one names. */
  async file(linked: StoredPageKey): Promise<StoredFile | WithheldFile | undefined> {
    const key = await this.locate(linked);
    return (
      key &&
      this.#read(
        key,
        async (store, facts) =>
          (await this.#withheld(store, facts)) ?? this.#withWorkingLinks(key.collection, store, facts),
      )
    );
  }

  /** A page's bytes as they were indexed. */
  source(key: StoredPageKey): Promise<PageSource | undefined> {
    return this.#read(key, storedSource);
  }

  /** Whether a page was crawled from a site that forbids copies of it. */
  async isCrawledForSearchOnly(key: StoredPageKey): Promise<boolean> {
    return Boolean(await this.#read(key, async (store, facts) => isCrawled(facts) && this.#withheld(store, facts)));
  }

  /** The name by which relevance judgments know a page. */
  idOf(key: StoredPageKey): Promise<string | undefined> {
    return this.#read(key, async (_, facts) => facts.id);
  }

  /** What the page service needs to summarise a page. With `asBytes` it gets them even if an analysis is stored. */
  async target(key: StoredPageKey, { asBytes = Boolean(this.#settings.model) } = {}): Promise<PageTarget> {
    const hash = await this.#read(key, async (_, facts) => facts.hash);
    const load = async (store: Store, facts: Facts): Promise<StoredPage | undefined> => {
      if (asBytes || facts.kind === 'asset' || facts.version !== pageVersion()) return storedSource(store, facts);
      const analysis = await store.contents(key.path, 'analysis');
      return analysis && { analysis };
    };
    return { stored: { key: `${key.collection}/${key.path} ${hash} ${asBytes}`, load: () => this.#read(key, load) } };
  }

  /** Every page of a collection, in the order of their paths. */
  async *pages(collection: string): AsyncGenerator<Required<GivenPage> & { title: string }> {
    const store = await this.#open(collection);
    if (!store) throw await this.#unknown(collection);
    try {
      for await (const { path, kind } of store.entries()) {
        const facts = kind === 'page' ? await store.facts(path) : undefined;
        const source = facts && (await storedSource(store, facts));
        if (source) yield { path, id: facts.id, title: facts.title, source };
      }
    } finally {
      await store.close();
    }
  }

  /** Makes the sample collection, on a thread of its own, if it is missing. It never rejects. */
  async addSample(): Promise<void> {
    const file = collectionFile(this.#settings.data, SAMPLE_NAME);
    const folder = this.#settings.sampleCollection !== false && !existsSync(file) && findNpmManual();
    if (folder && !this.#sample) {
      const builder = new Pool<typeof import('./indexing/tasks.ts')>({
        module: tasksIn('indexing/tasks.js'),
        timeoutMs: Infinity,
      });
      const done = builder
        .run('buildCollection', { folder, file })
        .catch(
          (error: Error) =>
            this.#sample && console.error(`skimtree: The sample collection was not made. ${error.message}`),
        )
        .then(() => builder.close())
        .finally(() => (this.#sample = undefined));
      this.#sample = { builder, done };
    }
    await this.#sample?.done;
  }

  /** Starts a search thread ahead of the first search. */
  warm(): void {
    this.#searchers.warm();
  }

  async close(): Promise<void> {
    const builder = this.#sample?.builder;
    this.#sample = undefined;
    await Promise.all([
      this.#searchers.close(),
      this.#clusterSearchers.close(),
      this.#upgrades.close(),
      builder?.close(),
    ]);
  }

  /** A page without an address, such as a folder's, is the user's own and can be seen nowhere else. */
  async #withheld(store: Store, { path, url, kind }: Facts): Promise<WithheldFile | undefined> {
    if (!url || kind === 'asset') return undefined;
    const analysis = await store.contents(path, 'analysis');
    return analysis && (await this.#searchers.run('mayShowCopy', analysis)) ? undefined : { originalUrl: url };
  }

  async #withWorkingLinks(collection: string, store: Store, facts: Facts): Promise<StoredFile | undefined> {
    const stored = await storedSource(store, facts);
    const { url, file } = facts;
    if (!stored) return undefined;
    if (fileTypeOf(stored.bytes).kind === 'mhtml')
      return { bytes: await this.#searchers.run('unpackSavedPage', stored), contentType: 'text/html; charset=utf-8' };
    const contentType = servedType(stored);
    if (!/html|css/i.test(contentType)) return { bytes: stored.bytes, contentType };
    if (!url) {
      const notes = await store.notes();
      const base = storedUrl({ collection, path: notes.folders[folderOf(notes, file) ?? ''] ?? '' });
      return { bytes: rebaseLinks(stored.bytes, contentType, base.replace(/\/$/, '')), contentType };
    }
    const source = { ...stored, url };
    const held = await store.holds(await this.#searchers.run('linkedPaths', source));
    return {
      bytes: await this.#searchers.run('relink', { collection, source, held }),
      contentType: 'text/html; charset=utf-8',
    };
  }

  /** Where the collections of a search lie, and the name of one that has to be left out. */
  async #storesOf(collection: string, inCluster = false): Promise<{ stores: Stores; damaged?: string }> {
    const listed =
      collection === ALL_COLLECTIONS ? await this.list({ inCluster }) : [{ name: collection } as CollectionInfo];
    const stores: Stores = { files: [], indexes: [] };
    for (const { name } of listed.filter(({ fault }) => !fault)) {
      const file = inCluster && collection === ALL_COLLECTIONS ? undefined : await this.#fileOf(name);
      if (file) stores.files.push({ collection: name, file });
      else if (this.#cluster && isCollectionName(name)) stores.indexes.push(name);
      else if (name === collection) throw await this.#unknown(name);
    }
    const timeoutMs = this.#settings.providerDeadlineMs ?? CLUSTER_READ_MS;
    if (stores.indexes.length > 0) stores.cluster = { ...this.#cluster!.address, timeoutMs };
    return { stores, damaged: listed.find(({ fault }) => fault)?.name };
  }

  #poolFor({ cluster }: Stores): SearchPool {
    return cluster ? this.#clusterSearchers : this.#searchers;
  }

  async #upgrade({ files }: Stores, until: keyof Upgrade): Promise<void> {
    await Promise.all(files.map((each) => this.#upgrades.ensure(each)[until]));
  }

  async #fileOf(collection: string): Promise<string | undefined> {
    if (collection === SAMPLE_NAME) await this.#sample?.done;
    const file = isCollectionName(collection) && collectionFile(this.#settings.data, collection);
    return file && existsSync(file) ? file : undefined;
  }

  async #clusterStore(collection: string): Promise<import('./cluster/store.ts').ClusterStore | undefined> {
    if (!this.#cluster || !isCollectionName(collection)) return undefined;
    return new (await import('./cluster/store.ts')).ClusterStore(this.#cluster, collection);
  }

  async #open(collection: string): Promise<Store | undefined> {
    const file = await this.#fileOf(collection);
    return file ? SqliteStore.read(file) : this.#clusterStore(collection);
  }

  async #read<T>(key: StoredPageKey, work: (store: Store, facts: Facts) => Promise<T>): Promise<T | undefined> {
    const store = await this.#open(key.collection);
    try {
      const facts = await store?.facts(key.path);
      return store && facts && facts.kind !== 'gone' ? await work(store, facts) : undefined;
    } finally {
      await store?.close();
    }
  }

  async #unknown(collection: string): Promise<Error> {
    const names = (await this.list()).map(({ name }) => name);
    const advice = names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'Make one with "skimtree index".';
    return new UnknownCollectionError(`There is no collection "${collection}". ${advice}`);
  }
}
