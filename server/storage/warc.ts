import { pipeline, Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from 'warcio';
import { InputError } from '../../analysis/input-error.ts';
import type { PageSource } from '../../analysis/page/types.ts';
import { readBytes } from '../../analysis/user-files/text.ts';
import { collectPage } from './collect-page.ts';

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

/** The pages of a WARC file, one at a time. A damaged file gives its pages up to the damage, then an `InputError`. */
export async function* readWarc(file: string): AsyncGenerator<ArchivedPage> {
  const stream = readBytes(file);
  let records = 0;
  try {
    // Node unpacks several times as fast as warcio, and reports damage that warcio passes over.
    for await (const record of new WARCParser(new AsyncIterReader(stream, null), { keepHeadersCase: false })) {
      if (!record.warcHeaders.statusline.trimStart().startsWith('WARC/')) throw new Error('no WARC header');
      const body = record.reader as LimitReader;
      const page = holdsPage(record) ? await pageOf(record, body) : undefined;
      // warcio's own skipping never ends on a file that stops inside a record.
      if (body.limit > 0) body.limit -= await body.sourceIter.skipSize(body.limit);
      if (body.limit > 0) throw new Error('unexpected end of file');
      records++;
      if (page) yield page;
    }
  } catch (error) {
    if (!(error instanceof Error) || error instanceof InputError || 'syscall' in error) throw error;
    const fault = records ? `is damaged or cut short after record ${records}` : 'cannot be read as a WARC file';
    throw new InputError(`${file} ${fault} (${error.message}).`);
  } finally {
    await stream.return(undefined);
  }
}

function contentTypeOf(record: WARCRecord): string | undefined {
  return (record.httpHeaders ? record.httpHeaders.headers.get('content-type') : record.warcContentType) ?? undefined;
}

function holdsPage(record: WARCRecord): boolean {
  const succeeded =
    record.warcType === 'response' ? record.httpHeaders?.statusCode === 200 : record.warcType === 'resource';
  const url = record.warcTargetURI ?? '';
  const onTheWeb = /^https?:/i.test(url) && URL.canParse(url) && !url.endsWith('/robots.txt');
  return succeeded && onTheWeb && PAGE_TYPE.test(contentTypeOf(record) ?? 'text/html');
}

async function pageOf(record: WARCRecord, body: LimitReader): Promise<ArchivedPage> {
  const header = (name: string): string => record.httpHeaders?.headers.get(name)?.trim().toLowerCase() ?? '';
  const sent = await collectPage(
    header('transfer-encoding') === 'chunked' ? new AsyncIterReader(body, null, true) : body,
  );
  const unpacker = UNPACKERS.get(header('content-encoding'));
  // Some crawlers store the unpacked body under the header that it came with.
  const page = unpacker
    ? await collectPage(pipeline(Readable.from([sent.bytes]), unpacker(), () => {})).catch(() => sent)
    : sent;
  return {
    source: {
      bytes: page.bytes,
      url: record.warcTargetURI!,
      contentType: contentTypeOf(record),
      truncated: sent.truncated || page.truncated || Boolean(record.warcHeader('WARC-Truncated')),
    },
    recordId: record.warcHeader('WARC-Record-ID') ?? undefined,
    trecId: record.warcHeader('WARC-TREC-ID') ?? undefined,
    date: Date.parse(record.warcDate ?? '') || undefined,
  };
}
