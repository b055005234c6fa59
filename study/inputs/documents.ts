import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type FoundDocument, formatOf, readDocumentFile } from '../../files/documents.ts';
import { InputError } from '../../files/input-error.ts';
import { readWarc } from '../../files/warc.ts';

async function* readArchive(path: string, wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for await (const { trecId, recordId, source } of readWarc(path)) {
    const bareId = recordId?.replace(/^<|>$/g, '');
    const names = [trecId, recordId, bareId, bareId?.replace('urn:uuid:', ''), source.url];
    for (const id of new Set(names)) if (id && wanted.has(id)) yield { id, source };
  }
}

async function* documentsIn(paths: readonly string[], wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const entries = isFolder ? await readdir(path, { recursive: true, withFileTypes: true }) : undefined;
    const files = entries?.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    for (const file of files?.sort() ?? [path]) {
      const format = await formatOf(file);
      if (format) yield* format === 'warc' ? readArchive(file, wanted) : readDocumentFile(file, format, { wanted });
      else if (!isFolder) throw new InputError(`${file} is neither WARC, TREC SGML nor JSON Lines.`);
    }
  }
}

/** The first document of each id, from files or folders of WARC, TREC SGML or JSON Lines. Stops once all are found. */
export async function* readDocuments(paths: readonly string[], ids: Iterable<string>): AsyncGenerator<FoundDocument> {
  const wanted = new Set(ids);
  if (wanted.size === 0) return;
  for await (const found of documentsIn(paths, wanted)) {
    wanted.delete(found.id);
    yield found;
    if (wanted.size === 0) return;
  }
}
