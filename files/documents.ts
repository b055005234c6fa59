import { escapeUTF8 } from 'entities';
import type { PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { DOCUMENT_NAMES, fieldOf, parseJsonLine, plainName, textOf } from './json-lines.ts';
import { MAX_BAD_FIRST_LINES, MAX_LINE_CHARACTERS } from './limits.ts';
import { faultAt, type NumberedLine, readLines, readNarrowBytes } from './text.ts';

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
const ARRAY_START = /^\s*\[\s*(\{|$)/;

/** TREC's files have no telling names, so a file's format is read from its start. */
export async function formatOf(path: string): Promise<Format | undefined> {
  for await (const chunk of readNarrowBytes(path)) {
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
  // Faults wait for the first document. Without one it is another kind of file, and every line would fail alike.
  let early: InputError[] | undefined = [];
  for await (const numbered of readLines(path)) {
    let document: FoundDocument | undefined;
    try {
      document = documentOf(path, numbered, wanted);
    } catch (error) {
      // An array's last item has no comma after it, and would pass for the file's only document.
      if (!onFault || (early?.length === 0 && ARRAY_START.test(numbered.text))) throw error;
      if (!early) onFault(error as InputError);
      else if (early.push(error as InputError) > MAX_BAD_FIRST_LINES) break;
      continue;
    }
    for (const fault of early ?? []) onFault?.(fault);
    early = undefined;
    if (document) yield document;
  }
  if (early?.length) throw early[0];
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
  const textUnder = (names: string[]): string => {
    for (const name of names) {
      const parts = [fieldOf(value, [name]) ?? ''].flat(Infinity);
      if (parts.some((part) => part instanceof Object))
        throw faultAt(path, numbered.line, `the "${name}" of ${id} is neither text nor a list of texts.`);
      const joined = parts.join('\n\n').trim();
      if (joined) return joined;
    }
    return '';
  };
  const [title, given] = [textUnder(['title']), textUnder(['html'])];
  const text = given || textUnder(TEXT_NAMES);
  const isHtml = given || /^<(!doctype html|html|head|body)\b/i.test(text);
  const html = isHtml ? withTitle(title, text) : htmlOfText(title, text);
  const url = textOf(value, ['url']);
  return { id, source: { bytes: Buffer.from(html), contentType: 'text/html; charset=utf-8', url } };
}

/** Of two titles the first counts, so this one goes before any that the page has. */
function withTitle(title: string, html: string): string {
  const start = /^(<!doctype[^>]*>\s*)?(<html[^>]*>\s*)?(<head(\s[^>]*)?>)?/i;
  return title ? html.replace(start, (tags) => `${tags}<title>${escapeUTF8(title)}</title>`) : html;
}

function htmlOfText(title: string, text: string): string {
  const head = title ? `<title>${escapeUTF8(title)}</title><h1>${escapeUTF8(title)}</h1>` : '';
  const paragraphs = text.split(/\n\s*\n/.test(text) ? /\n\s*\n/ : '\n');
  return `<!doctype html>${head}${paragraphs.map((paragraph) => `<p>${escapeUTF8(paragraph)}</p>`).join('\n')}`;
}

const END = /<\/DOC>/gi;

/** Each `<DOC>` of a file, one character a byte: every page has an encoding of its own, which is not ours to undo. */
async function* records(path: string): AsyncGenerator<string> {
  let record = '';
  let tail = '';
  for await (const chunk of readNarrowBytes(path)) {
    const parts = (tail + chunk.toString('latin1')).split(END);
    const rest = parts.pop()!;
    for (const part of parts) {
      yield record + part;
      record = '';
    }
    // The closing tag may be cut in two by the end of the chunk.
    tail = rest.slice(-5);
    record += rest.slice(0, -5);
    if (record.length > MAX_LINE_CHARACTERS) throw new InputError(`${path} has a <DOC> that never ends.`);
  }
  if (/<DOC[\s>]/i.test(record + tail)) throw new InputError(`${path} is cut short: its last <DOC> never ends.`);
}

function contentsOf(record: string, tags: string): string[] {
  return [...record.matchAll(new RegExp(`<(${tags})(?:\\s[^<>]*)?>(.*?)(?:</\\1>|$)`, 'gis'))].map((match) => match[2]);
}

/** These files seldom escape a `<`, so only what has the form of a tag or a comment is one. */
const TAG = /<(?:\/?[a-z][\w:.-]*(?:\s+[\w:-]+\s*=[^<>]*|\s*\/?)|!--[^<>]*|[!?][a-z][^<>]*)>/gi;

const withoutTags = (text: string): string => text.replace(TAG, ' ').replaceAll('<', '&lt;').trim();

const HEADLINE_TAGS = 'HEADLINE|HL|TI|TTL|TITLE|DOCTITLE|HEAD';
const TEXT_TAGS = 'LP|LEADPARA|TEXT';

/** A newswire story as HTML. Its paragraphs are marked by `<P>`, by blank lines or by indents. */
function storyHtml(record: string): string {
  const [first = ''] = contentsOf(record, HEADLINE_TAGS);
  const headline = withoutTags(first);
  const texts =
    contentsOf(record, TEXT_TAGS).length > 0
      ? contentsOf(record, `${HEADLINE_TAGS}|ABSTRACT|SUMMARY|${TEXT_TAGS}`).filter((text) => text !== first)
      : [record.replace(/^.*?<\/DOCNO>/is, '')];
  const paragraphs = texts
    .flatMap((text) => text.replace(/\r\n?/g, '\n').split(/<P>/i.test(text) ? /<P>/i : /\n(?:\n|[ \t]{2}|\t)/))
    .map(withoutTags);
  const body = paragraphs.filter(Boolean).map((paragraph) => `<p>${paragraph}</p>`);
  return `<!doctype html><title>${headline}</title><article><h1>${headline}</h1>\n${body.join('\n')}</article>`;
}

/** Web collections such as GOV2 keep the address and HTTP headers in `<DOCHDR>`, and the page after it. */
function sourceOf(record: string): PageSource {
  const header = /<DOCHDR>(.*?)<\/DOCHDR>\s*/is.exec(record);
  if (!header) return { bytes: Buffer.from(storyHtml(record), 'latin1'), contentType: 'text/html' };
  return {
    bytes: Buffer.from(record.slice(header.index + header[0].length), 'latin1'),
    url: /^\s*(https?:\S+)/i.exec(header[1])?.[1],
    contentType: /^content-type:[ \t]*(\S.*)/im.exec(header[1])?.[1].trim(),
  };
}

/** The documents of a file in TREC's SGML. */
async function* readTrecDocuments(path: string, { wanted, onFault }: DocumentOptions): AsyncGenerator<FoundDocument> {
  let count = 0;
  for await (const record of records(path)) {
    count++;
    const found = /<DOCNO>\s*([^\s<]+)|<DOC\s+id="([^"]+)"/i.exec(record)?.slice(1).find(Boolean);
    const id = found && Buffer.from(found, 'latin1').toString();
    if (!id) onFault?.(new InputError(`${path}: document ${count} has no <DOCNO>.`));
    else if (wanted?.has(id) ?? true) yield { id, source: sourceOf(record) };
  }
}
