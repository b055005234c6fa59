import { Allowances } from '../fetching/allowances.ts';
import { InputError } from '../files/input-error.ts';
import type { Collections } from './collections/collections.ts';
import { MAX_QUERY_LENGTH } from './limits.ts';
import { merge } from './merge.ts';
import { readOperators } from './operators.ts';
import { oneLine } from './providers/answer.ts';
import type { ClientSettings } from './providers/client.ts';
import type { Answer, Fault } from './providers/types.ts';
import { collectionSource, configuredSources, type Source } from './sources.ts';
import type { Search, SearchReply, SearchRequest } from './types.ts';

const ANY_AGE: Fault = { kind: 'unsupported', reason: 'cannot search by time, so its results are of any age' };

/** Give it the page fetcher's `allowances`, so that searches and pages share what Wikimedia allows. */
export function createSearch(
  settings: ClientSettings,
  collections: Collections,
  allowances: Allowances = new Allowances(settings),
): Search {
  const web = configuredSources(settings, collections, allowances);
  return {
    providers: web.map((source) => source.info),
    async search(given, signal) {
      if (given.query.length > MAX_QUERY_LENGTH) {
        throw new InputError(`The query is too long: it may have ${MAX_QUERY_LENGTH} characters.`);
      }
      const request = { ...given, query: oneLine(given.query) };
      const { collection } = request;
      const scope = collection
        ? [collectionSource({ name: collection, collection }, collections)]
        : narrow(web, request);
      const sources = request.query ? scope : [];
      return combine(sources, await Promise.all(sources.map((source) => source.ask(request, signal))), request);
    },
  };
}

/** The providers that the person chose and that can do what was asked. Each test is dropped if none passes it. */
function narrow(sources: Source[], { providers, timeRange }: SearchRequest): Source[] {
  const prefer = (all: Source[], test: (source: Source) => unknown): Source[] =>
    all.some(test) ? all.filter(test) : all;
  const chosen = prefer(sources, ({ info }) => providers?.includes(info.name));
  return prefer(chosen, ({ filtersByTime }) => filtersByTime || !timeRange);
}

function combine(sources: Source[], answers: Answer[], request: SearchRequest): SearchReply {
  // Some providers read `site:` as a word, so it is applied here as well.
  const { sites, excludedSites } = readOperators(request.query);
  const results = merge(
    sources.map(({ info }, at) => ({ provider: info.name, hits: answers[at].hits })),
    { only: sites, blocked: [...(request.blockedSites ?? []), ...excludedSites], raised: request.raisedSites },
  );
  const shown = new Set(results.flatMap((result) => result.providers));
  const failures = sources.flatMap(({ info, filtersByTime }, at) => {
    const ignoredTime = request.timeRange && !filtersByTime && shown.has(info.name);
    const fault = answers[at].fault ?? (ignoredTime ? ANY_AGE : undefined);
    return fault ? [{ provider: info.name, ...fault }] : [];
  });
  const remote = answers.filter((_, at) => sources[at].remote);
  const others = (part: 'suggestions' | 'corrections'): string[] =>
    [...new Set(answers.flatMap((answer) => answer[part] ?? []))].filter((phrase) => phrase !== request.query);
  const credits = sources.flatMap(({ info, credit }) => (credit && shown.has(info.name) ? [credit] : []));
  return {
    results,
    failures,
    offline: remote.length > 0 && remote.every((answer) => answer.fault?.kind === 'unreachable'),
    suggestions: others('suggestions'),
    corrections: others('corrections'),
    correctedQuery: answers.find((answer) => answer.correctedQuery)?.correctedQuery,
    hasMore: answers.some((answer) => answer.hasMore),
    credits: [...new Map(credits.map((credit) => [credit.label, credit])).values()],
  };
}
