import { InputError } from '../files/input-error.ts';
import { PoolError } from '../workers/pool-error.ts';
import type { Collections } from './collections/collections.ts';
import { SAMPLE_NAME } from './collections/sample.ts';
import { type ClientSettings, ProviderClient } from './providers/client.ts';
import { chooseProviders, type CollectionChoice, type RemoteChoice, strayKeys } from './providers/configure.ts';
import { failed } from './providers/parts.ts';
import type { Answer } from './providers/types.ts';
import { ALL_COLLECTIONS, type Credit, type ProviderInfo, type Search, type SearchRequest } from './types.ts';

/** A provider or a collection, as a search sees it. */
export interface Source {
  info: ProviderInfo;
  remote: boolean;
  filtersByTime: boolean;
  passesOn?: boolean;
  credit?: Credit;
  ask(request: SearchRequest, signal?: AbortSignal): Promise<Answer>;
  suggest?: Search['suggest'];
}

export function configuredSources(settings: ClientSettings, collections: Collections): Source[] {
  for (const name of strayKeys(settings)) console.error(`skimtree: no provider takes ${name}, so it is ignored.`);
  return chooseProviders(settings).map((choice) =>
    choice.provider ? remoteSource(choice, settings) : reportingFaults(collectionSource(choice, collections)),
  );
}

function remoteSource(choice: RemoteChoice, settings: ClientSettings): Source {
  const { name, provider } = choice;
  const { label, homepage, licence, storage, filtersByTime, passesOn } = provider;
  const client = new ProviderClient(choice, settings);
  const allowsStorage = storage.allowed || settings.storageAllowed.includes(name);
  return {
    info: {
      name,
      label: label + name.replace(/^[a-z]+-?/, ' ').trimEnd(),
      allowsStorage,
      storageTerms: storage.terms,
      wantsContact: Boolean(provider.requestsAMinute) && !settings.contact,
    },
    remote: true,
    filtersByTime,
    passesOn,
    credit: { label, url: homepage, licence },
    ask: (request, signal) => client.ask(request, signal),
    suggest: (request, signal) => client.suggest(request, signal),
  };
}

export function collectionSource({ name, collection, cluster }: CollectionChoice, collections: Collections): Source {
  const scope = collection ?? ALL_COLLECTIONS;
  const label = scope === ALL_COLLECTIONS ? 'Collections' : scope;
  return {
    info: { name, label, allowsStorage: true, storageTerms: 'The pages are your own.' },
    remote: false,
    filtersByTime: true,
    async ask(request, signal) {
      if (scope === SAMPLE_NAME && !cluster) await collections.addSample();
      return collections.search(scope, request, signal, { inCluster: Boolean(cluster) });
    },
  };
}

/** Among other providers, a missing or damaged collection must not cost their results. */
function reportingFaults(source: Source): Source {
  return {
    ...source,
    ask: (request, signal) =>
      source.ask(request, signal).catch((error: unknown) => {
        if (!(error instanceof InputError || error instanceof PoolError)) throw error;
        return failed({ kind: 'failed', reason: `could not be searched (${error.message.replace(/\.$/, '')})` });
      }),
  };
}
