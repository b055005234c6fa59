import { patientFetcher } from '../../../fetching/fetcher.ts';
import { InputError } from '../../../files/input-error.ts';
import { sql } from '../../../files/statements.ts';
import { Collections } from '../../../search/collections/collections.ts';
import { createSearch } from '../../../search/search.ts';
import type { Search } from '../../../search/types.ts';
import { hashOf } from '../../store/material.ts';
import { topResults } from './results.ts';
import { type Candidate, DEFAULT_PAGES_PER_TOPIC, type Supply, type SupplyRequest } from './types.ts';
import { webPages } from './web.ts';

/** A topic's results are kept, with a hash of what was asked, so that a second run asks nothing twice. */
interface Listing {
  asked: string;
  candidates: Candidate[];
}

export async function providerSupply(request: SupplyRequest): Promise<Supply> {
  const { db, parsed, settings } = request;
  const { name, pages } = parsed.definition;
  const providers = request.providers ?? (Array.isArray(pages.providers) ? pages.providers : settings.providers);
  const perTopic = pages.perTopic ?? DEFAULT_PAGES_PER_TOPIC;
  const refusal = (message: string): Error => parsed.fault(['pages', 'providers'], message);
  const fetcher = patientFetcher(settings);
  let search: Search;
  try {
    search = createSearch(
      { ...settings, providers, providerDeadlineMs: fetcher.deadlineMs },
      new Collections(settings),
      fetcher.allowances,
    );
  } catch (error) {
    throw error instanceof InputError && !request.providers ? refusal(`cannot be used. ${error.message}`) : error;
  }
  const forbidding = search.providers.find(({ allowsStorage }) => !allowsStorage);
  if (forbidding) {
    throw refusal(`cannot be ${forbidding.name}, because a study stores its results. ${forbidding.storageTerms}`);
  }

  return {
    ...webPages(settings, fetcher),
    perTopic,
    providers: search.providers.map((provider) => provider.name),
    async candidates({ id, query }) {
      const asked = hashOf(JSON.stringify([providers, query, perTopic]));
      const stored = sql<{ listing: string | null }>(db, 'SELECT listing FROM topics WHERE study = ? AND id = ?');
      const listing = JSON.parse(stored.get(name, id)!.listing ?? 'null') as Listing | null;
      if (listing?.asked === asked) return listing.candidates;

      const results = await topResults(search, { query }, perTopic);
      if (results.some((result) => result.stored)) throw refusal('includes a collection. Name that under "collection"');
      const candidates = results.map(({ url, title, snippet }) => ({ id: url, title, snippet }));
      const keep = sql(db, 'UPDATE topics SET listing = ? WHERE study = ? AND id = ?');
      keep.run(JSON.stringify({ asked, candidates } satisfies Listing), name, id);
      return candidates;
    },
  };
}
