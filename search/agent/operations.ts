import { inlineText } from '../../analysis/replies/frame.ts';
import { type FoundPage, searchReply } from '../../analysis/replies/search-reply.ts';
import { wordsWithin } from '../../analysis/replies/tokens.ts';
import { type PageProblem, PARTIAL_LABELS } from '../../fetching/problems.ts';
import { HttpError, InputError } from '../../files/input-error.ts';
import type { ListedPage } from '../listed-pages.ts';
import type { SearchServices } from '../services.ts';
import type { SummaryAnswer } from '../summaries.ts';
import type { SearchReply, SearchRequest, SearchResult } from '../types.ts';
import {
  DEFAULT_READ_TOKENS,
  DEFAULT_RESULTS,
  DEFAULT_SEARCH_TOKENS,
  parseArguments,
  readArguments,
  searchArguments,
} from './arguments.ts';

/** Who calls, and through what. */
export interface Caller {
  /** Where this caller reaches the server, which a collection's addresses start with. */
  origin: string;
  /** Whether a public page that no search listed may be read. */
  readsAnyAddress: boolean;
  signal?: AbortSignal;
  /** What the caller's own way of searching adds, such as blocked sites. */
  request?: Partial<SearchRequest>;
}

const NOTE_TOKENS = 30;

/** Searches, and gives the passages that answer as Markdown. A failure is an InputError that says what to do next. */
export async function search(services: SearchServices, given: unknown, caller: Caller): Promise<string> {
  const { limit = DEFAULT_RESULTS, max_tokens, time_range, ...rest } = parseArguments(searchArguments, given);
  const maxTokens = max_tokens ?? DEFAULT_SEARCH_TOKENS;
  const { signal = new AbortController().signal } = caller;
  const reply = await services.search.search({ ...rest, limit, timeRange: time_range, ...caller.request }, signal);
  const results = reply.results.slice(0, limit);
  const notes = notesOn(reply);
  if (results.length === 0 && reply.failures.length > 0) {
    throw new HttpError(502, [...notes, await otherScopes(services, rest.collection)].join(' '));
  }
  if (results.length === 0) {
    const isFiltered = rest.language ?? time_range ?? caller.request?.language ?? caller.request?.timeRange;
    notes.unshift(`Nothing was found. Try fewer or other words${isFiltered ? ', or no filter' : ''}.`);
  }

  const query = reply.correctedQuery ?? rest.query;
  // No snippet is shown beside the passages, so they must not give way to one.
  const withoutSnippets = results.map((result) => ({ ...result, snippet: '' }));
  const answers = await Promise.all(
    services.summaries.forResults(withoutSnippets, {
      query,
      words: wordsWithin(maxTokens),
      withSections: true,
      deadlineMs: services.settings.jsonDeadlineMs,
      signal,
    }),
  );
  signal.throwIfAborted();
  const pages = results.map((result, rank) => foundPage(result, answers[rank], caller));
  const summaries = pages.flatMap(({ summary }) => summary ?? []);
  if (summaries.length > 0 && !summaries.some(({ matched }) => matched)) {
    notes.unshift('No page that was read has any of the query’s words. Try other words.');
  }
  return searchReply(query, pages, notes, maxTokens);
}

/** Reads one page, a section of it or its best passages, as Markdown. */
export async function read(services: SearchServices, given: unknown, caller: Caller): Promise<string> {
  const { url, section, query, max_tokens: maxTokens = DEFAULT_READ_TOKENS } = parseArguments(readArguments, given);
  const address = URL.parse(url, url.startsWith('/collections/') ? caller.origin : undefined);
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new InputError(
      'Give "url" as search gave it, starting with http://, https:// or /collections/. No local file is read.',
    );
  }
  const fragment = new URLSearchParams(`=${address.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get('');
  address.hash = '';
  const page: ListedPage | undefined = await services.listed.find(address, caller.origin);
  if (!page && !caller.readsAnyAddress) {
    throw new HttpError(
      403,
      'This server reads only its collections and the pages that it listed. Search for the page first.',
    );
  }
  const answer = await services.pages.read(
    await services.listed.targetOf(page ?? { url: address.href }),
    { url: address.href, section, fragment: fragment || undefined, query, maxTokens },
    { signal: caller.signal },
  );
  caller.signal?.throwIfAborted();
  if (answer.problem) throw refusalOf(answer.problem);
  return answer.markdown;
}

function foundPage(result: SearchResult, answer: SummaryAnswer, { origin }: Caller): FoundPage {
  const { title, snippet, publishedAt } = result;
  const url = result.url.startsWith('/') ? origin + result.url : result.url;
  if (answer.problem) {
    const { kind, message } = answer.problem;
    return { title, url, date: publishedAt, snippet: kind === 'no-snippet' ? '' : snippet, caveat: message };
  }
  const { summary, sections, page } = answer;
  const caveat = page.partial && PARTIAL_LABELS[page.partial];
  const date = publishedAt ?? summary.facts?.published;
  return { title: title || summary.title, url, date, snippet, summary, sections, caveat };
}

function notesOn({ correctedQuery, corrections, failures, credits }: SearchReply): string[] {
  return [
    ...(correctedQuery ? [`A word was corrected, so these are for: ${inlineText(correctedQuery, NOTE_TOKENS)}`] : []),
    ...corrections.slice(0, 1).map((phrase) => `Perhaps you meant: ${inlineText(phrase, NOTE_TOKENS)}`),
    ...failures.map(({ provider, reason }) => `${provider} ${inlineText(reason, NOTE_TOKENS)}.`),
    // Some providers' terms ask for this wherever their results are shown.
    ...credits.map(({ label, licence }) => `Results from ${label}${licence ? ` (${licence})` : ''}.`),
  ];
}

async function otherScopes({ collections }: SearchServices, asked?: string): Promise<string> {
  const names = (await collections.list()).map(({ name }) => name).filter((name) => name !== asked);
  return `Try again later${names.length > 0 ? `, or search a collection: ${names.join(', ')}` : ''}.`;
}

function refusalOf({ kind, message, retry }: PageProblem): HttpError {
  if (kind === 'private-address') {
    return new HttpError(403, `${message}. It is read only if Skimtree was started with --allow-host for its host.`);
  }
  const status = { gone: 404, robots: 403, 'no-snippet': 403, busy: 503 }[kind as string] ?? 502;
  return new HttpError(status, `${message}. ${retry ? 'Try again in a moment, or read' : 'Read'} another result.`);
}
