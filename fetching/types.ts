import type { ReadOptions } from '../analysis/replies/read-reply.ts';
import type { Outline } from '../analysis/structure/types.ts';
import type { SummaryOptions } from '../analysis/summary/types.ts';
import type { PageSource } from '../files/file-type.ts';
import type { PageFacts, StoredPage, Summarised } from '../workers/page-tasks.ts';
import type { PageProblem } from './problems.ts';

export type { PageFacts, StoredPage, Summarised };
export type { PageProblem, ProblemKind } from './problems.ts';

export type PageTarget =
  | { url: string; stored?: undefined }
  | {
      stored: {
        /** Names this version of the page in the cache, so it must change when the page does. */
        key: string;
        /** Called only when the page is not in the cache. Undefined means that it is gone. */
        load(): Promise<StoredPage | undefined>;
      };
    };

export interface PageRequest {
  /**
   * The result's rank from 0, or `asked` (the default) when a person asked for this very page.
   * Under overload, the last results are dropped first.
   */
  priority?: number | 'asked';
  signal?: AbortSignal;
  /** The name of a structure method, if not the default. */
  structure?: string;
  /** Wait for a host's pause instead of giving a problem, as work that nobody watches should. */
  patient?: boolean;
}

export interface SummaryRequest extends PageRequest, SummaryOptions {
  /** Also find the quotes that link to the summary's places in the page. */
  quoted?: boolean;
  /** Also list the page's sections, unless it limits how much of it may be shown. */
  withSections?: boolean;
}

export type PageAnswer<T> = (T & { page: PageFacts; problem?: undefined }) | { problem: PageProblem };

/**
 * A bad page, overload and cancellation all give a `problem`. Only a caller's own fault, such as an unknown method,
 * rejects, as an InputError.
 */
export interface PageService {
  /** Keeps to `nosnippet` and `max-snippet`. */
  summarize(target: PageTarget, request: SummaryRequest): Promise<PageAnswer<Summarised>>;
  /** The page as Markdown for an agent, if it allows a copy. A section that it lacks is the caller's fault. */
  read(target: PageTarget, options: ReadOptions, request?: PageRequest): Promise<PageAnswer<{ markdown: string }>>;
  /** The whole main content. Whoever shows it must look at `page.robots`; see `allowsCopy`. */
  outline(target: PageTarget, request?: PageRequest): Promise<PageAnswer<{ outline: Outline }>>;
  /** The bytes of the page that a summary is made from, after meta refreshes; never a wall. They are not cached. */
  source(target: PageTarget, request?: PageRequest): Promise<PageAnswer<{ source: PageSource }>>;
  /** Starts a thread ahead of the first search. Rejects if the settings name a bad model or a missing browser. */
  start(): Promise<void>;
  close(): Promise<void>;
}
