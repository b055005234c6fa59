import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { lockFile } from '../../files/lock.ts';
import { packagePath } from '../../files/package-path.ts';
import { BATCH_HANDFUL } from '../../workers/limits.ts';
import { Pool } from '../../workers/pool.ts';
import { clusterOf } from './catalogue.ts';
import { removeIndex } from './cluster/indexes.ts';
import { ClusterStore } from './cluster/store.ts';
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
  const module = packagePath('dist/search/collections/indexing/tasks.js');
  const pool = new Pool<typeof import('./indexing/tasks.ts')>({
    module,
    threads,
    maxWaiting: atOnce,
    handful: BATCH_HANDFUL,
  });
  const analyser: Analyser = { makeDocument: (arrival) => pool.run('makeDocument', arrival), atOnce };
  let unlock: (() => void) | undefined;
  const open = (): Store | Promise<Store> => {
    if (cluster) return ClusterStore.write(cluster, name);
    unlock = lockFile(file);
    return SqliteStore.write(file);
  };
  try {
    return await runIndexing(material, open, analyser, options);
  } finally {
    unlock?.();
    await pool.close();
  }
}

export async function removeCollection(settings: CollectionSettings, name: string): Promise<void> {
  const file = collectionFile(settings.data, name);
  const cluster = clusterOf(settings);
  if (cluster) return removeIndex(cluster, name);
  if (!existsSync(file)) throw new UnknownCollectionError(`There is no collection "${name}".`);
  const unlock = lockFile(file);
  try {
    for (const ending of ['', '-wal', '-shm']) rmSync(file + ending, { force: true });
  } finally {
    unlock();
  }
}
