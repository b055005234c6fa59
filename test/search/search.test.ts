import { getEventListeners } from 'node:events';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { closedPort, listing, searchWith, startReplying } from '../providers/asking.ts';

const [A, B] = ['https://a.example/', 'https://b.example/'];
const query = 'lime';

async function searchOver(replies, settings) {
  const servers = await Promise.all(replies.map(startReplying));
  return {
    servers,
    ...searchWith(
      servers.map(({ url }) => `searxng=${url}`),
      settings,
    ),
  };
}

afterEach(() => vi.useRealTimers());

test('providers are asked side by side', async () => {
  const waiting = [];
  const whenBothHaveAsked = (_, response) => {
    if (waiting.push(response) === 2) for (const each of waiting) each.end(JSON.stringify(listing(A).body));
  };
  const { search } = await searchOver([whenBothHaveAsked, whenBothHaveAsked]);
  expect((await search({ query })).results).toMatchObject([{ url: A, providers: ['searxng', 'searxng-2'] }]);
});

test('one that never finishes is cut off at the deadline, and rests after the second time', async () => {
  const { search, servers } = await searchOver([(_, response) => response.write('{"results": ['), listing(A)], {
    providerDeadlineMs: 1500,
  });
  const failure = { provider: 'searxng', kind: 'timeout' };
  expect(await search({ query })).toMatchObject({ results: [{ url: A }], failures: [failure], offline: false });
  expect((await search({ query })).failures).toMatchObject([{ ...failure, restSeconds: 20 }]);
  expect((await search({ query })).failures[0].reason).toBe(
    'was not asked, because it was too slow in the last searches',
  );
  expect(servers.map(({ requests }) => requests.length)).toEqual([2, 3]);
});

test.each([
  [429, '30'],
  [503, 'Thu, 01 Jan 2026 00:00:30 GMT'],
])('after %i with Retry-After: %s a provider rests for just that long', async (status, wait) => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-01-01T00:00:00Z') });
  const { search, servers } = await searchOver([{ status, headers: { 'retry-after': wait } }]);
  await search({ query });
  servers[0].reply = listing(A);
  vi.setSystemTime(Date.now() + 29_000);
  expect(await search({ query })).toMatchObject({ results: [], failures: [{ restSeconds: 1 }] });
  expect(servers[0].requests).toHaveLength(1);
  vi.setSystemTime(Date.now() + 1000);
  expect(await search({ query })).toMatchObject({ results: [{ url: A }], failures: [] });
});

test('it is offline only when no provider can be reached', async () => {
  const down = await closedPort();
  expect(await searchWith([`wikipedia=${down}`, `mwmbl=${down}`]).search({ query })).toMatchObject({
    offline: true,
    failures: [{ provider: 'wikipedia', reason: 'could not be reached' }, { provider: 'mwmbl' }],
  });
  const { url } = await startReplying(listing());
  expect((await searchWith([`mwmbl=${down}`, `searxng=${url}`]).search({ query })).offline).toBe(false);
});

test('a reply that swells or breaks off costs only its provider', async () => {
  const swelling = (_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2 ** 25)));
  const breaking = (_, response) => response.write('{', () => response.destroy());
  const { search } = await searchOver([swelling, breaking, listing(A)]);
  expect(await search({ query })).toMatchObject({
    results: [{ url: A }],
    failures: [{ reason: 'sent a reply that is too large' }, { reason: 'broke off its reply' }],
  });
});

test('odd results are dropped one by one, and control characters go', async () => {
  const odd = [
    null,
    { url: 7 },
    { url: 'javascript:alert(1)' },
    { url: '/relative' },
    { url: 'http://' },
    { url: `${B}\x1b[2J` },
  ];
  const { search } = await searchOver([
    { body: { results: [...odd, { url: A, content: 'a\x1b[2Jb', publishedDate: '2026-03-04T05:00:00' }] } },
  ]);
  expect((await search({ query })).results).toMatchObject([
    { url: A, title: A, snippet: 'a [2Jb', publishedAt: '2026-03-04T05:00:00.000Z' },
  ]);
});

test('suggestions and corrections are passed on, each once', async () => {
  const reply = { body: { results: [], suggestions: ['lime kiln', query], corrections: ['line'] } };
  const { search } = await searchOver([reply, reply]);
  expect(await search({ query })).toMatchObject({ suggestions: ['lime kiln'], corrections: ['line'] });
});

test('a person chooses among the providers, and site: holds whatever they send', async () => {
  const { search } = await searchOver([listing(A), listing(B)]);
  const urls = async (request) => (await search({ query, ...request })).results.map(({ url }) => url);
  expect(await urls({ providers: ['searxng-2'] })).toEqual([B]);
  expect(await urls({ providers: ['gone'] })).toEqual([A, B]);
  expect(await urls({ query: 'lime site:b.example' })).toEqual([B]);
  expect(await urls({ query: 'lime -site:b.example' })).toEqual([A]);
});

