import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile } from '../../../files/database.ts';
import { listPageFiles } from '../../../files/page-files.ts';
import { readText } from '../../../files/text.ts';
import { makeWhole } from '../../../files/whole-files.ts';
import { showProgress } from '../../../presentation/progress.ts';
import { SqliteStore } from '../sqlite/store.ts';
import { makeDocument } from './document.ts';
import { type GivenPage, runIndexing } from './run.ts';

/** How long to wait for another process that is making the same collection. */
const OTHER_BUILDER_MS = 60_000;

/** npm's manual in Markdown, under the names that its pages have in HTML. Its links and the example studies use those. */
async function* pagesOfMarkdown(folder: string): AsyncGenerator<GivenPage> {
  const { htmlOfMarkdown } = await import('../../../analysis/read/markdown.ts');
  for await (const { file, path } of listPageFiles(folder)) {
    const name = /^(.+\/.+)\.md(\.gz)?$/.exec(path)?.[1];
    if (!name) continue;
    const bytes = Buffer.from(htmlOfMarkdown(await readText(file)));
    yield { path: `${name}.html`, source: { bytes, contentType: 'text/html; charset=utf-8' } };
  }
}

/** Makes the sample collection on this thread alone. It appears whole or not at all. */
export async function buildCollection({ folder, file }: { folder: string; file: string }): Promise<void> {
  const unlock = lockFile(file, OTHER_BUILDER_MS);
  try {
    if (existsSync(file)) return;

    const material = existsSync(join(folder, 'commands/npm.html'))
      ? { paths: [folder] }
      : { pages: pagesOfMarkdown(folder) };
    await makeWhole(file, (draft) =>
      runIndexing(material, () => SqliteStore.write(draft), { makeDocument, atOnce: 1 }),
    );
  } finally {
    unlock();
  }
}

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
