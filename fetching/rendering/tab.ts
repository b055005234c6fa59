import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page as Tab } from 'playwright-core';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { RenderError } from '../problems.ts';
import { captureScreenshot, captureSnapshot } from './capture.ts';
import { MAX_ELEMENTS, MAX_RESTLESS_MS, MAX_SCROLLS, QUIET_MS } from './limits.ts';
import { answerRequests, type PageToRender, type Traffic } from './requests.ts';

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

const POLL_MS = 50;

// These run in the page, and so are text: this program is compiled without the browser's types.
const FINISH_LAYOUT = `{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(\`*, ::before, ::after {
    animation-delay: 0s !important; animation-duration: 0s !important; transition: none !important;
    scroll-behavior: auto !important; caret-color: transparent !important;
  }
  :not([hidden]) { content-visibility: visible !important }\`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  // Many pages hide themselves whole until a script has run, which may never come.
  const showing = { display: ['none', 'block'], visibility: ['hidden', 'visible'], opacity: ['0', '1'] };
  for (const element of [document.documentElement, document.body].filter(Boolean)) {
    for (const [name, [hidden, shown]] of Object.entries(showing)) {
      if (getComputedStyle(element)[name] === hidden) element.style.setProperty(name, shown, 'important');
    }
  }
  scrollTo(0, 0);
}`;
const FINGERPRINT = `document.getElementsByTagName('*').length + ' ' + document.body?.textContent.length`;
const SCROLL_THROUGH = `(async () => {
  for (let step = 1; step <= ${MAX_SCROLLS} && step * innerHeight < document.documentElement.scrollHeight; step++) {
    scrollTo({ top: step * innerHeight, behavior: 'instant' });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  return scrollY > 0;
})()`;

async function waitForQuiet(tab: Tab, traffic: Traffic, until: number): Promise<void> {
  const startedAt = performance.now();
  let changedAt = startedAt;
  let before: unknown;
  while (performance.now() < until) {
    const fingerprint = await tab.evaluate(FINGERPRINT);
    const now = performance.now();
    if (fingerprint !== before) changedAt = now;
    before = fingerprint;
    const idleFor = traffic.pending ? 0 : now - Math.max(traffic.endedAt, startedAt);
    if (Math.min(idleFor, now - changedAt) >= QUIET_MS || idleFor >= MAX_RESTLESS_MS) return;
    await sleep(POLL_MS);
  }
}

/** Waits until a page has loaded and its scripts have built it, or until the time `until`, whichever comes first. */
export async function settle(tab: Tab, traffic: Traffic, scripts: boolean, until: number): Promise<void> {
  // The load event never comes to a page that tried to leave, so its state is asked for.
  while (performance.now() < until && (traffic.pending || (await tab.evaluate('document.readyState')) !== 'complete')) {
    await sleep(POLL_MS / 5);
  }
  if (scripts && (await tab.evaluate('document.scripts.length'))) {
    await waitForQuiet(tab, traffic, until);
    if (performance.now() < until && (await tab.evaluate(SCROLL_THROUGH))) await waitForQuiet(tab, traffic, until);
  }
  await tab.evaluate(FINISH_LAYOUT);
}
