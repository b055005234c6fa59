import { allowsCopy } from '../analysis/obstacles/robots-directives.ts';
import type { Outline } from '../analysis/structure/types.ts';
import { InputError } from '../files/input-error.ts';
import { packagePath } from '../files/package-path.ts';
import type { PageSettings, RenderingSettings } from '../settings/fetching.ts';
import { IDLE_MS } from '../workers/limits.ts';
import type * as tasks from '../workers/page-tasks.ts';
import { Pool } from '../workers/pool.ts';
import { Fetcher, parseAddress } from './fetcher.ts';
import {
  ANALYSIS_HEAP_MB,
  ANALYSIS_TIME_MS,
  MAX_PAGES_AT_ONCE,
  MAX_RESULT_PDF_PAGES,
  MAX_WAITING_PAGE_TASKS,
} from './limits.ts';
import { asPageError, type LoadedPage, loadPage } from './loader.ts';
import { PageCache } from './page-cache.ts';
import { PageError, PARTIAL_LABELS, problemOf } from './problems.ts';
import { requireChromium } from './rendering/find-chromium.ts';
import { SharedWork } from './shared-work.ts';
import type { PageAnswer, PageRequest, PageService, PageTarget, SummaryRequest } from './types.ts';

/** Finishing a page that has been analysed comes before starting on another. */
const FINISHING = -1;

/** Fetches, analyses, caches and summarises pages. Closing it closes its fetcher too. */
export function createPageService(
  settings: Partial<PageSettings & RenderingSettings> = {},
  fetcher: Fetcher = new Fetcher(settings),
): PageService {
  const pool = new Pool<typeof tasks>({
    module: packagePath('dist/workers/page-tasks.js'),
    threads: settings.workers,
    timeoutMs: ANALYSIS_TIME_MS,
    heapMb: ANALYSIS_HEAP_MB,
    idleMs: IDLE_MS,
    // A new thread is slow for its first hundred pages, so none is let go.
    idleThreads: settings.workers,
    maxWaiting: MAX_WAITING_PAGE_TASKS,
  });
  const renderer = settings.render
    ? import('./rendering/renderer.ts').then(({ Renderer }) => new Renderer(settings))
    : undefined;
  const parts = { fetcher, pool, renderer, options: { model: settings.model, pdfPages: MAX_RESULT_PDF_PAGES } };
  const cache = new PageCache(settings);
  const loading = new SharedWork<LoadedPage>();
  let closed = false;

  function checkMethods({ structure, method }: Partial<SummaryRequest>): Promise<void> {
    return pool.run('check', { ...parts.options, structure, method }, { priority: FINISHING });
  }

  function load(target: PageTarget, request: PageRequest): Promise<LoadedPage> {
    const key = keyOf(target, request);
    const { priority = 'asked', patient } = request;
    if (loading.size >= roomFor(priority) && !loading.has(key) && !patient) throw new PageError('busy');
    const work = async (signal: AbortSignal): Promise<LoadedPage> => {
      try {
        const loaded = await loadPage(parts, target, { ...request, signal });
        if (loaded.mayKeep) cache.keep(key, loaded.analysed);
        return loaded;
      } catch (error) {
        const failure = asPageError(error);
        if (!signal.aborted && !target.stored) cache.keepProblem(key, failure.problem);
        throw failure;
      }
    };
    return loading.join(key, work, request.signal);
  }

  async function analysed(target: PageTarget, request: PageRequest): Promise<tasks.AnalysedPage> {
    const entry = cache.get(keyOf(target, request));
    if (entry && 'problem' in entry) throw new PageError(entry.problem);
    return entry ?? (await load(target, request)).analysed;
  }

  async function answer<T>(request: PageRequest, work: () => Promise<PageAnswer<T>>): Promise<PageAnswer<T>> {
    try {
      if (closed) throw new PageError('cancelled');
      return await work();
    } catch (error) {
      if (request.signal?.aborted || closed) return { problem: problemOf('cancelled') };
      const { problem } = asPageError(error);
      // An unknown method is the caller's fault, and must not be blamed on the page.
      if (problem.kind === 'unreadable') await checkMethods(request).catch(throwIfInputError);
      return { problem };
    }
  }

  return {
    summarize: (target, request) =>
      answer(request, async () => {
        const { query, words, method, snippet, startAt, quoted, withSections, signal } = request;
        const { prepared, outline, facts } = await analysed(target, request);
        const { noSnippet, maxSnippet } = facts.robots;
        if (noSnippet) throw new PageError('no-snippet');
        const task = { prepared, options: { query, words, method, snippet, startAt }, maxSnippet, quoted };
        const turn = { signal, priority: FINISHING };
        const [summarised, sections] = await Promise.all([
          pool.run('summarizePage', task, turn),
          withSections && maxSnippet === undefined ? pool.run('sectionsOfPage', outline, turn) : undefined,
        ]);
        return { ...summarised, sections, page: facts };
      }),
    async read(target, options, request = {}) {
      const found = await answer(request, async () => {
        const whole = await analysed(target, request);
        if (allowsCopy(whole.facts.robots)) return { whole, page: whole.facts };
        throw new PageError('no-snippet', 'The site asks that no copy of this page be shown');
      });
      if (found.problem) return found;
      const { whole, page } = found;
      const task = { page: whole, options: { ...options, caveat: page.partial && PARTIAL_LABELS[page.partial] } };
      return { page, markdown: await pool.run('readPage', task, { signal: request.signal, priority: FINISHING }) };
    },
    outline: (target, request = {}) =>
      answer(request, async () => {
        const { outline, facts } = await analysed(target, request);
        return { outline: JSON.parse(new TextDecoder().decode(outline)) as Outline, page: facts };
      }),
    source: (target, request = {}) =>
      answer(request, async () => {
        const loaded = await load(target, request);
        if (!loaded.source) throw new PageError('gone', 'Only the page’s analysis is stored');
        return { source: loaded.source, page: loaded.analysed.facts };
      }),
    async start() {
      if (renderer) requireChromium(settings.chromium);
      await checkMethods({});
    },
    async close() {
      closed = true;
      loading.cancelAll();
      fetcher.close();
      cache.clear();
      await Promise.all([pool.close(), renderer?.then((made) => made.close())]);
    },
  };
}

/** The room falls steeply with the rank, so that in a rush everyone gets a top result before anyone gets ten. */
function roomFor(priority: number | 'asked'): number {
  return priority === 'asked' ? MAX_PAGES_AT_ONCE : (MAX_PAGES_AT_ONCE * 3) / (Math.min(priority, 8) + 4);
}

function keyOf(target: PageTarget, { structure = '' }: PageRequest): string {
  return `${structure} ${target.stored ? `stored ${target.stored.key}` : parseAddress(target.url).href}`;
}

function throwIfInputError(error: unknown): void {
  if (error instanceof InputError) throw error;
}
