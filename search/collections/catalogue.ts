import { existsSync, readdirSync, statSync } from 'node:fs';
import { InputError } from '../../files/input-error.ts';
import type { SearchSettings } from '../../settings/search.ts';
import { chooseProviders } from '../providers/configure.ts';
import type { CollectionInfo } from '../types.ts';
import { Cluster } from './cluster/client.ts';
import { listIndexes } from './cluster/indexes.ts';
import { CLUSTER_LIST_MS } from './limits.ts';
import { collectionFile, collectionsFolder, FILE_ENDING, isCollectionName } from './names.ts';
import { SqliteStore } from './sqlite/store.ts';

/** The cluster that the `opensearch` setting or a provider names. */
export function clusterOf(settings: Partial<SearchSettings>): Cluster | undefined {
  const named = chooseProviders(settings).map((choice) => (choice.provider ? undefined : choice.cluster));
  const urls = new Set(
    [settings.opensearch, ...named].flatMap((url) => (url ? new URL(url).href.replace(/\/$/, '') : [])),
  );
  if (urls.size > 1) throw new InputError('The settings name two clusters for collections. Name one.');
  const [url] = urls;
  return url ? new Cluster({ url, key: settings.elasticsearchKey }) : undefined;
}

/** Which collections there are. Every page's tabs ask, so a file is opened only when it has changed. */
export class Catalogue {
  readonly #data: string;
  readonly #cluster?: Cluster;
  #local = new Map<string, { stamp: string; info: CollectionInfo }>();
  #remote?: { askedAt: number; list: Promise<CollectionInfo[]> };

  constructor(data: string, cluster?: Cluster) {
    this.#data = data;
    this.#cluster = cluster;
  }

  /** A file in the data folder hides a cluster's collection of the same name. */
  async list(): Promise<CollectionInfo[]> {
    const local = this.local();
    const remote = (await this.#remoteList()).filter(({ name }) => !this.#local.has(name));
    return [...local, ...remote];
  }

  local(): CollectionInfo[] {
    const folder = collectionsFolder(this.#data);
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(FILE_ENDING)) : [];
    const names = files.map((file) => file.slice(0, -FILE_ENDING.length)).filter(isCollectionName);
    this.#local = new Map(names.map((name) => [name, this.#describe(name)]));
    return [...this.#local.values()].map(({ info }) => info);
  }

  #describe(name: string): { stamp: string; info: CollectionInfo } {
    const file = collectionFile(this.#data, name);
    const stamp = [file, `${file}-wal`].map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs).join();
    const known = this.#local.get(name);
    if (known?.stamp === stamp && !known.info.fault) return known;
    try {
      return { stamp, info: { name, pages: SqliteStore.ask(file, (store) => store.count()) } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { stamp, info: { name, pages: 0, fault: error.message } };
    }
  }

  /** Only the first call waits for the cluster. While it is down, its last list stands. */
  #remoteList(): Promise<CollectionInfo[]> {
    if (!this.#cluster) return Promise.resolve([]);
    if (this.#remote && Date.now() - this.#remote.askedAt < CLUSTER_LIST_MS) return this.#remote.list;
    const last = this.#remote?.list;
    const fresh = listIndexes(this.#cluster).catch(() => last ?? []);
    const remote = (this.#remote = { askedAt: Date.now(), list: last ?? fresh });
    void fresh.then(() => (remote.list = fresh));
    return remote.list;
  }
}
