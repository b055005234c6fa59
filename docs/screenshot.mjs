// Makes docs/screenshot.png: node docs/screenshot.mjs [FOLDER [QUERY]], after npm run build.
// FOLDER is PostgreSQL's manual (PostgreSQL Licence), by default where Debian's postgresql-doc puts it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { requireChromium } from '../dist/fetching/rendering/find-chromium.js';
import { packagePath } from '../dist/files/package-path.js';
import { startSkimtree } from '../dist/server/start.js';
import { parseSettings } from '../dist/settings/load.js';

const DOCS = '/usr/share/doc';
const WIDTH = 1366;
const RESULTS_SHOWN = 4;
const installed = () => readdirSync(DOCS).find((name) => /^postgresql-doc-\d+$/.test(name)) ?? 'postgresql-doc';
const [folder = join(DOCS, installed(), 'html'), query = 'synchronous replication'] = process.argv.slice(2);

const data = mkdtempSync(join(tmpdir(), 'skimtree-screenshot-'));
let server, browser;
try {
  const index = [packagePath('dist/cli/main.js'), 'index', folder, '--collection', 'postgresql', '--data', data];
  execFileSync(process.execPath, index, { stdio: 'inherit' });
  server = await startSkimtree(parseSettings({ port: 0, data, providers: ['collection=postgresql'] }));
  browser = await chromium.launch({ executablePath: requireChromium(), args: ['--disable-lcd-text'] });
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1200 } });
  await page.goto(`${server.url}/search?${new URLSearchParams({ q: query, collection: 'postgresql' })}`);
  const { y, height } = await page
    .locator('[part=row]')
    .nth(RESULTS_SHOWN - 1)
    .boundingBox();
  await page.screenshot({
    path: packagePath('docs/screenshot.png'),
    clip: { x: 0, y: 0, width: WIDTH, height: y + height - 1 },
  });
} finally {
  await browser?.close();
  await server?.close();
  rmSync(data, { recursive: true, force: true });
}
