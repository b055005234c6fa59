import { InputError } from '../files/input-error.ts';
import { PoolError } from '../workers/pool-error.ts';
import { hasBang } from './bangs.ts';
import type { Collections } from './collections/collections.ts';
import { SAMPLE_NAME } from './collections/sample.ts';
import { MAX_QUERY_LENGTH } from './limits.ts';
import { EarlierPages, merge } from './merge.ts';
import { readOperators } from './operators.ts';
import { oneLine } from './providers/answer.ts';
import { type ClientSettings, ProviderClient } from './providers/client.ts';
import { chooseProviders, type CollectionChoice, type RemoteChoice, strayKeys } from './providers/configure.ts';
import { failed } from './providers/parts.ts';
import type { Answer, Fault } from './providers/types.ts';
import { isOnAnySite } from './sites.ts';
import {
  ALL_COLLECTIONS,
  type Credit,
  type Hit,
  type ProviderInfo,
  type Search,
  type SearchReply,
  type SearchRequest,
  type SearchResult,
} from './types.ts';

const ANY_AGE: Fault = { kind: 'unsupported', reason: 'cannot search by time, so its results are of any age' };

export function createSearch(settings: ClientSettings, collections: Collections): Search {
  const web = configuredSources(settings, collections);
  const earlierPages = new EarlierPages();
  return {
    providers: web.map((source) => source.info),
    async suggest(request, signal) {
      const lists = await Promise.all(narrow(web, request).map((source) => source.suggest?.(request, signal) ?? []));
      return [...new Set(lists.flat())];
    },
    async search(given, signal) {
      if (given.query.length > MAX_QUERY_LENGTH) {
        throw new InputError(`The query is too long: it may have ${MAX_QUERY_LENGTH} characters.`);
      }
      const engines = given.engines?.filter((engine) => !web.some(({ info }) => info.name === engine));
      const request = { ...given, query: oneLine(given.query), engines };
      const { collection } = request;
      const scope = collection
        ? [collectionSource({ name: collection, collection }, collections)]
        : narrow(web, request);
      const sources = request.query ? scope : [];
      const ask = (asked: SearchRequest): Promise<Answer[]> =>
        // Among the web's results, a collection must not change what the page says was searched for.
        Promise.all(
          sources.map((source) => source.ask({ ...asked, asTyped: asked.asTyped || sources.length > 1 }, signal)),
        );
      // One source keeps its own pages apart, nearly always. Two list the same results in different orders.
      const askAgain = async (asked: SearchRequest): Promise<Hit[]> => (await ask(asked)).flatMap(({ hits }) => hits);
      const [answers, cameEarlier] = await Promise.all([
        ask(request),
        earlierPages.before(request, sources.length > 1 ? askAgain : undefined),
      ]);
      const found = merge(sources.map(({ info }, at) => ({ provider: info.name, hits: answers[at].hits })));
      if (sources.length > 1 || sources[0]?.remote) earlierPages.remember(request, found);
      const fresh = found.filter((result) => !cameEarlier(result));
      const { results, blocked } = bySite(fresh, request);
      return {
        results,
        blocked,
        repeated: found.length - fresh.length,
        ...remarksOn(results, sources, answers, request),
      };
    },
  };
}

/** The providers that the person chose and that can do what was asked. Each test is dropped if none passes it. */
function narrow(sources: Source[], { query, providers, timeRange, categories, engines }: SearchRequest): Source[] {
  const prefer = (all: Source[], test: (source: Source) => unknown): Source[] =>
    all.some(test) ? all.filter(test) : all;
  const chosen = prefer(
    sources,
    ({ info, passesOn }) => providers?.includes(info.name) || (passesOn && engines?.length),
  );
  const isSpecial = hasBang(query) || (categories?.length && !categories.includes('general'));
  const able = prefer(chosen, ({ passesOn }) => passesOn || !isSpecial);
  return prefer(able, ({ filtersByTime }) => filtersByTime || !timeRange);
}

function bySite(found: SearchResult[], request: SearchRequest): Pick<SearchReply, 'results' | 'blocked'> {
  // Some providers read `site:` as a word, so it is applied here as well.
  const { sites, excludedSites } = readOperators(request.query);
  const wanted = found.filter(
    (hit) => (sites.length === 0 || isOnAnySite(hit, sites)) && !isOnAnySite(hit, excludedSites),
  );
  const kept = wanted.filter((hit) => !isOnAnySite(hit, request.blockedSites));
  const raised = (hit: Hit): number => Number(isOnAnySite(hit, request.raisedSites));
  return { results: kept.sort((a, b) => raised(b) - raised(a)), blocked: wanted.length - kept.length };
}

function remarksOn(
  results: SearchResult[],
  sources: Source[],
  answers: Answer[],
  request: SearchRequest,
): Omit<SearchReply, 'results' | 'blocked' | 'repeated'> {
  const shown = new Set(results.flatMap((result) => result.providers));
  const failures = sources.flatMap(({ info, filtersByTime }, at) => {
    const ignoredTime = request.timeRange && !filtersByTime && shown.has(info.name);
    const fault = answers[at].fault ?? (ignoredTime ? ANY_AGE : undefined);
    return fault ? [{ provider: info.name, ...fault }] : [];
  });
  const remote = answers.filter((_, at) => sources[at].remote);
  const others = (part: 'suggestions' | 'corrections'): string[] =>
    [...new Set(answers.flatMap((answer) => answer[part] ?? []))].filter((phrase) => phrase !== request.query);
  const passedOn = answers.flatMap((answer) => answer.passedOn ?? []);
  const correctedQuery = answers.find((answer) => answer.correctedQuery)?.correctedQuery;
  const credits = sources.flatMap(({ info, credit }) => (credit && shown.has(info.name) ? [credit] : []));
  return {
    failures,
    offline: remote.length > 0 && remote.every((answer) => answer.fault?.kind === 'unreachable'),
    suggestions: others('suggestions'),
    corrections: others('corrections'),
    query: correctedQuery ?? request.query,
    correctedQuery,
    passedOn: {
      answers: passedOn.flatMap((part) => part.answers),
      infoboxes: passedOn.flatMap((part) => part.infoboxes),
    },
    hasMore: answers.some((answer) => answer.hasMore),
    credits: [...new Map(credits.map((credit) => [credit.label, credit])).values()],
  };
}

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

function collectionSource({ name, collection, cluster }: CollectionChoice, collections: Collections): Source {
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
