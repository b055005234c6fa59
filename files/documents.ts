import { escapeUTF8 } from 'entities';
import type { PageSource } from './file-type.ts';
import type { InputError } from './input-error.ts';
import { DOCUMENT_NAMES, parseJsonLine, plainName, textOf } from './json-lines.ts';
import { faultAt, type NumberedLine, readBytes, readLines } from './text.ts';
import { readTrecDocuments } from './trec-documents.ts';

/** The kinds of file that hold many documents. */
export type Format = 'warc' | 'json-lines' | 'trec';

export interface FoundDocument {
  id: string;
  source: PageSource;
}

export interface DocumentOptions {
  /** Only the documents with these ids are given. */
  wanted?: ReadonlySet<string>;
  /** Takes the fault of one bad document, so that the rest of the file can still be read. */
  onFault?(fault: InputError): void;
}

const TEXT_NAMES = ['contents', 'content', 'text', 'body'];

/** TREC's files have no telling names, so a file's format is read from its start. */
export async function formatOf(path: string): Promise<Format | undefined> {
  for await (const chunk of readBytes(path)) {
    const start = chunk.toString('latin1', 0, 4096);
    if (/^\s*WARC\//.test(start)) return 'warc';
    if (/^[^\w<]*\{/.test(start)) return 'json-lines';
    return /<DOC[\s>]/i.test(start) ? 'trec' : undefined;
  }
  return undefined;
}

/** The documents of a JSON Lines or TREC SGML file, each as a page. */
export function readDocumentFile(
  path: string,
  format: Exclude<Format, 'warc'>,
  options: DocumentOptions = {},
): AsyncGenerator<FoundDocument> {
  return (format === 'trec' ? readTrecDocuments : readJsonDocuments)(path, options);
}

async function* readJsonDocuments(path: string, { wanted, onFault }: DocumentOptions): AsyncGenerator<FoundDocument> {
  let isFirst = true;
  for await (const numbered of readLines(path)) {
    let document: FoundDocument | undefined;
    try {
      document = documentOf(path, numbered, wanted);
    } catch (error) {
      // A file whose first line is no document is most likely another kind of file, and every line would fail alike.
      if (isFirst || !onFault) throw error;
      onFault(error as InputError);
    }
    isFirst = false;
    if (document) yield document;
  }
}

function documentOf(path: string, numbered: NumberedLine, wanted?: ReadonlySet<string>): FoundDocument | undefined {
  const value = parseJsonLine(path, numbered);
  const id = textOf(value, ['id', ...DOCUMENT_NAMES, 'url']);
  if (!id) throw faultAt(path, numbered.line, 'this document has no "id".');
  if (wanted && !wanted.has(id)) return undefined;
  // Real corpora have a few empty documents, so only a missing key is a fault.
  if (!Object.keys(value).some((key) => ['html', ...TEXT_NAMES].includes(plainName(key)))) {
    throw faultAt(path, numbered.line, `the document ${id} has neither "html" nor "text".`);
  }
  const text = textOf(value, TEXT_NAMES) ?? '';
  const isHtml = /^<(!doctype html|html|head|body)\b/i.test(text);
  const html = textOf(value, ['html']) ?? (isHtml ? text : htmlOfText(textOf(value, ['title']), text));
  const url = textOf(value, ['url']);
  return { id, source: { bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8', url } };
}

function htmlOfText(title: string | undefined, text: string): string {
  const head = title ? `<title>${escapeUTF8(title)}</title><h1>${escapeUTF8(title)}</h1>` : '';
  const paragraphs = text.split(/\n\s*\n/.test(text) ? /\n\s*\n/ : '\n');
  return `<!doctype html>${head}${paragraphs.map((paragraph) => `<p>${escapeUTF8(paragraph)}</p>`).join('\n')}`;
}
