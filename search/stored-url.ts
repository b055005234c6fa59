import type { StoredPageKey } from './types.ts';

/** Where the server shows a collection's page. The path keeps its folders, so relative links between pages work. */
export function storedUrl({ collection, path }: StoredPageKey): string {
  return `/collections/${[collection, ...path.split('/')].map(encodeURIComponent).join('/')}`;
}
