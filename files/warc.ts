import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { AsyncIterReader, LimitReader } from 'warcio';
import { fileTypeOf, type PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { MAX_HEADER_LINE_BYTES, MAX_HEADER_LINES } from './limits.ts';
import { collectPage } from './page-files.ts';
import { readBytes } from './text.ts';

/** What a crawler found at an address at one time. */
export interface Capture {
  /** A `revisit` found the same bytes as an earlier capture, and holds none. A page that is `gone` may have moved. */
  kind: 'page' | 'revisit' | 'gone';
  url: string;
  /** Its record's place in the file, from 0. */
  ordinal: number;
  /** `WARC-Record-ID`, and the `WARC-TREC-ID` that TREC runs name. */
  recordId?: string;
  trecId?: string;
  /** When it was crawled, in milliseconds since 1970. */
  date?: number;
  /** A revisit names the capture that it repeats by the digest of its bytes, or by its record's id. */
  digest?: string;
  refersTo?: string;
  movedTo?: string;
  contentType?: string;
  robotsTags: string[];
  source?: PageSource & { url: string };
}

export type ArchivedPage = Capture & Required<Pick<Capture, 'source'>>;

const PAGE_TYPE = /^\s*(text\/(html|plain|markdown)|application\/(xhtml\+xml|pdf))\b/i;
/** Labels under which servers send PDFs, among other things. */
const VAGUE_TYPE = /^\s*(application|binary)\/(octet-stream|x-pdf|(x-|force-)?download)\b/i;

// Crawlers cut long replies off, so the end of a compressed body may be missing.
const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const UNPACKERS = new Map<string, (start: Uint8Array) => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  // Servers send "deflate" both with zlib's header, whose first four bits are 8, and without it.
  ['deflate', (start) => (start[0] % 16 === 8 ? unzip() : createInflateRaw({ finishFlush: constants.Z_SYNC_FLUSH }))],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

type Headers = Map<string, string>;

class Damage extends Error {}

/** Every page of a WARC file, one at a time. A damaged file gives its pages up to the damage, then an `InputError`. */
export async function* readWarc(file: string): AsyncGenerator<ArchivedPage> {
  for await (const capture of readCaptures(file, () => true)) if (capture.source) yield capture as ArchivedPage;
}

/**
 * The captures of a WARC file. Only the pages that `wantsSource` chooses are unpacked.
 * warcio's own parser is not used: it never ends on a file that is cut short, and it stops without a word at the
 * bare line feeds of older archives such as ClueWeb09.
 */
export async function* readCaptures(file: string, wantsSource: (page: Capture) => boolean): AsyncGenerator<Capture> {
  const bytes = readBytes(file);
  const reader = new AsyncIterReader(bytes, null);
  let records = 0;
  try {
    while (await findRecord(reader)) {
      const record = await readHeaders(reader);
      if (!/^\d+$/.test(record.get('content-length') ?? '')) throw new Damage('a record has no length');
      const block = new LimitReader(reader, Number(record.get('content-length')));
      const capture = await captureOf(record, records, block, wantsSource);
      if (block.limit > 0 && (await reader.skipSize(block.limit)) < block.limit)
        throw new Damage('it ends inside a record');
      records++;
      if (capture) yield capture;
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

/** With their names in lower case. Several X-Robots-Tag lines are kept, with line breaks between them. */
async function readHeaders(reader: AsyncIterReader | LimitReader): Promise<Headers> {
  const headers: Headers = new Map();
  for (let count = 0; count < MAX_HEADER_LINES; count++) {
    const line = await reader.readline(MAX_HEADER_LINE_BYTES);
    if (!line.trim()) return headers;
    const [name, ...value] = line.split(':');
    const key = name.toLowerCase();
    const earlier = key === 'x-robots-tag' && headers.has(key) ? `${headers.get(key)}\n` : '';
    headers.set(key, earlier + value.join(':').trim());
  }
  throw new Damage('its headers never end');
}

async function captureOf(
  record: Headers,
  ordinal: number,
  block: LimitReader,
  wantsSource: (page: Capture) => boolean,
): Promise<Capture | undefined> {
  const type = record.get('warc-type')?.toLowerCase() ?? '';
  // wget puts the address in angle brackets.
  const url = record.get('warc-target-uri')?.replace(/^<(.*)>$/, '$1') ?? '';
  if (!/^https?:/i.test(url) || !URL.canParse(url) || url.endsWith('/robots.txt')) return undefined;
  if (!/^(response|revisit|resource)$/.test(type)) return undefined;
  const isRevisit = type === 'revisit';
  const isReply = type === 'response' || (isRevisit && block.limit > 0);
  const status = isReply ? /^HTTP\S* +(\d+)/i.exec(await block.readline(MAX_HEADER_LINE_BYTES))?.[1] : '200';
  if (!status) return undefined;
  const headers = isReply ? await readHeaders(block) : isRevisit ? new Map() : record;
  const contentType = headers.get('content-type');
  const capture: Capture = {
    kind: isRevisit ? 'revisit' : 'page',
    url,
    ordinal,
    recordId: record.get('warc-record-id'),
    trecId: record.get('warc-trec-id'),
    date: Date.parse(record.get('warc-date') ?? '') || undefined,
    digest: record.get('warc-payload-digest'),
    refersTo: record.get('warc-refers-to'),
    contentType,
    robotsTags: headers.get('x-robots-tag')?.split('\n') ?? [],
  };
  if (/^(404|410|301|308)$/.test(status)) return { ...capture, kind: 'gone', movedTo: headers.get('location') };
  const isVague = VAGUE_TYPE.test(contentType ?? '');
  if (status !== '200' || (contentType && !isVague && !PAGE_TYPE.test(contentType))) return undefined;
  if (isVague) capture.contentType = isRevisit ? undefined : 'application/pdf';
  if (isRevisit || (!isVague && !wantsSource(capture))) return capture;

  const { bytes, truncated } = await bodyOf(headers, block);
  if (isVague && fileTypeOf(bytes).kind !== 'pdf') return undefined;
  const { robotsTags } = capture;
  const isCut = truncated || record.has('warc-truncated');
  return { ...capture, source: { bytes, url, contentType: capture.contentType, truncated: isCut, robotsTags } };
}

async function bodyOf(headers: Headers, block: LimitReader): Promise<PageSource> {
  const isChunked = /chunked/i.test(headers.get('transfer-encoding') ?? '');
  const sent = await collectPage(isChunked ? new AsyncIterReader(block, null, true) : block);
  const unpacker = UNPACKERS.get(headers.get('content-encoding')?.toLowerCase() ?? '');
  if (!unpacker) return sent;
  // Some crawlers store the unpacked body under the header that it came with.
  const unpacking = pipeline(Readable.from([sent.bytes]), unpacker(sent.bytes), () => {});
  const { bytes, truncated } = await collectPage(unpacking).catch(() => sent);
  return { bytes, truncated: sent.truncated || truncated };
}
