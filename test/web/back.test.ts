import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowser, describeNeeding, openPage } from '../helpers/browser.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { longArticle } from './pages.ts';

const firefox = spawnSync('sh', ['-c', 'command -v firefox-esr || command -v firefox']).stdout?.toString().trim();

const OPEN_RANKS = `[...document.querySelectorAll('.answer:has(.more :checked)')].map(({ dataset }) => dataset.rank)`;
const boxOf = (selector) => `document.querySelector('${selector}')?.getBoundingClientRect().toJSON()`;
const WAIT = { timeout: 40_000 };

/**
 * Leaves a page that is still streaming with one summary open, and comes back when the summaries arrive in another
 * order. `page` is Playwright's or Puppeteer's, which agree on the little that is used here.
 */
async function goAwayAndBack(page, readingMs = 0) {
  const [first, hanging] = [heldPage(longArticle()), heldPage('')];
  const { url, web } = await serve([first, { html: longArticle() }, { html: longArticle() }, hanging]);
  const ask = (script) => page.evaluate(script).catch(() => undefined);
  const arrival = (selector) => expect.poll(() => ask(boxOf(selector)), WAIT).toBeTruthy();
  const click = async (selector) => {
    const { x, y, height } = await ask(boxOf(selector));
    await page.mouse.click(x + 10, y + height / 2);
  };

  // The page never finishes loading, so nothing may wait for that.
  page.goto(`${url}/search?q=tide+mill`).catch(() => {});
  await arrival('[slot=s2] .more');
  await arrival('[slot=s3] .more');
  const [result, next] = [await ask(boxOf('[slot=r1]')), await ask(boxOf('[slot=r2]'))];
  first.release();
  await arrival('[slot=s1] .more');
  const summary = await ask(boxOf('[slot=s1]'));
  expect(summary.left).toBeGreaterThan(result.right);
  expect(summary.top).toBeCloseTo(result.top, 0);
  expect(summary.bottom).toBeLessThanOrEqual(next.top);
  expect(await ask(boxOf('[slot=r2]'))).toEqual(next);

  await click('[slot=s1] .more');
  await expect.poll(() => ask(OPEN_RANKS), WAIT).toEqual(['1']);
  await sleep(readingMs);
  await click('[slot=r1] h2 a');
  await expect.poll(() => ask('document.readyState === "complete" && location.href'), WAIT).toBe(web.urls[0]);
  hanging.release();
  await ask('history.back()');
  await expect.poll(() => ask('document.readyState === "complete" && location.pathname'), WAIT).toBe('/search');
  await expect.poll(() => ask(OPEN_RANKS), WAIT).toEqual(['1']);
}

describeInBrowser('Back in Chromium', () => {
  test.each([true, false])('opens the summary that was open, and no other (scripts: %s)', async (javaScriptEnabled) => {
    // Without scripts only Chromium remembers the open box, and it notes a form's state a second after a change.
    await goAwayAndBack(await openPage({ javaScriptEnabled }), javaScriptEnabled ? 0 : 2500);
  });
});

describeNeeding(firefox, 'Install Firefox with "apt install firefox-esr".', 'Firefox', () => {
  test('shows summaries as they stream in, and Back opens the one that was open', { timeout: 180_000 }, async () => {
    const browser = await launch({
      browser: 'firefox',
      executablePath: firefox,
      timeout: 120_000,
      defaultViewport: { width: 1366, height: 900 },
      // Without names or a proxy it can reach only the addresses that the test gives it.
      extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0, 'network.trr.mode': 5 },
    });
    onTestFinished(() => browser.close());
    await goAwayAndBack(await browser.newPage());
  });
});
