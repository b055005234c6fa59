import { randomBytes } from 'node:crypto';
import { Fetcher } from '../fetching/fetcher.ts';
import { createPageService } from '../fetching/service.ts';
import type { PageService } from '../fetching/types.ts';
import { Signer } from '../files/signing.ts';
import type { Settings } from '../settings/schema.ts';
import { type Bang, bangsOf, withBang } from './bangs.ts';
import { Collections } from './collections/collections.ts';
import { ListedPages } from './listed-pages.ts';
import { createSearch } from './search.ts';
import { Summaries } from './summaries.ts';
import type { Search } from './types.ts';

export interface SearchServices {
  settings: Settings;
  fetcher: Fetcher;
  collections: Collections;
  /** It heeds the bangs that choose a collection or a provider. */
  search: Search;
  bangs(): Promise<Bang[]>;
  pages: PageService;
  listed: ListedPages;
  summaries: Summaries;
  close(): Promise<void>;
}

/** Joins all that searching and reading take. It starts no thread. Only a server needs a signer that outlasts it. */
export function createSearchServices(
  settings: Settings,
  signer: Signer = new Signer(randomBytes(32).toString('hex')),
): SearchServices {
  const fetcher = new Fetcher(settings);
  const collections = new Collections(settings);
  const pages = createPageService(settings, fetcher);
  const listed = new ListedPages(signer, collections);
  const search = createSearch(settings, collections);
  const bangs = async (): Promise<Bang[]> => bangsOf(settings.bangs, await collections.list(), search.providers);
  return {
    bangs,
    settings,
    fetcher,
    collections,
    pages,
    listed,
    search: {
      ...search,
      async search(request, signal) {
        const reply = await search.search(await withBang(request, bangs), signal);
        listed.remember(reply.results);
        return reply;
      },
    },
    summaries: new Summaries(pages, listed),
    async close() {
      await Promise.all([pages.close(), collections.close()]);
    },
  };
}
