import { setMaxListeners } from 'node:events';
import { DEFAULT_WORDS } from '../../analysis/summary/limits.ts';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import { createPageService } from '../../fetching/service.ts';
import { InputError } from '../../files/input-error.ts';
import { linkInto } from '../../presentation/text-fragment.ts';
import { bangsOf, withBang } from '../../search/bangs.ts';
import { Collections } from '../../search/collections/collections.ts';
import { SAMPLE_NAME } from '../../search/collections/sample.ts';
import { RESULTS_PER_PAGE } from '../../search/providers/limits.ts';
import { createSearch } from '../../search/search.ts';
import { searxngReply } from '../../search/searxng-reply.ts';
import { ownAddress } from '../../search/stored-url.ts';
import { LATE, type SummaryAnswer } from '../../search/summaries.ts';
import type {
  ProviderInfo,
  SafeSearch,
  Search,
  SearchReply,
  SearchRequest,
  SearchResult,
  TimeRange,
} from '../../search/types.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import type { Settings } from '../../settings/schema.ts';
import { printable } from '../messages.ts';
import { type Terminal, terminalOf, writeTree } from '../pages/tree-text.ts';

/** In the order of their numbers. */
export const SAFE_SEARCH = ['off', 'moderate', 'strict'];

/** Ten summaries of this length can still be skimmed in a terminal. */
export const SHOWN_WORDS = 60;

export interface SearchOptions {
  collection?: string;
  page: number;
  limit?: number;
  asTyped?: boolean;
  ranking: SearchRequest['ranking'];
  topics?: string;
  depth?: number;
  format?: 'trec';
  language?: string;
  timeRange?: TimeRange;
  safeSearch: string;
  words?: number;
  method?: string;
  structure?: string;
  summaries: boolean;
  json?: boolean;
}

export async function runSearch(query: string, options: SearchOptions, settings: Settings): Promise<void> {
  const { collection, page, asTyped, ranking, language, timeRange, method, structure, json } = options;
  const { words = json ? DEFAULT_WORDS : SHOWN_WORDS } = options;
  const collections = new Collections(settings);
  const search = createSearch(settings, collections);
  const pages = createPageService(settings);
  try {
    const safeSearch = SAFE_SEARCH.indexOf(options.safeSearch) as SafeSearch;
    const request = await withBang(
      { query, collection, page, language, timeRange, safeSearch, asTyped, ranking },
      // The sample is made when it is first searched, so it may not be listed yet.
      async () =>
        bangsOf(
          settings.bangs,
          [...(await collections.list()), ...(settings.sampleCollection ? [{ name: SAMPLE_NAME }] : [])],
          search.providers,
        ),
    );
    if (!request.query.trim()) throw new InputError('Give something to search for.');
    // Threads start while the search is under way. Whatever stops one is reported with the first summary.
    if (options.summaries) pages.start().catch(() => {});
    if (request.collection === SAMPLE_NAME) await collections.addSample();
    // A server lets an upgrade go on behind its searches. Here it would end with the command.
    if (request.collection) await collections.upgrade(request.collection);
    const { reply, lastPage } = await searchUpTo(options.limit, search, request);

    const signal = AbortSignal.timeout(settings.summaryDeadlineMs);
    setMaxListeners(0, signal);
    const summarise = async ({ url, stored, section }: SearchResult, priority: number): Promise<SummaryAnswer> => {
      const target = stored ? await collections.target(stored, structure ? { asBytes: true } : {}) : { url };
      const asked = { query: reply.query, startAt: section?.startAt, words, method, structure };
      const answer = await pages.summarize(target, { ...asked, priority, signal });
      return answer.problem?.kind === 'cancelled' ? { problem: LATE } : answer;
    };
    const answers = options.summaries ? reply.results.map(summarise) : [];
    // Each is shown as soon as those above it are. A fault further down waits for its turn.
    void Promise.allSettled(answers);

    if (json) {
      const origin = configuredOrigin(settings);
      const found = { query, reply, answers: await Promise.all(answers), origin };
      console.log(JSON.stringify(searxngReply(found, settings)));
    } else {
      const terminal = terminalOf(process.stdout);
      if (reply.correctedQuery) console.log(correctionText(reply.correctedQuery));
      for (const [rank, result] of reply.results.entries())
        console.log(resultText(rank + 1, result, await answers[rank], reply.query, terminal));
      for (const line of closingLines(reply, lastPage)) console.log(line);
    }
    const names = reply.offline ? (await collections.list()).map(({ name }) => name) : [];
    for (const warning of warningsOf(reply, search.providers, names)) console.error(`skimtree: ${warning}`);
    if ((await Promise.all(answers)).some(({ problem }) => problem?.kind === 'private-address')) {
      console.error('skimtree: To summarise pages at a private address, add --allow-host HOST.');
    }
    if (reply.results.length === 0 && reply.failures.length > 0) process.exitCode = 1;
  } finally {
    await Promise.all([pages.close(), collections.close()]);
  }
}

