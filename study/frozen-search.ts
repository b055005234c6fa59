import type { Database } from 'better-sqlite3';
import { createPageService } from '../fetching/service.ts';
import type { PageService } from '../fetching/types.ts';
import { Signer, signingKey } from '../files/signing.ts';
import { Collections } from '../search/collections/collections.ts';
import { ListedPages } from '../search/listed-pages.ts';
import { createSearch } from '../search/search.ts';
import { Summaries } from '../search/summaries.ts';
import type { Search } from '../search/types.ts';
import type { Settings } from '../settings/schema.ts';
import { ensureIndex } from './search-index.ts';
import type { Study } from './store/rows.ts';

export interface FrozenSearch {
  collections: Collections;
  search: Search;
  summaries: Summaries;
}

/**
 * The searches of search studies. They take nothing from the server's settings that could change a result or a summary,
 * such as providers, a cluster or a model.
 */
export class FrozenSearches {
  readonly #settings: Settings;
  /** By the study's hash. */
  readonly #open = new Map<string, Promise<FrozenSearch>>();
  #pages?: PageService;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async of(db: Database, study: Study): Promise<FrozenSearch> {
    const hash = study.hash!;
    const known = this.#open.get(hash);
    if (known) {
      await known;
      // The study may have been deleted and imported again meanwhile.
      await ensureIndex(db, study, this.#settings.data);
      return known;
    }
    const opening = this.#openFor(db, study);
    this.#open.set(hash, opening);
    opening.catch(() => this.#open.delete(hash));
    return opening;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map(async (opening) => (await opening).collections.close()));
    await this.#pages?.close();
  }

  async #openFor(db: Database, study: Study): Promise<FrozenSearch> {
    const collections = new Collections({ data: await ensureIndex(db, study, this.#settings.data) });
    this.#pages ??= createPageService({ workers: this.#settings.workers });
    // The threads start before the first task's clock does.
    collections.warm();
    await this.#pages.start();
    return {
      collections,
      search: createSearch({ ...this.#settings, providers: [] }, collections),
      summaries: new Summaries(this.#pages, new ListedPages(new Signer(signingKey(this.#settings)), collections)),
    };
  }
}
