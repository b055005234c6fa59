import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { lockFile } from '../../files/database.ts';
import { shownPath } from '../../files/file-names.ts';
import { packagePath } from '../../files/package-path.ts';
import { BATCH_HANDFUL } from '../../workers/limits.ts';
import { Pool } from '../../workers/pool.ts';
import { clusterOf } from './catalogue.ts';
import { listIndexes, removeIndex } from './cluster/indexes.ts';
import { ClusterStore } from './cluster/store.ts';
import { originOf } from './indexing/origins.ts';
import { type IndexOutcome, type Material, runIndexing } from './indexing/run.ts';
import type { Analyser, IndexOptions } from './indexing/writer.ts';
import { collectionFile, UnknownCollectionError } from './names.ts';
import { SqliteStore } from './sqlite/store.ts';
import type { CollectionSettings, Store } from './types.ts';

/** Enough that no thread idles behind one slow page or while a batch is written. */
const PAGES_AHEAD_PER_THREAD = 16;

/** Adds to a collection, making it if need be: in the cluster if the settings name one, or else in the data folder. */
export async function indexInto(
  settings: CollectionSettings,
  name: string,
  material: Material,
  options: IndexOptions = {},
): Promise<IndexOutcome> {
  const file = collectionFile(settings.data, name);
  const cluster = clusterOf(settings);
  const threads = settings.workers ?? availableParallelism();
  const atOnce = threads * PAGES_AHEAD_PER_THREAD;
  const module = packagePath('dist/search/collections/indexing/document.js');
  const pool = new Pool<typeof import('./indexing/document.ts')>({
    module,
    threads,
    // The writer and the crawl each hand it only so many pages.
    maxWaiting: Infinity,
    handful: BATCH_HANDFUL,
  });
  const analyser: Analyser = { makeDocument: (arrival) => pool.run('makeDocument', arrival), atOnce };
  let unlock: (() => void) | undefined;
  let isNew = false;
  const open = (): Store | Promise<Store> => {
    if (cluster) return ClusterStore.write(cluster, name);
    unlock = lockFile(file);
    isNew = !existsSync(file);
    return SqliteStore.write(file);
  };
  try {
    const outcome = await runIndexing(material, open, analyser, options);
    // A mistyped address would otherwise leave an empty tab on the search page.
    if (isNew && outcome.pages === 0 && outcome.failed > 0) deleteFile(file);
    return outcome;
  } finally {
    unlock?.();
    await pool.close();
  }
}

/** The folders, archives and addresses that a collection's pages came from, each with its number of pages. */
export async function listOrigins(
  settings: CollectionSettings,
  name: string,
): Promise<{ path: string; pages: number }[]> {
  const file = collectionFile(settings.data, name);
  const cluster = clusterOf(settings);
  if (cluster ? !(await listIndexes(cluster)).some((index) => index.name === name) : !existsSync(file))
    throw new UnknownCollectionError(`There is no collection "${name}".`);
  const store: Store = cluster ? new ClusterStore(cluster, name) : SqliteStore.read(file);
  try {
    const notes = await store.notes();
    const counts = new Map<string, number>();
    for await (const entry of store.entries()) {
      const origin = originOf(notes, entry);
      if (entry.kind === 'page') counts.set(origin, (counts.get(origin) ?? 0) + 1);
    }
    return [...counts.keys()].sort().map((origin) => ({ path: shownPath(origin), pages: counts.get(origin)! }));
  } finally {
    await store.close();
  }
}

export async function removeCollection(settings: CollectionSettings, name: string): Promise<void> {
  const file = collectionFile(settings.data, name);
  const cluster = clusterOf(settings);
  if (cluster) return removeIndex(cluster, name);
  if (!existsSync(file)) throw new UnknownCollectionError(`There is no collection "${name}".`);
  const unlock = lockFile(file);
  try {
    deleteFile(file);
  } finally {
    unlock();
  }
}

function deleteFile(file: string): void {
  for (const ending of ['', '-wal', '-shm']) rmSync(file + ending, { force: true });
}
