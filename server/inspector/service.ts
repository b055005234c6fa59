import { allowsCopy } from '../../analysis/obstacles/robots-directives.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { collectAssets, webAssets } from '../../fetching/assets.ts';
import { isRenderable, Renderer } from '../../fetching/rendering/renderer.ts';
import { withDeadline } from '../../fetching/shared-work.ts';
import type { PageSource } from '../../files/file-type.ts';
import { HttpError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { storedAssets } from '../../search/collections/assets.ts';
import type { ListedPage } from '../../search/listed-pages.ts';
import type { SearchServices } from '../../search/services.ts';
import { IDLE_MS } from '../../workers/limits.ts';
import { PoolError } from '../../workers/pool-error.ts';
import { Pool } from '../../workers/pool.ts';
import { MAX_ASSETS_MS, MAX_INSPECTION_MS, MAX_WAITING_INSPECTIONS } from '../limits.ts';
import { segmentsOrReason } from './segments.ts';
import type * as tasks from './tasks.ts';

/** Reads results' pages for the inspector and the outline editor. Its thread and browser start on first use. */
export class Inspector {
  readonly #parts: SearchServices;
  readonly #renderer: Renderer;
  readonly #pool = new Pool<typeof tasks>({
    module: packagePath('dist/server/inspector/tasks.js'),
    threads: 1,
    timeoutMs: MAX_INSPECTION_MS,
    maxWaiting: MAX_WAITING_INSPECTIONS,
    idleMs: IDLE_MS,
    idleThreads: 0,
  });

  constructor(parts: SearchServices) {
    this.#parts = parts;
    this.#renderer = new Renderer({ ...parts.settings, renderTabs: 1 });
  }

  readonly run: Pool<typeof tasks>['run'] = (name, input, options) =>
    this.#pool.run(name, input, options).catch((error: unknown) => {
      throw error instanceof PoolError ? new HttpError(503, `This page cannot be shown. ${error.message}`) : error;
    });

  /** Refuses a page whose site wants no copy shown, as the reader view does. */
  async sourceOf({ url, stored }: ListedPage, signal: AbortSignal): Promise<PageSource> {
    const { pages, collections } = this.#parts;
    const target = stored ? await collections.target(stored, { asBytes: true }) : { url };
    const answer = await pages.source(target, { signal });
    if (answer.problem) throw new HttpError(502, `${answer.problem.message}.`);
    if (!allowsCopy(answer.page.robots)) throw new HttpError(403, 'The site asks that no copy of this page be shown.');
    return answer.source;
  }

  /** The page with its style sheets and images in it. The server fetches them, so the site never sees the searcher. */
  async viewOf({ stored }: ListedPage, source: PageSource, signal: AbortSignal): Promise<string> {
    const { fetcher, collections } = this.#parts;
    const kept = stored && storedAssets(collections, stored, source);
    const placed = { ...source, url: kept ? kept.base : source.url };
    const urls = await this.run('assetsOf', placed, { signal });
    const assets = await withDeadline(MAX_ASSETS_MS, signal, (deadline) =>
      collectAssets(urls, kept ? kept.load : webAssets(fetcher, deadline)),
    );
    return this.run('viewOf', { source: placed, assets }, { signal });
  }

  /** The rendered page, if that is what its summary was made from. */
  async snapshotOf({ stored }: ListedPage, source: PageSource, signal: AbortSignal): Promise<Snapshot | undefined> {
    const { settings, fetcher } = this.#parts;
    if (!settings.render || stored) return undefined;
    const obstacle = await this.run('obstacleOf', source, { signal });
    return obstacle?.kind === 'needs-script' ? this.#renderer.render(source, { fetcher, signal }) : undefined;
  }

  /** Chromium gets the same inert copy that the inspector shows, so a searcher's click runs no site's script. */
  segmentsOf(page: ListedPage, source: PageSource, methods: string[], signal: AbortSignal): Promise<string> {
    return segmentsOrReason(this.#parts.settings.chromium, isRenderable(source), async () => {
      const copy = { bytes: Buffer.from(await this.viewOf(page, source, signal)), contentType: 'text/html' };
      const snapshot = await this.#renderer.render(copy, { screenshot: true, scripts: false, signal });
      return this.run('segmentsPanel', { snapshot, methods }, { signal });
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool.close(), this.#renderer.close()]);
  }
}
