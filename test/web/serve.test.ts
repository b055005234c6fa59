import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';
import { startProviderAndSites } from '../helpers/providers.ts';
import { heldPage, serveByCommand, streamOf } from '../helpers/server.ts';

async function startProgram(pages, args = [], env = {}) {
  const web = await startProviderAndSites(pages);
  const data = scratchFolder();
  onTestFinished(web.close);
  const server = await serveByCommand(['--port', '0', '--data', data, ...web.args, ...args], {
    SKIMTREE_SAMPLE_COLLECTION: 'no',
    SKIMTREE_PAGE_DEADLINE_MS: '50000',
    SKIMTREE_SUMMARY_DEADLINE_MS: '50000',
    ...env,
  });
  return { data, ...server };
}

test('SIGTERM in mid-search completes the open pages, and the program ends', async () => {
  const slow = heldPage('');
  const { url, stop } = await startProgram([slow, {}]);
  const stream = streamOf(await fetch(`${url}/search?q=tide`));
  await stream.until('harbour town');
  const { code, log } = await stop();
  expect(await stream.until('</html>')).toMatch(/the server is stopping[^]*<\/html>/);
  expect(code).toBe(0);
  expect(log).toContain('Skimtree has stopped.');
});

test('no query, key or address reaches the log or the data folder', async () => {
  const refusing = await startServer((request, response) => response.writeHead(500).end(request.url));
  onTestFinished(refusing.close);
  const env = { SKIMTREE_SERPAPI_KEY: 'hushkey', SKIMTREE_RATE_LIMIT: '3' };
  const { url, data, stop } = await startProgram([{}], ['--provider', `serpapi=${refusing.url}`], env);
  let shown = '';
  for (const path of [
    '/search?q=zebra',
    '/search?format=json&q=zebra',
    '/search?q=zebra&pageno=x',
    '/search?q=zebra',
    '/zebra%',
    '/reader?url=zebra',
  ]) {
    shown += await (await fetch(url + path, { headers: { 'x-forwarded-for': '192.0.2.1' } })).text();
  }
  const { log } = await stop();
  const files = readdirSync(data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'));
  expect([log, ...stored].join()).not.toMatch(/zebra|hushkey|192\.0\.2|page-1/);
  expect(shown).toContain('SerpApi');
  expect(shown).not.toContain('hushkey');
});

test('--study-only serves no search', async () => {
  const { url } = await startProgram([{}], ['--study-only']);
  for (const path of ['/search?q=tide', '/?q=tide&format=json', '/preferences', '/reader', '/opensearch.xml']) {
    expect((await fetch(url + path)).status, path).toBe(404);
  }
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});

test('a port in use and an unusable data folder each end with a clear message', async () => {
  const other = await startServer(() => {});
  onTestFinished(other.close);
  const { port } = new URL(other.url);
  const serve = (...args) => skimtree(['serve', '--provider', `searxng=${other.url}`, ...args]);
  expect(await serve('--port', port, '--data', scratchFolder())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(`^skimtree: Port ${port} is in use.*--port.\n$`),
  });
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  expect(await serve('--port', '0', '--data', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--data'),
  });
});
