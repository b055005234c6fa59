import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { AsyncIterReader, LimitReader } from 'warcio';
import { collectPage } from './collect-page.ts';
import type { PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { MAX_HEADER_LINE_BYTES, MAX_HEADER_LINES } from './limits.ts';
import { readBytes } from './text.ts';

export interface ArchivedPage {
  source: PageSource & { url: string };
  /** `WARC-Record-ID`, and the `WARC-TREC-ID` that TREC runs name. */
  recordId?: string;
  trecId?: string;
  /** When it was crawled, in milliseconds since 1970. */
  date?: number;
}

const PAGE_TYPE = /^\s*(text\/(html|plain)|application\/(xhtml\+xml|pdf))\b/i;

// Crawlers cut long replies off, so the end of a compressed body may be missing.
const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const UNPACKERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

type Headers = Map<string, string>;

class Damage extends Error {}

/**
 * The pages of a WARC file, one at a time. A damaged file gives its pages up to the damage, then an `InputError`.
 * warcio's own parser is not used: it never ends on a file that is cut short, and it stops without a word at the
 * bare line feeds of older archives such as ClueWeb09.
 */
export async function* readWarc(file: string): AsyncGenerator<ArchivedPage> {
  const bytes = readBytes(file);
  const reader = new AsyncIterReader(bytes, null);
  let records = 0;
  try {
    while (await findRecord(reader)) {
      const record = await readHeaders(reader);
      if (!/^\d+$/.test(record.get('content-length') ?? '')) throw new Damage('a record has no length');
      const block = new LimitReader(reader, Number(record.get('content-length')));
      const page = await pageOf(record, block);
      if (block.limit > 0 && (await reader.skipSize(block.limit)) < block.limit)
        throw new Damage('it ends inside a record');
      records++;
      if (page) yield page;
    }
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    const fault = records ? `is damaged or cut short after record ${records}` : 'cannot be read as a WARC file';
    throw new InputError(`${file} ${fault}: ${error.message}.`);
  } finally {
    await bytes.return(undefined);
  }
}

/** Reads past the next record's first line; false at the end of the file. */
async function findRecord(reader: AsyncIterReader): Promise<boolean> {
  // One stray line is forgiven, as some crawlers count a record a few bytes short.
  let strays = 0;
  for (let line; strays < 2 && (line = await reader.readline(MAX_HEADER_LINE_BYTES));) {
    if (line.startsWith('WARC/')) return true;
    if (line.trim()) strays++;
  }
  if (strays > 0) throw new Damage('no record starts where one should');
  return false;
}

/** With their names in lower case. */
async function readHeaders(reader: AsyncIterReader | LimitReader): Promise<Headers> {
  const headers: Headers = new Map();
  for (let count = 0; count < MAX_HEADER_LINES; count++) {
    const line = await reader.readline(MAX_HEADER_LINE_BYTES);
    if (!line.trim()) return headers;
    const [name, ...value] = line.split(':');
    headers.set(name.toLowerCase(), value.join(':').trim());
  }
  throw new Damage('its headers never end');
}

async function pageOf(record: Headers, block: LimitReader): Promise<ArchivedPage | undefined> {
  const type = record.get('warc-type')?.toLowerCase();
  // wget puts the address in angle brackets.
  const url = record.get('warc-target-uri')?.replace(/^<(.*)>$/, '$1') ?? '';
  if (!/^https?:/i.test(url) || !URL.canParse(url) || url.endsWith('/robots.txt')) return undefined;
  const isReply = type === 'response' && /^HTTP\S* +200\b/i.test(await block.readline(MAX_HEADER_LINE_BYTES));
  if (!isReply && type !== 'resource') return undefined;
  const headers = isReply ? await readHeaders(block) : record;
  const contentType = headers.get('content-type');
  if (contentType && !PAGE_TYPE.test(contentType)) return undefined;

  const isChunked = /chunked/i.test(headers.get('transfer-encoding') ?? '');
  const sent = await collectPage(isChunked ? new AsyncIterReader(block, null, true) : block);
  const unpacker = UNPACKERS.get(headers.get('content-encoding')?.toLowerCase() ?? '');
  // Some crawlers store the unpacked body under the header that it came with.
  const page = unpacker
    ? await collectPage(pipeline(Readable.from([sent.bytes]), unpacker(), () => {})).catch(() => sent)
    : sent;
  return {
    source: {
      bytes: page.bytes,
      url,
      contentType,
      truncated: sent.truncated || page.truncated || record.has('warc-truncated'),
    },
    recordId: record.get('warc-record-id'),
    trecId: record.get('warc-trec-id'),
    date: Date.parse(record.get('warc-date') ?? '') || undefined,
  };
}
