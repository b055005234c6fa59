import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { PageSource } from '../../analysis/page/types.ts';
import { MAX_FILE_PAGE_BYTES } from './limits.ts';

/** A file's bytes, unpacked if its name ends in `.gz`. A fault on the way reaches whoever reads the stream. */
export function streamFile(file: string): Readable {
  const stream = createReadStream(file);
  return /\.gz$/i.test(file) ? pipeline(stream, createGunzip(), () => {}) : stream;
}

/** Reads one page's bytes, up to the limit. */
export async function collectPage(chunks: AsyncIterable<Uint8Array>): Promise<PageSource> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    kept.push(chunk);
    size += chunk.length;
    if (size > MAX_FILE_PAGE_BYTES) return { bytes: Buffer.concat(kept, MAX_FILE_PAGE_BYTES), truncated: true };
  }
  return { bytes: Buffer.concat(kept) };
}
