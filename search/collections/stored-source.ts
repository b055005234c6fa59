import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import type { Facts, Store } from './types.ts';

/** A stored file as it was when it was indexed. */
export async function storedSource(
  store: Store,
  { path, contentType, url, truncated }: Facts,
): Promise<PageSource | undefined> {
  const packed = await store.contents(path, 'bytes');
  if (!packed) return undefined;
  const bytes = await promisify(gunzip)(packed).catch(() => {
    throw new InputError(`The stored copy of ${path} is damaged. Remove its collection and index it again.`);
  });
  return { bytes, contentType, url, truncated };
}
