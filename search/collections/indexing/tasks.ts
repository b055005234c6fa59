import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile } from '../../../files/database.ts';
import { listPageFiles } from '../../../files/page-files.ts';
import { readText } from '../../../files/text.ts';
import { SqliteStore } from '../sqlite/store.ts';
import { makeDocument } from './document.ts';
import type { GivenPage } from './run.ts';

export { makeDocument };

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
  const { runIndexing } = await import('./run.ts');
  const unlock = lockFile(file, OTHER_BUILDER_MS);
  try {
    if (existsSync(file)) return;
    const draft = `${file}.draft`;
    const material = existsSync(join(folder, 'commands/npm.html'))
      ? { paths: [folder] }
      : { pages: pagesOfMarkdown(folder) };
    await runIndexing(material, () => SqliteStore.write(draft), { makeDocument, atOnce: 1 });
    renameSync(draft, file);
  } finally {
    unlock();
  }
}