/** A collection gives a page of any length. A provider is asked for one page after another until there are enough. */
async function searchUpTo(
  limit: number | undefined,
  search: Search,
  request: SearchRequest & { page: number },
): Promise<{ reply: SearchReply; lastPage: number }> {
  const wantsMore = limit !== undefined && limit > RESULTS_PER_PAGE;
  const asked = { ...request, limit: wantsMore ? limit : undefined };
  const reply = await search.search(asked);
  let lastPage = request.page;
  while (wantsMore && reply.results.length < limit && reply.hasMore && reply.failures.length === 0) {
    const { results, failures, hasMore } = await search.search({ ...asked, page: ++lastPage });
    const fresh = results.filter(({ url }) => !reply.results.some((earlier) => earlier.url === url));
    reply.results.push(...fresh);
    Object.assign(reply, { failures, hasMore: hasMore && fresh.length > 0 });
  }
  return { reply: { ...reply, results: reply.results.slice(0, limit) }, lastPage };
}

const INDENT = '   ';

/** One result, with its snippet and, under that, its summary or the reason that it has none. */
function resultText(
  rank: number,
  result: SearchResult,
  answer: SummaryAnswer | undefined,
  query: string,
  terminal: Terminal,
): string {
  const { title, stored, originalUrl, providers, snippet, section } = result;
  const paragraph = {
    kind: 'text',
    block: 'paragraph',
    text: snippet,
    marks: markWords(snippet, queryWords(query)),
  } as const;
  // The first is what `skimtree read` takes.
  const address = ownAddress(result);
  const place = [linkInto(address, section?.anchor), stored?.collection ?? providers.join(', ')];
  if (originalUrl && originalUrl !== address) place.push(originalUrl);
  const parts = [
    writeTree({ title: `${rank}. ${title}`, sections: [] }, terminal).trimEnd(),
    printable(INDENT + place.join(' · ')),
    section && printable(INDENT + section.headings.join(' › ')),
    snippet && writeTree({ title: '', sections: [paragraph] }, terminal, INDENT),
  ];
  if (answer?.problem) parts.push(`${INDENT}(${answer.problem.message})`);
  else if (answer) {
    const tree = writeTree({ title: '', sections: answer.summary.sections }, terminal, `${INDENT}│ `);
    parts.push(tree, answer.page.partial ? `${INDENT}(${PARTIAL_LABELS[answer.page.partial]})` : '');
  }
  return `${parts.filter(Boolean).join('\n')}\n`;
}

function correctionText(correctedQuery: string): string {
  return printable(`Showing results for "${correctedQuery}". To search for what you typed, add --as-typed.\n`);
}

function closingLines(
  { results, failures, corrections, suggestions, hasMore, credits }: SearchReply,
  page: number,
): string[] {
  const credited = credits.map(({ label, licence }) => (licence ? `${label} (${licence})` : label));
  return [
    results.length === 0 && failures.length === 0 && 'No results.',
    corrections.length > 0 && `Did you mean: ${corrections.join(' · ')}`,
    suggestions.length > 0 && `Related: ${suggestions.join(' · ')}`,
    hasMore && `For more, add --page ${page + 1}.`,
    credited.length > 0 && `Results from ${credited.join(', ')}.`,
  ].filter((line) => line !== false);
}

function warningsOf({ failures, offline }: SearchReply, providers: ProviderInfo[], collections: string[]): string[] {
  const warnings = failures.map(({ provider, reason, restSeconds }) => {
    const label = providers.find(({ name }) => name === provider)?.label ?? provider;
    return printable(`${label} ${reason}.${restSeconds ? ` Try again in ${restSeconds} s.` : ''}`);
  });
  const choices = (collections.length > 0 ? collections : [SAMPLE_NAME]).map((name) => `--collection ${name}`);
  if (offline) warnings.push(`The network seems to be down. To search without it, add ${choices.join(' or ')}.`);
  return warnings;
}
