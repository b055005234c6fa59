import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';
import { article, startProviderAndSites } from '../helpers/providers.ts';
import { closedPort, KEY, listing, startReplying } from '../providers/asking.ts';

const PATIENT = ['providerDeadlineMs', 'pageDeadlineMs', 'summaryDeadlineMs'].flatMap((name) => [
  '--set',
  `${name}=30000`,
]);

async function searchTheWeb(...args) {
  const gone = (_, response) => response.writeHead(404).end();
  const web = await startProviderAndSites([{ title: 'Kilns', html: article('kilns') }, { handler: gone }], {
    corrections: ['kiln'],
  });
  onTestFinished(web.close);
  const data = scratchFolder();
  const outcome = await skimtree(['search', 'kilns', 'history', '--data', data, ...web.args, ...PATIENT, ...args]);
  expect(readdirSync(data)).toEqual([]);
  return { ...outcome, ...web };
}

test('search shows each result with its summary or the reason for none', async () => {
  const { stdout, urls, code } = await searchTheWeb();
  expect(stdout).toContain(`1. Kilns\n   ${urls[0]} · searxng\n   The snippet of page 1.\n`);
  expect(stdout).toMatch(/│ ▾ History\n {3}│ {3}The first record of kilns/);
  expect(stdout).toContain('(The page seems gone');
  expect(stdout).toContain('Did you mean: kiln');
  expect(code).toBe(0);
});

test("search --json has the server's shape", async () => {
  const { stdout, urls, searches } = await searchTheWeb('--json', '--page', '2', '--safe-search', 'off');
  expect(JSON.parse(stdout).results).toMatchObject([
    { url: urls[0], summary: { title: 'All about kilns' } },
    { summaryError: expect.stringContaining('gone') },
  ]);
  expect(searches).toMatchObject([{ q: 'kilns history', pageno: '2', safesearch: '0' }]);
});

test('search --no-summaries fetches nothing, and an unknown method is refused', async () => {
  expect(await searchTheWeb('--no-summaries')).toMatchObject({ code: 0, fetched: [] });
  expect(await searchTheWeb('--method', 'magic')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^skimtree: There is no .*"magic"/),
  });
});

test('without a network, search points to the collection that index made', async () => {
  const data = ['--data', scratchFolder()];
  const folder = join(writeFiles({ 'notes/kilns.html': article('kilns') }), 'notes');
  expect((await skimtree(['index', folder, ...data])).stdout).toBe('The collection "notes" has 1 page: 1 added.\n');
  const offline = await skimtree(['search', 'kilns', '--provider', `mwmbl=${await closedPort()}`, ...data]);
  expect(offline).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Mwmbl could not be reached.*add --collection notes/s),
  });
  const { stdout } = await skimtree(['search', 'harbour', '--collection', 'notes', ...data, ...PATIENT]);
  expect(stdout).toMatch(/^1\. All about kilns\n {3}\/collections\/notes\/kilns.html#history · notes\n.*▾ History/s);
});

test('a bang chooses a collection, and its query reaches no provider', async () => {
  const web = await startProviderAndSites([]);
  onTestFinished(web.close);
  const data = ['--data', scratchFolder()];
  await skimtree(['index', writeFiles({ 'kilns.html': article('kilns') }), '--collection', 'notes', ...data]);
  const search = (query) => skimtree(['search', query, '--no-summaries', ...data, ...web.args]);
  expect((await search('!not harbour')).stdout).toMatch(/^1\. All about kilns\n.* · notes\n/);
  expect((await search('!notes')).stderr).toContain('Give something to search for');
  expect(web.searches).toEqual([]);
});

test('doctor says what is wrong and what to do, without the key', async () => {
  const [good, refusing] = await Promise.all([
    startReplying(listing('https://a.example/')),
    startReplying({ status: 401 }),
  ]);
  const data = writeFiles({ 'collections/bad.sqlite': 'This is no database, however long it goes on.' });
  const providers = [`searxng=${good.url}`, `mojeek=${refusing.url}`].flatMap((provider) => ['--provider', provider]);
  const env = { SKIMTREE_MOJEEK_KEY: KEY };
  const { code, stdout } = await skimtree(
    ['doctor', '--data', data, '--chromium', join(data, 'none'), ...providers, ...PATIENT],
    { env },
  );
  expect(stdout).toMatch(/^ok +Settings/m);
  expect(stdout).toMatch(/^problem +Collection bad: .* is damaged.*Restore it/m);
  expect(stdout).toMatch(/^problem +Chromium: .*no such program.*Install it/m);
  expect(stdout).toMatch(/^ok +Provider searxng: It answers/m);
  expect(stdout).toMatch(/^problem +Provider mojeek: It refused the key or password. Check its key/m);
  expect(stdout).not.toContain(KEY);
  expect(code).toBe(1);
});

test('doctor passes a sound set-up, and stops at settings that cannot be read', async () => {
  const { url } = await startReplying(listing());
  const args = ['doctor', '--json', '--data', join(scratchFolder(), 'new'), '--provider', `searxng=${url}`, ...PATIENT];
  expect(await skimtree(args)).toMatchObject({ code: 0, stdout: expect.stringContaining('will be made') });
  expect(JSON.parse((await skimtree([...args, '--set', 'port=many'])).stdout)).toMatchObject([
    { subject: 'Settings', status: 'problem' },
  ]);
});
