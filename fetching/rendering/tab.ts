import type { BrowserContext } from 'playwright-core';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { RenderError } from '../problems.ts';
import { captureScreenshot, captureSnapshot } from './capture.ts';
import { MAX_ELEMENTS } from './limits.ts';
import { answerRequests, type PageToRender } from './requests.ts';
import { settle } from './settle.ts';

/** Leaving is refused in any case, but a script that merely tries would stop the page from being parsed to its end. */
const STAY = `navigation.addEventListener('navigate', (event) => event.destination.sameDocument || event.preventDefault())`;

export interface TabOptions {
  scripts: boolean;
  screenshot: boolean;
  /** When to stop waiting for the page, by `performance.now()`. */
  loadUntil: number;
  /** Ends the page's requests. */
  signal: AbortSignal;
}

export async function takeSnapshot(
  context: BrowserContext,
  page: PageToRender,
  options: TabOptions,
): Promise<Snapshot> {
  const tab = await context.newPage();
  const session = await context.newCDPSession(tab);
  const traffic = await answerRequests(session, page, options.signal);
  await tab.addInitScript(STAY);
  await tab.goto(page.address, { waitUntil: 'commit', timeout: 0 });
  await settle(tab, traffic, options.scripts, options.loadUntil);
  const elements = Number(await tab.evaluate(`document.getElementsByTagName('*').length`));
  if (elements > MAX_ELEMENTS) {
    throw new RenderError(`The page has ${elements} elements, and at most ${MAX_ELEMENTS} are rendered.`);
  }
  // With scripts stopped, the boxes and the screenshot show the same state.
  await session.send('Emulation.setScriptExecutionDisabled', { value: true });
  const snapshot = await captureSnapshot(session);
  if (options.screenshot) snapshot.screenshot = await captureScreenshot(session, snapshot);
  return snapshot;
}
