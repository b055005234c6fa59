import type { AnalysisOptions } from '../analysis/analyse.ts';
import type { PageSource } from '../files/file-type.ts';
import { InputError } from '../files/input-error.ts';
import type * as tasks from '../workers/page-tasks.ts';
import { PoolError, type PoolFault } from '../workers/pool-error.ts';
import type { Pool } from '../workers/pool.ts';
import { type FetchedPage, type Fetcher, visit } from './fetcher.ts';
import { HEAVY_PAGE_BYTES } from './limits.ts';
import { PageError, type ProblemKind, RenderError } from './problems.ts';
import type { Renderer } from './rendering/renderer.ts';
import type { PageRequest, PageTarget } from './types.ts';

export interface LoaderParts {
  fetcher: Fetcher;
  pool: Pool<typeof tasks>;
  /** For pages that need JavaScript, if they are to be rendered. */
  renderer?: Promise<Renderer>;
  options: AnalysisOptions;
}

export interface LoadedPage {
  analysed: tasks.AnalysedPage;
  /** Missing for a page of which only the analysis is stored. */
  source?: PageSource;
  mayKeep: boolean;
}

const POOL_PROBLEMS: Record<PoolFault, ProblemKind> = {
  busy: 'busy',
  time: 'too-complex',
  memory: 'too-complex',
  crash: 'unreadable',
  closed: 'cancelled',
};

/** Fetches or reads a page and has a thread analyse it. */
export async function loadPage(parts: LoaderParts, target: PageTarget, request: PageRequest): Promise<LoadedPage> {
  const { fetcher, pool, renderer } = parts;
  const { signal, priority = 'asked', structure, patient } = request;
  const options = { ...parts.options, structure };
  const rank = priority === 'asked' ? 0 : priority;
  const analyse = (task: Omit<tasks.AnalysisTask, 'options'>): Promise<tasks.AnalysedPage> =>
    pool.run('analysePage', { ...task, options }, { signal, priority: rank, heavy: isHeavy(task.page) });

  if (target.stored) {
    const page = await target.stored.load();
    if (!page) throw new PageError('gone');
    return { analysed: await analyse({ page }), source: 'bytes' in page ? page : undefined, mayKeep: true };
  }

  const examine = async (fetched: FetchedPage): Promise<tasks.AnalysedPage> => {
    const reply = { requestedUrl: target.url, robotsHeaders: fetched.robotsTags };
    const analysed = await analyse({ page: sourceOf(fetched), reply });
    if (analysed.obstacle?.kind !== 'needs-script' || !renderer) return analysed;
    try {
      const snapshot = await (await renderer).render(fetched, { fetcher, signal });
      return await analyse({ page: { snapshot }, reply });
    } catch (error) {
      if (error instanceof RenderError) return analysed;
      throw error;
    }
  };
  const { fetched, result } = await visit(fetcher, target.url, { signal, patient }, examine);
  const mayKeep = !/\bno-store\b/i.test(fetched.headers['cache-control'] ?? '');
  return { analysed: result, source: sourceOf(fetched), mayKeep };
}

function isHeavy(page: tasks.AnalysisTask['page']): boolean {
  return 'bytes' in page && page.bytes.length > HEAVY_PAGE_BYTES;
}

function sourceOf({ bytes, contentType, url, truncated }: FetchedPage): PageSource {
  return { bytes, contentType, url, truncated };
}

/** Whatever went wrong with one page, in words that its result can show. */
export function asPageError(error: unknown): PageError {
  if (error instanceof PageError) return error;
  if (error instanceof PoolError) return new PageError(POOL_PROBLEMS[error.fault]);
  return new PageError('unreadable', error instanceof InputError ? error.message.replace(/\.$/, '') : undefined);
}
