import type { DocumentOptions, FoundDocument } from './documents.ts';
import type { PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { MAX_LINE_CHARACTERS } from './limits.ts';
import { readBytes } from './text.ts';

const END = /<\/DOC>/gi;

/** Each `<DOC>` of a file, one character a byte: every page has an encoding of its own, which is not ours to undo. */
async function* records(path: string): AsyncGenerator<string> {
  let record = '';
  let tail = '';
  for await (const chunk of readBytes(path)) {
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

const withoutTags = (text: string): string => text.replace(/<[^<>]*>/g, ' ').trim();

/** A newswire story as HTML. Its paragraphs are marked by `<P>`, by blank lines or by indents. */
function storyHtml(record: string): string {
  const headline = withoutTags(contentsOf(record, 'HEADLINE|HL|TI|TITLE|DOCTITLE|HEAD')[0] ?? '');
  const texts = contentsOf(record, 'LP|LEADPARA|TEXT');
  const text = texts.length > 0 ? texts.join('\n\n') : record.replace(/^.*?<\/DOCNO>/is, '');
  const between = /<P>/i.test(text) ? /<P>/i : /\n(?:\n|[ \t]{2}|\t)/;
  const paragraphs = text.replace(/\r\n?/g, '\n').split(between).map(withoutTags);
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
export async function* readTrecDocuments(
  path: string,
  { wanted, onFault }: DocumentOptions,
): AsyncGenerator<FoundDocument> {
  let count = 0;
  for await (const record of records(path)) {
    count++;
    const found = /<DOCNO>\s*([^\s<]+)|<DOC\s+id="([^"]+)"/i.exec(record)?.slice(1).find(Boolean);
    const id = found && Buffer.from(found, 'latin1').toString();
    if (!id) onFault?.(new InputError(`${path}: document ${count} has no <DOCNO>.`));
    else if (wanted?.has(id) ?? true) yield { id, source: sourceOf(record) };
  }
}
