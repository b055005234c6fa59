import { unpackAnalysis } from '../../analysis/formats/stored.ts';
import { allowsCopy, readRobotsDirectives } from '../../analysis/obstacles/robots-directives.ts';
import { explainFault } from '../../files/faults.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import type { Answer } from '../providers/types.ts';
import type { Completion, SearchRequest } from '../types.ts';
import type { ClusterAddress, ClusterError } from './cluster/client.ts';
import { complete } from './ranking/completions.ts';
import { answer, type RunEntry, scoredIds } from './ranking/hits.ts';
import type { Scope } from './ranking/scope.ts';
import type { Relinking } from './relink.ts';
import { SqliteStore } from './sqlite/store.ts';

/** Where the collections of one search lie. */
export interface Stores {
  files: { collection: string; file: string }[];
  /** The names of those in the cluster. */
  indexes: string[];
  cluster?: ClusterAddress & { timeoutMs: number };
}

type Search = { stores: Stores; request: SearchRequest };

/** This and `run` give nothing if the cluster has no such collection. */
export function search({ stores, request }: Search): Promise<Answer | undefined> {
  return inScope(
    stores,
    (scope) => answer(scope, request),
    (error) => (isMissing(error) ? undefined : { hits: [], fault: error.fault }),
  );
}

export function run({ stores, request }: Search): Promise<RunEntry[] | undefined> {
  return inScope(
    stores,
    (scope) => scoredIds(scope, request),
    (error) => (isMissing(error) ? undefined : Promise.reject(error)),
  );
}

export function suggest({ stores, typed }: { stores: Stores; typed: string }): Promise<Completion[]> {
  return inScope(
    stores,
    (scope) => complete(scope, typed),
    () => [],
  );
}

function isMissing({ type }: ClusterError): boolean {
  return type === 'index_not_found_exception';
}

async function inScope<T>(
  { files, indexes, cluster }: Stores,
  work: (scope: Scope) => Promise<T>,
  ifClusterFails: (error: ClusterError) => T | Promise<T>,
): Promise<T> {
  const remote = cluster && (await import('./cluster/index-reader.ts'));
  const opened: SqliteStore[] = [];
  try {
    const scope: Scope = files.map(({ collection, file }) => {
      opened.push(SqliteStore.read(file));
      return { collection, index: opened.at(-1)!.index() };
    });
    for (const collection of indexes) scope.push({ collection, index: new remote!.ClusterIndex(cluster!, collection) });
    return await work(scope);
  } catch (error) {
    if (remote && error instanceof remote.ClusterError) return ifClusterFails(error);
    throw explainFault(error, files.map(({ file }) => file).join(' or '));
  } finally {
    for (const store of opened) store.close();
  }
}

/** An analysis that cannot be read, such as a later release's, may hide a site's wish. */
export function mayShowCopy(analysis: Uint8Array): boolean {
  try {
    return allowsCopy(readRobotsDirectives(unpackAnalysis(analysis).meta.robots));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export async function linkedPaths(source: Relinking['source']): Promise<string[]> {
  return (await import('./relink.ts')).linkedPaths(source);
}

export async function relink(relinking: Relinking): Promise<Uint8Array> {
  return (await import('./relink.ts')).relink(relinking);
}

/** A browser shows no MHTML that comes over HTTP, so it gets the saved page as one HTML document. */
export async function unpackSavedPage(source: PageSource): Promise<Uint8Array> {
  const { viewOf } = await import('../../analysis/frozen/view.ts');
  return new TextEncoder().encode(await viewOf({ source, assets: new Map(), keepsLinks: true }));
}
