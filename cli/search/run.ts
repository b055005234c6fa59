import { setMaxListeners } from 'node:events';
import { DEFAULT_WORDS } from '../../analysis/summary/limits.ts';
import { createPageService } from '../../fetching/service.ts';
import { InputError } from '../../files/input-error.ts';
import { Collections } from '../../search/collections/collections.ts';
import { SAMPLE_NAME } from '../../search/collections/sample.ts';
import { createSearch } from '../../search/search.ts';
import { searxngReply } from '../../search/searxng-reply.ts';
import { LATE, type SummaryAnswer } from '../../search/summaries.ts';
import type { SafeSearch, SearchResult } from '../../search/types.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import type { Settings } from '../../settings/schema.ts';
import { terminalOf } from '../pages/tree-text.ts';
import { SAFE_SEARCH, type SearchOptions, SHOWN_WORDS } from './options.ts';
import { closingLines, resultText, warningsOf } from './text.ts';

export async function runSearch(query: string, options: SearchOptions, settings: Settings): Promise<void> {
  if (!query.trim()) throw new InputError('Give something to search for.');
  const { collection, page, language, timeRange, method, structure, json } = options;
  const { words = json ? DEFAULT_WORDS : SHOWN_WORDS } = options;
  const collections = new Collections(settings);
  const search = createSearch(settings, collections);
  const pages = createPageService(settings);
  try {
    if (collection === SAMPLE_NAME) await collections.addSample();
    // A thread starts while the providers answer. Whatever stops it is reported with the first summary.
    if (options.summaries) pages.start().catch(() => {});
    const safeSearch = SAFE_SEARCH.indexOf(options.safeSearch) as SafeSearch;
    const reply = await search.search({ query, collection, page, language, timeRange, safeSearch });
    reply.results = reply.results.slice(0, options.limit);

    const signal = AbortSignal.timeout(settings.summaryDeadlineMs);
    setMaxListeners(0, signal);
    const summarise = async ({ url, stored }: SearchResult, priority: number): Promise<SummaryAnswer> => {
      const target = stored ? await collections.target(stored, structure ? { asBytes: true } : {}) : { url };
      const answer = await pages.summarize(target, { query, words, method, structure, priority, signal });
      return answer.problem?.kind === 'cancelled' ? { problem: LATE } : answer;
    };
    const answers = options.summaries ? reply.results.map(summarise) : [];
    // Each is shown as soon as those above it are. A fault further down waits for its turn.
    void Promise.allSettled(answers);

    if (json) {
      const origin = configuredOrigin(settings);
      console.log(
        JSON.stringify(searxngReply({ ...settings, query, reply, answers: await Promise.all(answers), origin })),
      );
    } else {
      const terminal = terminalOf(process.stdout);
      for (const [rank, result] of reply.results.entries())
        console.log(resultText(rank + 1, result, await answers[rank], query, terminal));
      for (const line of closingLines(reply, page)) console.log(line);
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
