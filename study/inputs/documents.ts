import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { escapeUTF8 } from 'entities';
import { InputError } from '../../files/input-error.ts';
import { readJsonLines } from '../../files/json-lines.ts';
import { faultAt, readBytes } from '../../files/text.ts';
import { readWarc } from '../../files/warc.ts';
import { DOCUMENT_NAMES, textOf } from './fields.ts';
import { readTrecDocuments } from './trec-documents.ts';
import type { FoundDocument } from './types.ts';

const TEXT_NAMES = ['contents', 'content', 'text', 'body'];

type Reader = (path: string, wanted: ReadonlySet<string>) => AsyncGenerator<FoundDocument>;

async function* readArchive(path: string, wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for await (const { trecId, recordId, source } of readWarc(path)) {
    const bareId = recordId?.replace(/^<|>$/g, '');
    const names = [trecId, recordId, bareId, bareId?.replace('urn:uuid:', ''), source.url];
    for (const id of new Set(names)) if (id && wanted.has(id)) yield { id, source };
  }
}

function htmlOfText(title: string | undefined, text: string): string {
  const head = title ? `<title>${escapeUTF8(title)}</title><h1>${escapeUTF8(title)}</h1>` : '';
  const paragraphs = text.split(/\n\s*\n/.test(text) ? /\n\s*\n/ : '\n');
  return `<!doctype html>${head}${paragraphs.map((paragraph) => `<p>${escapeUTF8(paragraph)}</p>`).join('\n')}`;
}

async function* readJsonDocuments(path: string, wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for await (const { line, value } of readJsonLines(path)) {
    const id = textOf(value, ['id', ...DOCUMENT_NAMES, 'url']);
    if (!id) throw faultAt(path, line, 'this document has no "id".');
    if (!wanted.has(id)) continue;
    const text = textOf(value, TEXT_NAMES);
    const isHtml = text && /^<(!doctype html|html|head|body)\b/i.test(text);
    // Real corpora have a few empty documents, and each costs only its own page.
    if (!text && !Object.keys(value).some((key) => ['html', ...TEXT_NAMES].includes(key.toLowerCase()))) {
      throw faultAt(path, line, `the document ${id} has neither "html" nor "text".`);
    }
    const html = textOf(value, ['html']) ?? (isHtml ? text : htmlOfText(textOf(value, ['title']), text ?? ''));
    const url = textOf(value, ['url']);
    yield { id, source: { bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8', url } };
  }
}

/** TREC's files have no telling names, so a file's kind is read from its start. */
async function readerOf(path: string): Promise<Reader | undefined> {
  for await (const chunk of readBytes(path)) {
    const start = chunk.toString('latin1', 0, 4096);
    if (/^\s*WARC\//.test(start)) return readArchive;
    if (/^[^\w<]*\{/.test(start)) return readJsonDocuments;
    return /<DOC[\s>]/i.test(start) ? readTrecDocuments : undefined;
  }
  return undefined;
}

async function* documentFiles(paths: readonly string[]): AsyncGenerator<{ file: string; read: Reader }> {
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const entries = isFolder ? await readdir(path, { recursive: true, withFileTypes: true }) : undefined;
    const files = entries?.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    for (const file of files?.sort() ?? [path]) {
      const read = await readerOf(file);
      if (read) yield { file, read };
      else if (!isFolder) throw new InputError(`${file} is neither WARC, TREC SGML nor JSON Lines.`);
    }
  }
}

/** The first document of each id, from files or folders of WARC, TREC SGML or JSON Lines. Stops once all are found. */
export async function* readDocuments(paths: readonly string[], ids: Iterable<string>): AsyncGenerator<FoundDocument> {
  const wanted = new Set(ids);
  if (wanted.size === 0) return;
  for await (const { file, read } of documentFiles(paths)) {
    for await (const found of read(file, wanted)) {
      wanted.delete(found.id);
      yield found;
      if (wanted.size === 0) return;
    }
  }
}
