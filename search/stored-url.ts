import { pathOfUrl } from './collections/names.ts';
import type { Hit, StoredPageKey } from './types.ts';

/** Where the server shows a collection's page. The path keeps its folders, so relative links between pages work. */
export function storedUrl({ collection, path }: StoredPageKey): string {
  return `/collections/${[collection, ...path.split('/')].map(encodeURIComponent).join('/')}`;
}

/** The address that names a result alone. A document with an id of its own may share its original one with others. */
export function ownAddress({ url, stored, originalUrl }: Hit): string {
  return originalUrl && stored?.path === pathOfUrl(originalUrl) ? originalUrl : url;
}
