import { setMaxListeners } from 'node:events';
import { type PageProblem, problemOf } from '../fetching/problems.ts';
import type { PageAnswer, PageService, Summarised, SummaryRequest } from '../fetching/types.ts';
import { logBug } from '../files/input-error.ts';
import { MAX_SEARCHES_WITH_SUMMARIES, SHOWN_SNIPPET_LENGTH, MAX_SUMMARIES_PER_PAGE } from './limits.ts';
import type { ListedPage, ListedPages } from './listed-pages.ts';
import type { Hit } from './types.ts';

export type SummaryAnswer = PageAnswer<Summarised>;

export interface SummariesRequest extends Omit<SummaryRequest, 'priority'> {
  /** They are for a results page, where they link into their pages and need not repeat the snippets. */
  onPage?: boolean;
  deadlineMs: number;
  /** Aborted when the person leaves. */
  signal: AbortSignal;
}

export const LATE = problemOf('timeout', 'Not ready in time');
const STOPPING = problemOf('cancelled', 'Not read, because the server is stopping');
const FAR_DOWN = problemOf('deferred', 'Not read yet');

export function besideSnippet(snippet = ''): Pick<SummaryRequest, 'snippet' | 'quoted'> {
  return { snippet: snippet.slice(0, SHOWN_SNIPPET_LENGTH), quoted: true };
}

/** Gets the summaries of a search's results, under one deadline. No answer ever rejects or comes after it. */
export class Summaries {
  readonly #pages: PageService;
  readonly #listed: ListedPages;
  /** One for each search that is waiting; its reason, once aborted, is the problem to show. */
  readonly #waiting = new Set<AbortController>();
  #stopped = false;

  constructor(pages: PageService, listed: ListedPages) {
    this.#pages = pages;
    this.#listed = listed;
  }

  forResults(
    results: (ListedPage & Partial<Hit>)[],
    { deadlineMs, signal, onPage, ...options }: SummariesRequest,
  ): Promise<SummaryAnswer>[] {
    const refusal = this.#refusal(signal);
    if (refusal) return results.map(async () => ({ problem: refusal }));

    const work = new AbortController();
    setMaxListeners(0, work.signal);
    const givenUp = new Promise<SummaryAnswer>((resolve) =>
      work.signal.addEventListener('abort', () => resolve({ problem: work.signal.reason as PageProblem })),
    );
    const timer = setTimeout(() => work.abort(LATE), deadlineMs);
    signal.addEventListener('abort', () => work.abort(problemOf('cancelled')));
    this.#waiting.add(work);

    const answers = results.map(async (result, rank) => {
      if (rank >= MAX_SUMMARIES_PER_PAGE) return { problem: FAR_DOWN };
      const own = { startAt: result.section?.startAt, ...(onPage && besideSnippet(result.snippet)) };
      return Promise.race([givenUp, this.forPage(result, { ...options, ...own, priority: rank, signal: work.signal })]);
    });
    void Promise.all(answers).then(() => {
      clearTimeout(timer);
      this.#waiting.delete(work);
    });
    return answers;
  }

  async forPage(page: ListedPage, request: SummaryRequest): Promise<SummaryAnswer> {
    try {
      return await this.#pages.summarize(await this.#listed.targetOf(page), request);
    } catch (error) {
      if (!request.signal?.aborted) logBug(error);
      return { problem: problemOf('unreadable') };
    }
  }

  /** Ends every wait at once, so that open results pages are completed before the server stops. */
  stop(): void {
    this.#stopped = true;
    for (const work of this.#waiting) work.abort(STOPPING);
  }

  #refusal(signal: AbortSignal): PageProblem | undefined {
    if (signal.aborted) return problemOf('cancelled');
    if (this.#stopped) return STOPPING;
    return this.#waiting.size >= MAX_SEARCHES_WITH_SUMMARIES ? problemOf('busy') : undefined;
  }
}
