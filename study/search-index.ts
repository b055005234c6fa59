import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { makePrivateFolder } from '../files/faults.ts';
import { makeWhole } from '../files/whole-files.ts';
import type { GivenPage } from '../search/collections/indexing/run.ts';
import { indexInto } from '../search/collections/manage.ts';
import { liveProviders } from './definition/presets.ts';
import type { Condition } from './definition/schema.ts';
import { readPages, readPageSource, readRanking } from './store/material.ts';
import type { PageRow, Study } from './store/rows.ts';

/** The collection that a condition searches, in the study's own index. A page's path in it is the page's id. */
export function frozenCollection({ definition }: Study, { name, collection }: Condition): string {
  return collection ? `pages-${definition.conditions.findIndex((condition) => condition.name === name)}` : 'pages';
}

/** The pages of each frozen collection, by its name. */
function collectionsOf(db: Database, study: Study): Map<string, PageRow[]> {
  const frozen = readPages(db, study.name).filter(({ hash }) => hash);
  const { conditions } = study.definition;
  const areListed = conditions.some(({ collection }) => collection);
  const searched = conditions.filter((condition) => !liveProviders(study.definition, condition));
  return new Map(
    searched.map((condition) => {
      const own = new Set(readRanking(db, study.name, condition.collection ? condition.name : ''));
      return [frozenCollection(study, condition), frozen.filter(({ id }) => !areListed || own.has(id))];
    }),
  );
}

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

  function* pages(frozen: PageRow[]): Generator<GivenPage> {
    for (const [index, page] of frozen.entries()) {
      yield { path: page.id, source: readPageSource(db, page) };
      onPage?.(index + 1, frozen.length);
    }
  }
  makePrivateFolder(parent);
  await makeWhole(folder, async (draft) => {
    makePrivateFolder(draft);
    for (const [collection, frozen] of collectionsOf(db, study)) {
      await indexInto({ data: draft }, collection, { pages: pages(frozen) });
    }
  });
  // A name with a dot is the draft of another process.
  for (const stale of readdirSync(parent).filter((other) => other !== name && !other.startsWith('.'))) {
    rmSync(join(parent, stale), { recursive: true, force: true });
  }
  return folder;
}
