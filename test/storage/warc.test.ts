import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../files/input-error.ts';
import { MAX_FILE_PAGE_BYTES } from '../../files/limits.ts';
import { readWarc } from '../../files/warc.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';
import { warcRecord } from '../helpers/warc.ts';

const URL = 'https://a.example/';
const RECORDS = [
  warcRecord(`${URL}1`, 'one'),
  warcRecord(`${URL}2`, 'two', { status: 404 }),
  warcRecord(`${URL}3`, 'three'),
];
const WHOLE = Buffer.concat(RECORDS);

async function read(bytes, name = 'crawl.warc', folder = scratchFolder()) {
  const found = { texts: [], pages: [] };
  try {
    for await (const page of readWarc(join(writeFiles({ [name]: bytes }, folder), name))) {
      found.pages.push(page);
      found.texts.push(Buffer.from(page.source.bytes).toString('utf8', 0, 20));
    }
  } catch (error) {
    found.error = error;
  }
  return found;
}

test.each([
  ['crawl.warc', WHOLE],
  ['whole.WARC.GZ', gzipSync(WHOLE)],
  ['by-record.warc.gz', Buffer.concat(RECORDS.map((record) => gzipSync(record)))],
  [
    'line-feeds.warc',
    ['one', 'three']
      .map(
        (text, at) =>
          `WARC/0.18\nwarc-type: response\nWARC-Target-URI: ${URL}${at + 1}\nWARC-Date: 2020-05-01\nContent-Length: ${41 + text.length}\n\nHTTP/1.1 200 OK\nContent-Type: text/html\n\n${text}\n\n`,
      )
      .join(''),
  ],
  ['blank-lines.warc', Buffer.concat(RECORDS.flatMap((record) => [record, Buffer.from('\r\n')]))],
])('%s gives its successful pages', async (name, bytes) => {
  const { texts, pages, error } = await read(bytes, name);
  expect({ texts, error }).toEqual({ texts: ['one', 'three'] });
  expect(pages[0]).toMatchObject({ source: { url: `${URL}1`, contentType: 'text/html' }, date: Date.UTC(2020, 4) });
});

test('bodies are unpacked as they were sent, and other records are passed over', async () => {
  const { texts, pages } = await read(
    Buffer.concat([
      warcRecord(URL, 'software: x', { type: 'warcinfo' }),
      warcRecord(URL, 'GET / HTTP/1.1\r\n\r\n', { type: 'request' }),
      warcRecord(URL, 'PNG', { http: { 'Content-Type': 'image/png' } }),
      warcRecord(`${URL}robots.txt`, 'Disallow:', { http: { 'Content-Type': 'text/plain' } }),
      warcRecord('dns:a.example', 'address'),
      warcRecord(URL, gzipSync('zipped'), { http: { 'Content-Encoding': 'GZIP' } }),
      warcRecord(URL, brotliCompressSync('brotli'), { http: { 'Content-Encoding': 'br' } }),
      warcRecord(URL, '3\r\nchu\r\n4\r\nnked\r\n0\r\n\r\n', { http: { 'Transfer-Encoding': 'chunked' } }),
      warcRecord(URL, 'unpacked before', { http: { 'Content-Encoding': 'gzip', 'Transfer-Encoding': 'chunked' } }),
      warcRecord(`<${URL}>`, 'resource', { type: 'resource', warc: { 'WARC-Truncated': 'length' } }),
    ]),
  );
  expect(texts).toEqual(['zipped', 'brotli', 'chunked', 'unpacked before', 'resource']);
  expect(pages.at(-1).source).toMatchObject({ url: URL, truncated: true });
});

test('a page past the limit is cut, packed or not, and the next is still read', async () => {
  const huge = Buffer.alloc(MAX_FILE_PAGE_BYTES + 1e6, 'a');
  const { pages } = await read(
    Buffer.concat([
      warcRecord(URL, gzipSync(huge), { http: { 'Content-Encoding': 'gzip' } }),
      warcRecord(URL, huge),
      RECORDS[0],
    ]),
  );
  expect(pages.map(({ source }) => [source.bytes.length, source.truncated])).toEqual([
    [MAX_FILE_PAGE_BYTES, true],
    [MAX_FILE_PAGE_BYTES, true],
    [3, false],
  ]);
});

test('a file that is cut anywhere inside a record gives the pages before it, then says so', async () => {
  const folder = scratchFolder();
  for (let end = RECORDS[0].length + 1; end < WHOLE.length - 4; end++) {
    if (Math.abs(end + 2 - RECORDS[0].length - RECORDS[1].length) <= 2) continue;
    const { texts, error } = await read(WHOLE.subarray(0, end), 'cut.warc', folder);
    expect({ end, texts, message: error?.message }).toEqual({
      end,
      texts: ['one'],
      message: expect.stringContaining('cut short'),
    });
  }
});

test('what is no WARC file is refused by name', async () => {
  expect((await read('<html>\n<p>A page')).error.message).toMatch(/crawl.warc cannot be read as a WARC file/);
  expect((await read(WHOLE, 'plain.warc.gz')).error.message).toMatch(/cannot be unpacked/);
});

test('damage anywhere ends in pages or a clear error', async () => {
  const folder = scratchFolder();
  await fc.assert(
    fc.asyncProperty(fc.nat(WHOLE.length), fc.nat(40), fc.uint8Array({ maxLength: 8 }), async (at, lost, junk) => {
      const { error } = await read(
        Buffer.concat([WHOLE.subarray(0, at), junk, WHOLE.subarray(at + lost)]),
        'x.warc',
        folder,
      );
      expect(error === undefined || error instanceof InputError).toBe(true);
    }),
    { numRuns: 300 },
  );
});
