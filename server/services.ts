import { Fetcher } from '../fetching/fetcher.ts';
import { createPageService } from '../fetching/service.ts';
import type { PageService } from '../fetching/types.ts';
import { Signer, signingKey } from '../files/signing.ts';
import { Collections } from '../search/collections/collections.ts';
import { ListedPages } from '../search/listed-pages.ts';
import { createSearch } from '../search/search.ts';
import { Summaries } from '../search/summaries.ts';
import type { Search } from '../search/types.ts';
import type { Settings } from '../settings/schema.ts';
import { StudyService } from '../study/service.ts';
import { Inspector } from './inspector/service.ts';

export interface Services {
  settings: Settings;
  signer: Signer;
  collections: Collections;
  search: Search;
  pages: PageService;
  listed: ListedPages;
  summaries: Summaries;
  studies: StudyService;
  inspector: Inspector;
  close(): Promise<void>;
}

/** The one place that joins the server's parts. It starts no thread and opens no port. */
export function createServices(settings: Settings): Services {
  const signer = new Signer(signingKey(settings));
  const fetcher = new Fetcher(settings);
  const collections = new Collections(settings);
  const search = createSearch(settings, collections, fetcher.allowances);
  const pages = createPageService(settings, fetcher);
  const listed = new ListedPages(signer, collections);
  const studies = new StudyService(settings);
  const inspector = new Inspector({ settings, fetcher, pages, collections });
  return {
    settings,
    signer,
    collections,
    search,
    pages,
    listed,
    summaries: new Summaries(pages, listed),
    studies,
    inspector,
    async close() {
      await Promise.all([pages.close(), collections.close(), studies.close(), inspector.close()]);
    },
  };
}
