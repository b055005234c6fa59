import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { afterAll, describe, onTestFinished } from 'vitest';
import { findChromium, INSTALL_ADVICE, requireChromium } from '../../fetching/rendering/find-chromium.ts';

let launching;

/** `describe` for tests that need another program. Without it they are skipped, except in CI, where they fail. */
export function describeNeeding(found, advice, name, define) {
  const skipped = !found && !process.env.CI;
  if (skipped) process.stderr.write(`Skipping "${name}". ${advice}\n`);
  describe.skipIf(skipped)(name, define);
}

/** The same for Chromium, which is closed afterwards. */
export function describeInBrowser(name, define) {
  describeNeeding(findChromium(), `No Chromium was found. ${INSTALL_ADVICE}`, name, () => {
    afterAll(async () => {
      await (await launching)?.close();
      launching = undefined;
    });
    define();
  });
}

/** A Chromium that can reach loopback alone. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: requireChromium(),
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
}

/**
 * A page in a fresh profile, closed when the test ends. The options are those of Playwright's `newContext`.
 * `page.problems` collects script errors and violations of the content security policy.
 */
export async function openPage(options = {}) {
  const browser = await (launching ??= launchBrowser());
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  onTestFinished(() => context.close());
  const page = Object.assign(await context.newPage(), { problems: [] });
  page.on('pageerror', (error) => page.problems.push(error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) page.problems.push(message.text());
  });
  return page;
}

/** What axe-core finds on a page, one line for each violation; expect it to equal `[]`. */
export async function axeViolations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  // Axe would fetch the style sheets again, and cannot enter frames that have no scripts.
  const { violations } = await page.evaluate('axe.run({ preload: false, iframes: false })');
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}
