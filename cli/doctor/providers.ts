import { Collections } from '../../search/collections/collections.ts';
import { createSearch } from '../../search/search.ts';
import type { FailureKind, Search } from '../../search/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { examine, type Finding, ok, problem, type Verdict } from './finding.ts';

const TEST_QUERY = 'rainforest';

const ADVICE: Record<FailureKind, string> = {
  unreachable: 'Check its address, the network and the proxy setting.',
  timeout: 'If it is always this slow, raise providerDeadlineMs.',
  'rate-limited': 'Wait, or check your plan with it.',
  refused: 'Check its key and its settings; docs/providers.md has the details.',
  failed: 'Check that its address is right; docs/providers.md lists the paths that are asked.',
  unsupported: '',
};

/** Sends each configured provider one search. */
export async function examineProviders(settings: Settings): Promise<Finding[]> {
  const collections = new Collections(settings);
  const search = createSearch(settings, collections);
  const findings = search.providers.map(({ name }) => examine(`Provider ${name}`, () => tryProvider(search, name)));
  return Promise.all(findings).finally(() => collections.close());
}

async function tryProvider(search: Search, name: string): Promise<Verdict> {
  const { results, failures } = await search.search({ query: TEST_QUERY, providers: [name] });
  const [failure] = failures;
  if (failure) return problem(`It ${failure.reason}. ${ADVICE[failure.kind]}`);
  return ok(`It answers. Results for "${TEST_QUERY}": ${results.length}.`);
}
