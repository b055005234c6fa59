import type { LoadAsset } from '../../fetching/assets.ts';
import type { PageSource } from '../../files/file-type.ts';
import type { StoredPageKey } from '../types.ts';
import type { Collections } from './collections.ts';
import { baseOfPath, pathOfLink } from './names.ts';

/** What a stored page's relative references start from, and the way to those that its collection holds. */
export function storedAssets(
  collections: Collections,
  { collection, path }: StoredPageKey,
  source: PageSource,
): { base: string; load: LoadAsset } {
  return {
    base: source.url ?? baseOfPath(path),
    load: (url) => collections.source({ collection, path: pathOfLink(new URL(url)) }),
  };
}