test('a time range leaves out providers that have none, or says that it was ignored', async () => {
  const [timeless, timed] = await Promise.all([startReplying({ body: [{ url: A }] }), startReplying(listing(B))]);
  const request = { query, timeRange: 'day' };
  expect(await searchWith([`mwmbl=${timeless.url}`, `searxng=${timed.url}`]).search(request)).toMatchObject({
    results: [{ url: B }],
    failures: [],
  });
  expect(await searchWith([`mwmbl=${timeless.url}`]).search(request)).toMatchObject({
    results: [{ url: A }],
    failures: [{ kind: 'unsupported' }],
  });
});

test('an empty query asks nobody, an overlong one is refused, and leaving ends the wait', async () => {
  const leaving = new AbortController();
  const { search, servers } = await searchOver([() => leaving.abort(new Error('left'))]);
  expect(await search({ query: ' \n' })).toMatchObject({ results: [], failures: [], offline: false });
  await expect(search({ query: 'a'.repeat(2001) })).rejects.toThrow('The query is too long');
  expect(servers[0].requests).toEqual([]);
  await expect(search({ query }, leaving.signal)).rejects.toThrow('left');
});

test('a missing collection among the providers does not cost the others', async () => {
  const { url } = await startReplying(listing(A));
  expect(await searchWith([`searxng=${url}`, 'collection=gone']).search({ query })).toMatchObject({
    results: [{ url: A }],
    failures: [{ provider: 'collection', reason: expect.stringContaining('There is no collection "gone"') }],
  });
});

test('a finished search no longer listens for the person leaving', async () => {
  const { signal } = new AbortController();
  await (await searchOver([listing(A)])).search({ query }, signal);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('blocked sites are counted, and raised ones come first', async () => {
  const C = 'https://news.c.example/';
  const { search } = await searchOver([listing(A, B, C)]);
  expect(await search({ query, blockedSites: ['A.example'], raisedSites: ['c.example'] })).toMatchObject({
    results: [{ url: C }, { url: B }],
    blocked: 1,
  });
});

test.each(['source', 'engine'])('what Mwmbl took from Wikipedia, by its %s, is no second vote', async (field) => {
  const wiki = await startReplying({ body: { query: { search: [{ title: 'Chalk' }, { title: 'Lime' }] } } });
  const hits = [
    { url: `${wiki.url}/wiki/Lime`, [field]: 'wikipedia' },
    { url: A, [field]: 'mwmbl' },
    { url: `${wiki.url}/wiki/Kiln`, [field]: 'wikipedia' },
  ];
  const mwmbl = await startReplying({ body: field === 'source' ? hits : { results: hits } });
  const { results } = await searchWith([`wikipedia=${wiki.url}`, `mwmbl=${mwmbl.url}`]).search({ query });
  expect(
    results.map(({ url, providers, positions }) => [url.replace(wiki.url, ''), ...providers, ...positions]),
  ).toEqual([
    ['/wiki/Chalk', 'wikipedia', 1],
    ['/wiki/Lime', 'wikipedia', 2],
    [A, 'mwmbl', 2],
    ['/wiki/Kiln', 'mwmbl', 3],
  ]);
});

test('two SearXNGs agree only if different engines found the page', async () => {
  const found = (first, second) => ({
    body: {
      results: [
        { url: A, engines: [first] },
        { url: B, engines: [second] },
      ],
    },
  });
  const { search } = await searchOver([found('google', 'google'), found('google', 'bing')]);
  expect((await search({ query })).results).toMatchObject([
    { url: B, positions: [2, 2] },
    { url: A, positions: [1] },
  ]);
});

test('each result comes once over the pages, also if the server starts anew between them', async () => {
  const all = Array.from({ length: 30 }, (_, at) => `https://a.example/${at}`);
  const orders = [all, all];
  const paged = (which) => (request, response) => {
    const page = Number(new URL(request.url, A).searchParams.get('pageno'));
    response.end(JSON.stringify(listing(...orders[which].slice(page * 10 - 10, page * 10)).body));
  };
  const { search, servers } = await searchOver([paged(0), paged(1)]);
  let round = 0;
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(all, { minLength: 30 }), fc.boolean(), async (order, restarts) => {
      orders[1] = order;
      servers[0].requests.length = 0;
      const [shown, typed] = [[], `lime ${round++}`];
      for (const page of [1, 2, 3]) {
        const ask = restarts ? searchWith(servers.map(({ url }) => `searxng=${url}`)).search : search;
        shown.push(...(await ask({ query: typed, page })).results.map(({ url }) => url));
      }
      expect(shown.toSorted()).toEqual(all.toSorted());
      expect(servers[0].requests).toHaveLength(restarts ? 6 : 3);
    }),
    { numRuns: 8 },
  );
});
