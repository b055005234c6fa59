import { expect, test } from 'vitest';
import { chooseProviders } from '../../search/providers/configure.ts';
import { mojeek } from '../../search/providers/mojeek.ts';
import { wikipedia } from '../../search/providers/wikipedia.ts';
import { parseSettings } from '../../settings/load.ts';
import { KEY, searchWith, startReplying } from './asking.ts';

test('the defaults are Wikipedia and Mwmbl, without keys', () => {
  expect(chooseProviders(parseSettings())).toMatchObject([
    { name: 'wikipedia', key: '' },
    { name: 'mwmbl', key: '' },
  ]);
});

test.each([
  ['bing', /no provider "bing". Choose from: wikipedia, /],
  ['searxng', /needs its address/],
  ['searxng=localhost:8888', /starts with http/],
  ['brave', /Set SKIMTREE_BRAVE_KEY/],
  ['http://ann:hunter2@127.0.0.1', /^Give a provider as NAME or NAME=URL, as in searxng=URL.$/],
])('the provider %s is refused with its cause', (provider, message) => {
  expect(() => chooseProviders({ providers: [provider] })).toThrow(message);
});

test('a name may have any case, and a kind may come twice', () => {
  const names = chooseProviders({ providers: ['SearXNG = http://127.0.0.1:1', 'searxng=http://127.0.0.1:2/?a=b'] });
  expect(names).toMatchObject([{ name: 'searxng' }, { name: 'searxng-2', base: 'http://127.0.0.1:2/?a=b' }]);
});

test('storage is allowed as the terms say, or by an agreement', () => {
  const providers = ['wikipedia', 'brave', 'mojeek'].map((name) => `${name}=http://127.0.0.1:1`);
  const allowed = (settings) => searchWith(providers, settings).providers.map((info) => info.allowsStorage);
  expect(allowed({})).toEqual([true, false, false]);
  expect(allowed({ storageAllowed: ['mojeek'] })).toEqual([true, false, true]);
});

test("Wikipedia's host follows the language, and its titles become links", () => {
  const query = { base: wikipedia.base, query: 'x', page: 1, language: 'de' };
  expect(wikipedia.request(query).url.host).toBe('de.wikipedia.org');
  const body = { continue: {}, query: { searchinfo: { suggestion: 'y' }, search: [{ title: 'AC/DC: 100% & more?' }] } };
  expect(wikipedia.read({ status: 200, body }, query)).toMatchObject({
    hits: [{ url: 'https://de.wikipedia.org/wiki/AC/DC:_100%25_%26_more%3F' }],
    hasMore: true,
    corrections: ['y'],
  });
  const elsewhere = wikipedia.read({ status: 200, body }, { ...query, base: 'https://ann:pw@wiki.example/mw/api.php' });
  expect(elsewhere.hits[0].url).toBe('https://wiki.example/mw/index.php?title=AC/DC:_100%25_%26_more%3F');
});

test('only a real language tag reaches the address', async () => {
  const server = await startReplying({ body: { query: { search: [] } } });
  const search = searchWith([`wikipedia=${server.url}/{lang}`]);
  for (const language of ['fr-CA', 'all', '../x', 'other.example/']) await search.search({ query: 'x', language });
  expect(server.requests.map(({ path }) => path.split('/')[1])).toEqual(['fr', 'en', 'en', 'en']);
});

test("Mwmbl's one long list is paged, and a key goes to its second API", async () => {
  const results = Array.from({ length: 12 }, (_, at) => ({ url: `https://a.example/${at}`, title: 'A', content: 'B' }));
  const server = await startReplying({ body: { results } });
  const search = searchWith([`mwmbl=${server.url}`], { mwmblKey: KEY });
  expect(await search.search({ query: 'x' })).toMatchObject({ results: { length: 10 }, hasMore: true });
  expect(await search.search({ query: 'x', page: 2 })).toMatchObject({ results: { length: 2 }, hasMore: false });
  expect(server.requests[0]).toMatchObject({
    path: '/api/v2/search/',
    query: { q: 'x' },
    headers: { 'x-api-key': KEY },
  });
});

test('Mojeek is given a date for a week', () => {
  const { url } = mojeek.request({
    base: mojeek.base,
    query: 'x',
    page: 1,
    timeRange: 'week',
    now: new Date('2026-03-05T10:00Z'),
  });
  expect(url.searchParams.get('since')).toBe('20260226');
});

test("another program's index may name its fields otherwise, behind a password", async () => {
  const hit = { _source: { page: { link: 'https://a.example/' }, name: 'A' }, highlight: { text: ['one', 'two'] } };
  const server = await startReplying({ body: { timed_out: true, hits: { hits: [hit] } } });
  const settings = { elasticsearchFields: ['page.link', 'name', 'text'], elasticsearchKey: undefined };
  const reply = await searchWith([`elasticsearch=${server.url.replace('//', '//ann:p%40ss@')}/web`], settings).search({
    query: 'x',
  });
  expect(reply).toMatchObject({
    results: [{ url: 'https://a.example/', title: 'A', snippet: 'one … two' }],
    failures: { length: 1 },
  });
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
});

test.each([
  [
    'searxng',
    'language',
    { 'zh-Hans': 'zh-CN', 'zh-Hant-HK': 'zh-TW', zh: 'zh', 'es-419': 'es', 'sr-Latn-rs': 'sr-RS' },
  ],
  ['serpapi', 'lr', { he: 'lang_iw', zh: 'lang_zh-CN', 'zh-Hant': 'lang_zh-TW', nb: 'lang_no', 'pt-BR': 'lang_pt' }],
  ['brave', 'search_lang', { 'zh-Hans-HK': 'zh-hans', 'zh-HK': 'zh-hant', 'en-Latn-GB': 'en-gb' }],
])('%s gets each language in its own spelling', async (name, parameter, spellings) => {
  const server = await startReplying({});
  const { search } = searchWith([`${name}=${server.url}`]);
  for (const language of Object.keys(spellings)) await search({ query: 'x', language });
  expect(server.requests.map(({ query }) => query[parameter])).toEqual(Object.values(spellings));
});

test("Marginalia's filter is on for moderate safe search too", async () => {
  const server = await startReplying({});
  for (const safeSearch of [0, 1, 2]) await searchWith([`marginalia=${server.url}`]).search({ query: 'x', safeSearch });
  expect(server.requests.map(({ query }) => query.nsfw)).toEqual(['0', '2', '2']);
});

test.each([
  ['Monthly quota exceeded', 'has used up its quota'],
  ['Rate limit exceeded', 'was asked too often'],
])("Mwmbl's %j means that it %s", async (detail, reason) => {
  const server = await startReplying({ status: 429, body: { detail } });
  expect((await searchWith([`mwmbl=${server.url}`]).search({ query: 'x' })).failures).toMatchObject([{ reason }]);
});
