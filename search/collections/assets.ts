import type { LoadAsset } from '../../fetching/assets.ts';
import type { PageSource } from '../../files/file-type.ts';
import type { StoredPageKey } from '../types.ts';
import type { Collections } from './collections.ts';
import { pathOfUrl, unescaped } from './names.ts';

/** Stands for the collection's root while the references of a page without an address are resolved. Never fetched. */
const ROOT = 'http://collection.invalid/';

/** What a stored page's relative references start from, and the way to those that its collection holds. */
export function storedAssets(
  collections: Collections,
  { collection, path }: StoredPageKey,
  source: PageSource,
): { base: string; load: LoadAsset } {
  const pathOf = (url: string): string =>
    url.startsWith(ROOT) ? unescaped(new URL(url).pathname.slice(1)) : pathOfUrl(url);
  return {
    base: source.url ?? ROOT + path.split('/').map(encodeURIComponent).join('/'),
    load: (url) => collections.source({ collection, path: pathOf(url) }),
  };
}
