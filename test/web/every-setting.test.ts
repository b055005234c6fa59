import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { findChromium } from '../../fetching/rendering/find-chromium.ts';
import { packagePath } from '../../files/package-path.ts';
import { Signer } from '../../files/signing.ts';
import { settingsSchema } from '../../settings/schema.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';
import { article, startProviderAndSites } from '../helpers/providers.ts';
import { heldPage, serveByCommand } from '../helpers/server.ts';
import { closedPort, listing, startReplying } from '../providers/asking.ts';
import { studyYaml } from '../study/helpers.ts';

const SEARCH = '/search?q=tide+mills';
const JSON_SEARCH = `${SEARCH}&format=json`;
const PATIENT = { providerDeadlineMs: 50_000, pageDeadlineMs: 50_000, jsonDeadlineMs: 50_000 };

const variableOf = (name) => `SKIMTREE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
/** The three ways to give settings, each as arguments and an environment. */
const WAYS = [
  (settings) => [Object.entries(settings).flatMap(([name, value]) => ['--set', `${name}=${value}`])],
  (settings) => [
    [],
    Object.fromEntries(Object.entries(settings).map(([name, value]) => [variableOf(name), `${value}`])),
  ],
  (settings) => [['--settings', join(writeFiles({ 'skimtree.yaml': stringify(settings) }), 'skimtree.yaml')]],
];
let started = 0;

/** The real command, with these settings given in the next of the ways. `first` is the first result of a search. */
async function start(settings, pages = [{}]) {
  const web = await startProviderAndSites(pages);
  onTestFinished(web.close);
  const all = { ...web.settings, ...PATIENT, port: 0, data: scratchFolder(), sampleCollection: false, ...settings };
  const server = await serveByCommand(...WAYS[started++ % WAYS.length](all));
  return { ...server, web, first: async () => (await server.json(JSON_SEARCH)).results[0] };
}

/** All that a provider of this kind is sent for one search, as text. */
async function sentTo(kind, settings) {
  const { url, requests } = await startReplying({});
  await (await start({ providers: [`${kind}=${url}/pages`], ...settings })).first();
  return JSON.stringify(requests);
}

const hanging = () => [heldPage('')];

async function fetchesInTwoSearches(settings) {
  const { first, web } = await start(settings);
  await first().then(first);
  return web.fetched.length;
}

/** For each setting, something that it changes and that can be seen from outside. */
const EFFECTS = {
  async port() {
    const url = await closedPort();
    expect((await start({ port: new URL(url).port })).url).toBe(url);
  },
  async listen() {
    const { url, get } = await start({ listen: '127.0.0.2' });
    expect([new URL(url).hostname, (await get('/')).status]).toEqual(['127.0.0.2', 200]);
  },
  async publicUrl() {
    const { get } = await start({ publicUrl: 'https://search.example.org' });
    expect(await (await get('/opensearch.xml')).text()).toContain('"https://search.example.org/search?');
  },
  async hostNames() {
    const { statusOf } = await start({ hostNames: ['a.example', 'b.example'] });
    const statuses = await Promise.all(['b.example', 'c.example'].map((host) => statusOf('/', { host })));
    expect(statuses).toEqual([200, 421]);
  },
  async trustProxy() {
    const { get } = await start({ trustProxy: ['loopback'] });
    const description = await get('/opensearch.xml', { headers: { 'x-forwarded-proto': 'https' } });
    expect(await description.text()).toContain('"https://127.0.0.1');
  },
  async password() {
    const { statusOf } = await start({ password: '0123' });
    expect([await statusOf('/', {}), await statusOf('/', { 'x-api-key': '0123' })]).toEqual([401, 200]);
  },
  async secret() {
    const secret = 'sixteen letters or more';
    const { html, web } = await start({ secret });
    const signature = new Signer(secret).sign('listed page', web.urls[0]);
    expect((await html(`${SEARCH}&summaries=0`))('.to-reader').attr('href')).toContain(signature);
  },
  async rateLimit() {
    const { get } = await start({ rateLimit: 1 }, []);
    expect([(await get(SEARCH)).status, (await get(SEARCH)).status]).toEqual([200, 429]);
  },
  async readAnyAddress() {
    const { get, web } = await start({ readAnyAddress: true });
    expect(await (await get(`/read?url=${web.urls[0]}`)).text()).toContain('harbour town');
  },
  studyOnly: async () => expect((await (await start({ studyOnly: true })).get(SEARCH)).status).toBe(404),
  async summaryDeadlineMs() {
    const { get } = await start({ summaryDeadlineMs: 1 }, hanging());
    const page = await get(SEARCH, { signal: AbortSignal.timeout(9000) });
    expect(await page.text()).toContain('Not ready in time');
  },
  async jsonDeadlineMs() {
    expect((await (await start({ jsonDeadlineMs: 1 }, hanging())).first()).summaryError).toBe('Not ready in time');
  },
  async summaryInContent() {
    expect((await (await start({ summaryInContent: true })).first()).content).toContain('harbour town');
  },
  async data() {
    const data = join(scratchFolder(), 'new folder');
    await start({ data });
    expect(existsSync(join(data, 'signing-key'))).toBe(true);
  },
  async providers() {
    const { url } = await startReplying(listing('https://a.example/'));
    const { json } = await start({ providers: [`searxng=${url}/a`, `searxng=${url}/b`] });
    expect((await json(`${JSON_SEARCH}&summaries=0`)).results[0].engines).toEqual(['searxng', 'searxng-2']);
  },
  async providerDeadlineMs() {
    const { url } = await startReplying(() => {});
    const { json } = await start({ providers: [`searxng=${url}`], providerDeadlineMs: 1 });
    const reply = await json(JSON_SEARCH, { signal: AbortSignal.timeout(3900) });
    expect(reply.unresponsive_engines).toEqual([['searxng', 'did not answer in time']]);
  },
  async bangs() {
    const { get } = await start({ bangs: ['maps=https://maps.example/?q=%s&at=1,2', 'b=https://b.example/%s'] });
    expect((await get('/search?q=!maps+mill')).headers.get('location')).toBe('https://maps.example/?q=mill&at=1,2');
  },
  chatnoirIndex: async () => expect(await sentTo('chatnoir', { chatnoirIndex: 'cw12' })).toContain('cw12'),
  async elasticsearchFields() {
    expect(await sentTo('elasticsearch', { elasticsearchFields: ['link', 'name', 'prose'] })).toContain('prose');
  },
  async storageAllowed() {
    const { url, requests } = await startReplying({ body: { type: 'search' } });
    const folder = writeFiles({ 'study.yaml': studyYaml({ pages: { providers: 'configured' } }) });
    const create = (...args) =>
      skimtree(['study', 'create', 'study.yaml', '--data', 'data', '--provider', `brave=${url}`, ...args], {
        cwd: folder,
      });
    expect([(await create()).stderr, requests]).toEqual([expect.stringContaining("Brave's terms"), []]);
    await create('--set', 'storageAllowed=brave');
    expect(requests).not.toEqual([]);
  },
  async opensearch() {
    const { url, requests } = await startReplying({ body: {} });
    await (await start({ opensearch: url })).get('/');
    expect(requests[0].path).toContain('skimtree-');
  },
  async sampleCollection() {
    const { html } = await start({ sampleCollection: true });
    await expect.poll(async () => (await html('/'))('.scopes').text(), { timeout: 50_000 }).toContain('npm');
  },
  async allowHosts() {
    expect((await (await start({ allowHosts: ['127.0.0.2'] })).first()).summaryError).toMatch(/private/i);
    expect((await (await start({ allowHosts: ['127.0.0.2', '127.0.0.1'] })).first()).summary).toBeDefined();
  },
  async proxy() {
    const proxy = await startReplying(listing('https://a.example/'));
    const { json } = await start({ proxy: proxy.url, providers: ['searxng=http://provider.test'] });
    expect((await json(`${JSON_SEARCH}&summaries=0`)).results).toHaveLength(1);
    expect(proxy.requests[0].headers.host).toBe('provider.test');
  },
  contact: async () => expect(await sentTo('wikipedia', { contact: 'ada@mills.example' })).toContain('ada@mills'),
  async pageDeadlineMs() {
    expect((await (await start({ pageDeadlineMs: 1 }, hanging())).first()).summaryError).toMatch(/^The site/);
  },
  async pageBytes() {
    const { first } = await start({ pageBytes: 1024 }, [{ html: article('tide mills').repeat(9) }]);
    expect((await first()).summary.partial).toBeDefined();
  },
  async hostRequests() {
    const pages = Array.from({ length: 12 }, () => heldPage(article('tide mills')));
    const { first, web } = await start({ hostRequests: 12 }, pages);
    const answer = first();
    await Promise.all(pages.map(({ asked }) => asked));
    for (const page of pages) page.release();
    expect([(await answer).summaryError, web.fetched.length]).toEqual([undefined, 12]);
  },
  workers: async () => expect((await (await start({ workers: 3 })).first()).summary.title).toBe('All about tide mills'),
  cacheMegabytes: async () => expect(await fetchesInTwoSearches({ cacheMegabytes: 0 })).toBe(2),
  cacheMinutes: async () => expect(await fetchesInTwoSearches({ cacheMinutes: 1 })).toBe(1),
  async model() {
    expect((await (await start({ model: packagePath('models/structure.json') })).first()).summary).toBeDefined();
    const { stop } = await start({ model: packagePath('models/summary.json') });
    expect(await stop()).toMatchObject({ code: 1, log: expect.stringContaining('summary.json') });
  },
};

const scripted = () => [
  {
    html: `<!doctype html><title>Mills</title><noscript>Please enable JavaScript.</noscript><div id="root"></div>
      <script>root.innerHTML = ${JSON.stringify(article('tide mills'))}</script>`,
  },
];
const rendered = async (settings) =>
  JSON.stringify(await (await start({ render: true, ...settings }, scripted())).first());

const EFFECTS_IN_CHROMIUM = {
  render: async () => expect(await rendered({})).toContain('harbour town'),
  async chromium() {
    expect(await rendered({ chromium: findChromium() })).toContain('harbour town');
    const { stop } = await start({ render: true, chromium: join(scratchFolder(), 'no-browser') });
    expect(await stop()).toMatchObject({ code: 1, log: expect.stringContaining('no-browser') });
  },
  renderTabs: async () => expect(await rendered({ renderTabs: 1 })).toContain('harbour town'),
  renderTimeoutMs: async () => expect(await rendered({ renderTimeoutMs: 1 })).toContain('summaryError'),
};

test('no setting is left untried', () => {
  expect(Object.keys({ ...EFFECTS, ...EFFECTS_IN_CHROMIUM }).sort()).toEqual(Object.keys(settingsSchema.shape).sort());
});

test.each(Object.keys(EFFECTS))('%s works through the command', (name) => EFFECTS[name]());

test.each(['brave', 'chatnoir', 'marginalia', 'mojeek', 'mwmbl', 'serpapi', 'elasticsearch'])(
  '%sKey works through the command',
  async (kind) => expect(await sentTo(kind, { [`${kind}Key`]: 'k3y' })).toContain('k3y'),
);

test('a key that no provider takes is pointed out, without its value', async () => {
  const { log } = await (await start({ barveKey: 'k3y' })).stop();
  expect(log).toContain('no provider takes barveKey');
  expect(log).not.toContain('k3y');
});

describeInBrowser('the settings of rendering', () => {
  test.each(Object.keys(EFFECTS_IN_CHROMIUM))('%s works through the command', (name) => EFFECTS_IN_CHROMIUM[name]());
});
