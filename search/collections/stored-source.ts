import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { encodingOf } from '../../analysis/read/decode.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { replyOf } from './indexing/origins.ts';
import type { Facts, Store } from './types.ts';

/** A stored file as it was when it was indexed. */
export async function storedSource(
  store: Store,
  { path, contentType, url, truncated, stamp }: Facts,
): Promise<PageSource | undefined> {
  const packed = await store.contents(path, 'bytes');
  if (!packed) return undefined;
  const bytes = await promisify(gunzip)(packed).catch(() => {
    throw new InputError(`The stored copy of ${path} is damaged. Remove its collection and index it again.`);
  });
  return { bytes, contentType, url, truncated, robotsTags: replyOf({ stamp }).robotsTags };
}

/** A page's type with the encoding in which it was indexed. A browser that is not told would guess another. */
export function servedType(source: PageSource): string {
  const [type] = source.contentType!.split(';');
  if (!/html|plain|markdown/i.test(type)) return source.contentType!;
  // Some browsers download Markdown instead of showing it.
  return `${type.replace(/markdown/i, 'plain')}; charset=${encodingOf(source).toLowerCase()}`;
}

const IN_HTML = /<[a-z][^<>]*?\s(?:href|src)\s*=\s*["']?(?=\/(?!\/))/gi;
const IN_CSS = /(?:\burl\(\s*["']?|@import\s+["'])(?=\/(?!\/))/gi;

/**
 * A site's export has links such as `/about`, which would lead out of the collection. This puts `base` before them.
 * It works on the bytes, so the page keeps its encoding and is not parsed.
 */
export function rebaseLinks(bytes: Uint8Array, contentType: string, base: string): Uint8Array {
  const text = Buffer.from(bytes).toString('latin1');
  const rebased = text.replace(
    contentType === 'text/css' ? IN_CSS : IN_HTML,
    (start) => start + base.replace(/['()]/g, escape),
  );
  return Buffer.from(rebased, 'latin1');
}
