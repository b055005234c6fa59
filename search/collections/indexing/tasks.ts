import { existsSync, renameSync } from 'node:fs';
import { lockFile } from '../../../files/lock.ts';
import { SqliteStore } from '../sqlite/store.ts';
import { makeDocument } from './document.ts';

export { makeDocument };

/** How long to wait for another process that is making the same collection. */
const OTHER_BUILDER_MS = 60_000;

/** Makes a small collection on this thread alone. It appears whole or not at all. */
export async function buildCollection({ folder, file }: { folder: string; file: string }): Promise<void> {
  const { runIndexing } = await import('./run.ts');
  const unlock = lockFile(file, OTHER_BUILDER_MS);
  try {
    if (existsSync(file)) return;
    const draft = `${file}.draft`;
    await runIndexing({ paths: [folder] }, () => SqliteStore.write(draft), { makeDocument, atOnce: 1 });
    renameSync(draft, file);
  } finally {
    unlock();
  }
}
