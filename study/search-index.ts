import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { makePrivateFolder } from '../files/data-folder.ts';
import type { GivenPage } from '../search/collections/indexing/run.ts';
import { indexInto } from '../search/collections/manage.ts';
import { readPages, readPageSource } from './store/material.ts';
import type { Study } from './store/rows.ts';

/** What a search study's collection is called on its results pages. A page's path in it is the page's id. */
export const FROZEN_COLLECTION = 'pages';

export function indexesFolder(data: string, study: string): string {
  return join(data, 'studies', study);
}

/**
 * Gives the folder of a search study's own index, which it makes from the frozen pages if need be. The folder gets its
 * name only when it is whole, and the name is the study's hash, so a changed draft never finds a stale one.
 */
export async function ensureIndex(
  db: Database,
  study: Study,
  data: string,
  onPage?: (done: number, total: number) => void,
): Promise<string> {
  const parent = indexesFolder(data, study.name);
  const name = study.hash!.slice(0, 16);
  const folder = join(parent, name);
  if (existsSync(folder)) return folder;

  const frozen = readPages(db, study.name).filter(({ hash }) => hash);
  function* pages(): Generator<GivenPage> {
    for (const [index, page] of frozen.entries()) {
      yield { path: page.id, source: readPageSource(db, page) };
      onPage?.(index + 1, frozen.length);
    }
  }
  makePrivateFolder(parent);
  const partial = mkdtempSync(`${folder}-`);
  try {
    await indexInto({ data: partial }, FROZEN_COLLECTION, { pages: pages() });
    // Another process may have been quicker.
    if (!existsSync(folder)) renameSync(partial, folder);
  } finally {
    const stale = readdirSync(parent).filter((other) => !other.startsWith(name));
    for (const path of [partial, ...stale.map((other) => join(parent, other))])
      rmSync(path, { recursive: true, force: true });
  }
  return folder;
}
