import { lockFile } from '../../files/database.ts';
import { showProgress } from '../../presentation/progress.ts';
import { makeDocument } from './indexing/document.ts';
import { runIndexing } from './indexing/run.ts';
import { SqliteStore } from './sqlite/store.ts';

/**
 * A run that adds nothing, and so only renews each page from its stored bytes. Like any run it saves in batches, and
 * after a kill the next one goes on from the last. It gives the number of pages.
 */
export async function upgradeFile({ collection, file }: { collection: string; file: string }): Promise<number> {
  const unlock = lockFile(file);
  try {
    const { update: onProgress } = showProgress(`skimtree: Upgrading "${collection}"`);
    const open = (): SqliteStore => SqliteStore.write(file);
    return (await runIndexing({ pages: [] }, open, { makeDocument, atOnce: 1 }, { onProgress })).pages;
  } finally {
    unlock();
  }
}
