import { resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import { allowsCopy } from '../../../analysis/obstacles/robots-directives.ts';
import { type LoadAsset, webAssets } from '../../../fetching/assets.ts';
import { type Fetcher, patientFetcher } from '../../../fetching/fetcher.ts';
import { createPageService } from '../../../fetching/service.ts';
import { sql } from '../../../files/database.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import { sha256 } from '../../../files/signing.ts';
import { Collections } from '../../../search/collections/collections.ts';
import { configuredSources, createSearch, type Source } from '../../../search/search.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { ParsedStudy } from '../../definition/parse.ts';
import type { Path } from '../../definition/rules.ts';
import { readUrlList } from '../../inputs/urls.ts';
import { MAX_ASSET_CACHE_BYTES, MAX_PAGES_PER_TOPIC } from '../../limits.ts';
import {
  type Candidate,
  DEFAULT_PAGES_PER_TOPIC,
  NO_COPIES,
  type SuppliedPage,
  type Supply,
  type SupplyRequest,
  topResults,
} from './supply.ts';

function remembering(load: LoadAsset): LoadAsset {
  const cache = new LRUCache<string, PageSource>({
    maxSize: MAX_ASSET_CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
    fetchMethod: (url) => load(url),
    ignoreFetchAbort: true,
  });
  return (url) => cache.fetch(url);
}

/** The part of a supply that fetches pages by their addresses, under the same rules as a search. */
export function webPages(
  settings: Settings,
  fetcher: Fetcher = patientFetcher(settings),
  patient = true,
): Pick<Supply, 'remote' | 'pages' | 'close'> & { load(url: string): Promise<SuppliedPage> } {
  const service = createPageService(settings, fetcher);
  const loadAsset = remembering(webAssets(fetcher));

  async function load(url: string): Promise<SuppliedPage> {
    const answer = await service.source({ url }, { patient });
    if (answer.problem) throw new InputError(answer.problem.message);
    if (!allowsCopy(answer.page.robots)) throw new InputError(NO_COPIES);
    return { source: answer.source, loadAsset };
  }

  return {
    load,
    remote: true,
    pages: (urls = []) => urls.map((url) => ({ id: url, load: () => load(url) })),
    close: () => service.close(),
  };
}

/** A topic's results are kept, with a hash of what was asked, so that a second run asks nothing twice. */
interface Listing {
  asked: string;
  candidates: Candidate[];
}

/**
 * Checks that the providers at a setting of the study file let a study store their results. `configured` stands for
 * those of the settings. An address is NAME or NAME=URL, and may hold a password.
 */
export function storableProviders(
  parsed: ParsedStudy,
  setting: Path,
  listed: string[] | 'configured',
  settings: Settings,
): { addresses: string[]; names: string[] } {
  const addresses = listed === 'configured' ? settings.providers : listed;
  let sources: Source[];
  try {
    sources = configuredSources({ ...settings, providers: addresses }, new Collections(settings));
  } catch (error) {
    throw error instanceof InputError ? parsed.fault(setting, `cannot be used. ${error.message}`) : error;
  }
  if (sources.length === 0) throw parsed.fault(setting, 'is "configured", but the settings name no provider');
  for (const { info, remote } of sources) {
    if (!remote) throw parsed.fault(setting, 'includes a collection. Name that under "collection"');
    if (info.allowsStorage) continue;
    throw parsed.fault(setting, `cannot be ${info.name}, because a study stores its results. ${info.storageTerms}`);
  }
  return { addresses, names: sources.map(({ info }) => info.name) };
}

export async function providerSupply({ db, parsed, settings, providers = [] }: SupplyRequest): Promise<Supply> {
  const { name, pages } = parsed.definition;
  const perTopic = pages.perTopic ?? DEFAULT_PAGES_PER_TOPIC;
  const fetcher = patientFetcher(settings);
  const search = createSearch(
    { ...settings, providers, providerDeadlineMs: fetcher.deadlineMs },
    new Collections(settings),
  );

  return {
    ...webPages(settings, fetcher),
    perTopic,
    async candidates({ id, query }) {
      const asked = sha256(JSON.stringify([providers, query, perTopic]));
      const stored = sql<{ listing: string | null }>(db, 'SELECT listing FROM topics WHERE study = ? AND id = ?');
      const listing = JSON.parse(stored.get(name, id)!.listing ?? 'null') as Listing | null;
      if (listing?.asked === asked) return listing.candidates;

      const results = await topResults(search, { query }, perTopic);
      const candidates = results.map(({ url, title, snippet }) => ({ id: url, title, snippet }));
      const keep = sql(db, 'UPDATE topics SET listing = ? WHERE study = ? AND id = ?');
      keep.run(JSON.stringify({ asked, candidates } satisfies Listing), name, id);
      return candidates;
    },
  };
}

export async function urlSupply({ parsed, folder, settings, topics }: SupplyRequest): Promise<Supply> {
  const { urls: file, perTopic } = parsed.definition.pages;
  const refusal = (message: string): Error => parsed.fault(['pages', 'urls'], message);
  const lists = new Map(topics.map(({ id }) => [id, new Map<string, Candidate>()]));
  for (const { topic, url, title, snippet } of await readUrlList(resolve(folder, file!))) {
    if (topic === undefined && topics.length > 1) {
      throw refusal(`does not say which topic ${url} is for. Put a topic's id before each address`);
    }
    lists.get(topic ?? topics[0].id)?.set(url, { id: url, title, snippet });
  }
  const longest = Math.max(...[...lists.values()].map(({ size }) => size));
  if (longest === 0) throw refusal("has none of the study's topics");
  if (!perTopic && longest > MAX_PAGES_PER_TOPIC) {
    throw refusal(`has ${longest} addresses for one topic, and the limit is ${MAX_PAGES_PER_TOPIC}. Set perTopic`);
  }
  return {
    ...webPages(settings),
    perTopic: perTopic ?? longest,
    candidates: async ({ id }) => [...lists.get(id)!.values()],
  };
}
