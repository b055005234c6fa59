import PQueue from 'p-queue';
import type { Browser } from 'playwright-core';
import { decode } from '../../analysis/read/decode.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { fileTypeOf, type PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { RENDER_TABS, RENDER_TIMEOUT_MS, type RenderingSettings } from '../../settings/fetching.ts';
import type { Fetcher } from '../fetcher.ts';
import { PageError, RenderError } from '../problems.ts';
import { untilAborted, withDeadline } from '../shared-work.ts';
import { launchBrowser } from './browser.ts';
import { IDLE_MS, LOADING_SHARE, WINDOW } from './limits.ts';
import { lonePage, savedPage, webPage } from './page-sources.ts';
import type { PageToRender } from './requests.ts';
import { takeSnapshot } from './tab.ts';

export interface RenderOptions {
  /** For a page that was fetched: its requests go through this. Without it, the page has no network. */
  fetcher?: Fetcher;
  /** For a page that was read from the disk: its path, so that it gets the style sheets and images beside it. */
  file?: string;
  screenshot?: boolean;
  /** Whether the page's scripts run. They do by default. */
  scripts?: boolean;
  signal?: AbortSignal;
}

/** Whether a page is HTML. Plain text and PDF have no layout that a browser could add. */
export function isRenderable({ bytes, contentType }: PageSource): boolean {
  return fileTypeOf(bytes, contentType).kind === 'markup' && !/^\s*text\/(plain|markdown)/i.test(contentType ?? '');
}

/** Takes snapshots of pages. Chromium starts with the first page, and again if it has died or been closed as idle. */
export class Renderer {
  readonly #chromium: string | undefined;
  readonly #timeoutMs: number;
  readonly #queue: PQueue;
  #browser: Promise<Browser> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(settings: Partial<RenderingSettings> = {}) {
    this.#chromium = settings.chromium;
    this.#timeoutMs = settings.renderTimeoutMs ?? RENDER_TIMEOUT_MS;
    this.#queue = new PQueue({ concurrency: settings.renderTabs ?? RENDER_TABS })
      .on('active', () => clearTimeout(this.#idleTimer))
      .on('idle', () => {
        clearTimeout(this.#idleTimer);
        this.#idleTimer = setTimeout(() => void this.#stop(), IDLE_MS).unref();
      });
  }

  /** A page's time starts with its turn. A page's own failure is a `RenderError`; a missing browser an `InputError`. */
  async render(source: PageSource, options: RenderOptions = {}): Promise<Snapshot> {
    const { fetcher, file, signal } = options;
    const { url, truncated } = source;
    if (!isRenderable(source)) throw new RenderError('Only HTML can be rendered, and this is another kind of file.');
    const work = async (): Promise<Snapshot> => {
      const html = decode(source);
      const page =
        fetcher && url ? webPage(url, html, fetcher) : file ? await savedPage(file, html, url) : lonePage(html);
      return { ...(await this.#renderAlone(await this.#start(), page, options)), url, truncated };
    };
    return this.#queue.add(work, { signal });
  }

  /** Closes the browser for good. Pages under way or waiting fail. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#stop();
  }

  async #stop(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const starting = this.#browser;
    this.#browser = undefined;
    await starting?.then((browser) => browser.close()).catch(() => {});
  }

  #start(): Promise<Browser> {
    if (this.#closed) throw new RenderError('The browser has been closed.');
    if (this.#browser) return this.#browser;
    const starting = launchBrowser(this.#chromium);
    const forget = (): void => {
      if (this.#browser === starting) this.#browser = undefined;
    };
    starting.then((browser) => browser.once('disconnected', forget), forget);
    return (this.#browser = starting);
  }

  /** A context has its own process, cookies and cache, so closing it ends whatever the page was doing. */
  async #renderAlone(browser: Browser, page: PageToRender, options: RenderOptions): Promise<Snapshot> {
    const { signal, scripts = true, screenshot = false } = options;
    signal?.throwIfAborted();
    const ending = new AbortController();

    const loadUntil = performance.now() + this.#timeoutMs * LOADING_SHARE;
    const context = browser.newContext({
      viewport: WINDOW,
      javaScriptEnabled: scripts,
      acceptDownloads: false,
      reducedMotion: 'reduce',
    });
    try {
      const tabOptions = { scripts, screenshot, loadUntil, signal: ending.signal };
      const snapshot = async (): Promise<Snapshot> => takeSnapshot(await context, page, tabOptions);
      return await withDeadline(this.#timeoutMs, signal, (deadline) => untilAborted(snapshot(), deadline));
    } catch (error) {
      if (signal?.aborted) throw error;
      if (error instanceof PageError)
        throw new RenderError(`The page was not rendered within ${this.#timeoutMs / 1000} s.`);
      if (error instanceof InputError) throw error;
      const cause = (error as Error).message.split('\n')[0].replace(/^[\w.]+: /, '');
      throw new RenderError(`The browser failed on this page: ${cause}`, { cause: error });
    } finally {
      ending.abort();
      context.then((opened) => opened.close()).catch(() => {});
    }
  }
}
