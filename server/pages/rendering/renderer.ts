import { once } from 'node:events';
import type { Browser, BrowserContext } from 'playwright-core';
import { InputError } from '../../../analysis/input-error.ts';
import type { Snapshot } from '../../../analysis/snapshot/types.ts';
import { launchBrowser } from './browser.ts';
import { captureScreenshot, captureSnapshot } from './capture.ts';
import { IDLE_MS, LOADING_SHARE, MOST_ELEMENTS, RENDER_TIMEOUT_MS, WINDOW } from './limits.ts';
import { answerRequests, type PageToRender } from './requests.ts';
import { settle } from './settle.ts';

export interface RendererOptions {
  /** The path of the browser, if it is not to be looked for. */
  chromium?: string;
  /** How many pages are rendered at once. The others wait, and their time starts with their turn. */
  tabs?: number;
  timeoutMs?: number;
}

export interface RenderOptions {
  screenshot?: boolean;
  /** Whether the page's scripts run. They do by default. */
  scripts?: boolean;
  signal?: AbortSignal;
}

/** One page could not be rendered. The browser itself is fine. */
export class RenderError extends InputError {}

/** Takes snapshots of pages. Chromium starts with the first page, and again if it has died or been closed as idle. */
export class Renderer {
  readonly #options: RendererOptions;
  readonly #waiting: (() => void)[] = [];
  #browser: Promise<Browser> | undefined;
  #busy = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(options: RendererOptions = {}) {
    this.#options = options;
  }

  async render(page: PageToRender, options: RenderOptions = {}): Promise<Snapshot> {
    clearTimeout(this.#idleTimer);
    if (this.#busy < (this.#options.tabs ?? 2)) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      options.signal?.throwIfAborted();
      return await this.#renderAlone(await this.#start(), page, options);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else if (--this.#busy === 0) this.#idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const starting = this.#browser;
    this.#browser = undefined;
    await starting?.then(
      (browser) => browser.close(),
      () => {},
    );
  }

  #start(): Promise<Browser> {
    if (this.#browser) return this.#browser;
    const starting = launchBrowser(this.#options.chromium);
    const forget = (): void => {
      if (this.#browser === starting) this.#browser = undefined;
    };
    starting.then((browser) => browser.once('disconnected', forget), forget);
    return (this.#browser = starting);
  }

  /** A context has its own process, cookies and cache, so closing it ends whatever the page was doing. */
  async #renderAlone(browser: Browser, page: PageToRender, options: RenderOptions): Promise<Snapshot> {
    const timeoutMs = this.#options.timeoutMs ?? RENDER_TIMEOUT_MS;
    const ending = new AbortController();
    const giveUp = (): void => ending.abort(options.signal?.reason);
    options.signal?.throwIfAborted();
    options.signal?.addEventListener('abort', giveUp);
    const timer = setTimeout(
      () => ending.abort(new RenderError(`The page was not rendered within ${timeoutMs / 1000} s.`)),
      timeoutMs,
    );
    const context = browser.newContext({
      viewport: WINDOW,
      javaScriptEnabled: options.scripts ?? true,
      acceptDownloads: false,
      reducedMotion: 'reduce',
    });
    try {
      const loadUntil = performance.now() + timeoutMs * LOADING_SHARE;
      return await Promise.race([
        context.then((opened) => takeSnapshot(opened, page, { ...options, signal: ending.signal }, loadUntil)),
        once(ending.signal, 'abort').then(() => Promise.reject(ending.signal.reason)),
      ]);
    } catch (error) {
      if (error instanceof InputError || options.signal?.aborted) throw error;
      const cause = (error as Error).message.split('\n')[0].replace(/^[\w.]+: /, '');
      throw new RenderError(`The browser failed on this page: ${cause}`, { cause: error });
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', giveUp);
      ending.abort();
      context.then((opened) => opened.close()).catch(() => {});
    }
  }
}

async function takeSnapshot(
  context: BrowserContext,
  page: PageToRender,
  { signal, scripts = true, screenshot }: RenderOptions & { signal: AbortSignal },
  loadUntil: number,
): Promise<Snapshot> {
  const tab = await context.newPage();
  const session = await context.newCDPSession(tab);
  const traffic = await answerRequests(session, page, signal);
  await tab.goto(page.address, { waitUntil: 'commit', timeout: 0 });
  await settle(tab, traffic, scripts, loadUntil);
  const elements = Number(await tab.evaluate(`document.getElementsByTagName('*').length`));
  if (elements > MOST_ELEMENTS) {
    throw new RenderError(`The page has ${elements} elements, and at most ${MOST_ELEMENTS} are rendered.`);
  }
  // With scripts stopped, the boxes and the screenshot show the same state.
  await session.send('Emulation.setScriptExecutionDisabled', { value: true });
  const snapshot = await captureSnapshot(session);
  if (screenshot) snapshot.screenshot = await captureScreenshot(session, snapshot);
  return snapshot;
}
