import type { PageSource } from './file-type.ts';
import { MAX_FILE_PAGE_BYTES } from './limits.ts';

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
