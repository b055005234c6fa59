import { once } from 'node:events';
import https from 'node:https';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fetcher, visit } from '../../fetching/fetcher.ts';
import { MAX_HELD_BYTES_FOR_HEAVY, STALLED_MS } from '../../fetching/limits.ts';
import { retryAfterMs } from '../../fetching/outgoing.ts';
import { startServer } from '../helpers/http.ts';
import { selfSigned } from './certificate.ts';
import { ARTICLE, redirect, reply, startSite } from './site.ts';

function startFetcher(settings = {}, parts = {}) {
  const fetcher = new Fetcher({ allowHosts: ['127.0.0.1'], pageDeadlineMs: 30_000, ...settings }, parts);
  onTestFinished(() => fetcher.close());
  return fetcher;
}

const kindOf = (fetching) =>
  fetching.then(
    () => 'fetched',
    (error) => error.problem?.kind ?? error,
  );

/** A body that goes on until its reader leaves. */
function endless(start, headers = {}) {
  const handler = (_request, response) => {
    handler.closed = once(response, 'close');
    response.writeHead(200, headers).write(start);
    const pour = () => {
      while (response.write('more words '.repeat(1000)));
    };
    response.on('drain', pour);
    pour();
  };
  return handler;
}

test('a request is honest about its sender and carries nothing else', async () => {
  const site = await startSite({ '/a': reply('', { location: '/b', 'set-cookie': 'a=1' }, 302), '/b': ARTICLE });
  const page = await startFetcher({ contact: 'ada@mills.example' }).fetchPage(`http://name:secret@${site.host}/a#top`);
  expect(Buffer.from(page.bytes).toString()).toBe(ARTICLE);
  expect(site.requests.map(({ url }) => url)).toEqual(['/robots.txt', '/a', '/b']);
  for (const { headers } of site.requests) {
    expect(headers['user-agent']).toMatch(/^skimtree\/[\d.]+ \(ada@mills.example\)$/);
    expect([headers.cookie, headers.referer, headers.authorization]).toEqual([undefined, undefined, undefined]);
  }
});

describe('addresses and redirects', () => {
  test('loopback is refused by default, by number or by name, before any request', async () => {
    const site = await startSite({ '*': ARTICLE });
    const fetcher = startFetcher({ allowHosts: [] }, { resolve: async () => [{ address: '127.0.0.1', family: 4 }] });
    for (const url of [site.url, site.url.replace('127.0.0.1', 'mills.example')]) {
      expect(await kindOf(fetcher.fetchPage(url))).toBe('private-address');
      expect(await kindOf(fetcher.fetchResource(url))).toBe('private-address');
    }
    expect(site.requests).toEqual([]);
  });

  test('every hop is checked, of a page, a resource or robots.txt', async () => {
    const inner = await startSite({ '*': ARTICLE });
    const site = await startSite({ '/in': redirect(inner.url), '/data': redirect('data:text/html,a') });
    const viaRobots = await startSite({ '/robots.txt': redirect(inner.url), '*': ARTICLE });
    const fetcher = startFetcher({ allowHosts: [site.host, viaRobots.host] });
    expect(await kindOf(fetcher.fetchPage(`${site.url}/in`))).toBe('private-address');
    expect(await kindOf(fetcher.fetchResource(`${site.url}/in`))).toBe('private-address');
    expect(await kindOf(fetcher.fetchPage(viaRobots.url))).toBe('private-address');
    expect(await kindOf(fetcher.fetchPage(`${site.url}/data`))).toBe('bad-address');
    expect(inner.requests).toEqual([]);
  });

  test('a loop, such as a cookie check makes, and an endless chain both stop', async () => {
    const site = await startSite({
      '/a': redirect('/check'),
      '/check': redirect('/a'),
      '*': (request, response) => redirect(`${request.url}x`)(request, response),
    });
    const fetcher = startFetcher();
    expect(await kindOf(fetcher.fetchPage(`${site.url}/a`))).toBe('redirects');
    expect(site.count('/a')).toBe(1);
    expect(await kindOf(fetcher.fetchPage(`${site.url}/x`))).toBe('redirects');
    expect(site.requests.length).toBeLessThan(15);
  });

  test('a Location in UTF-8 is followed', async () => {
    const site = await startSite({ '/a': redirect(Buffer.from('/mühle').toString('latin1')), '/m%C3%BChle': ARTICLE });
    expect((await startFetcher().fetchPage(`${site.url}/a`)).url).toBe(`${site.url}/m%C3%BChle`);
  });

  test('with a proxy, every request goes through it, and private addresses are still refused', async () => {
    const proxy = await startSite({ 'http://mills.example/robots.txt': reply('', {}, 404), '*': ARTICLE });
    const resolve = () => Promise.reject(new Error('no such name'));
    const fetcher = startFetcher({ proxy: proxy.url, allowHosts: [] }, { resolve });
    await fetcher.fetchPage('http://mills.example/a');
    expect(await kindOf(fetcher.fetchPage(proxy.url))).toBe('private-address');
    expect(proxy.requests.map(({ url }) => url)).toEqual(['http://mills.example/robots.txt', 'http://mills.example/a']);
  });
});

describe('robots.txt', () => {
  test('our own group is obeyed at every hop, from one fetch', async () => {
    const rules = 'User-agent: *\nDisallow: /\n\nUser-agent: SkimTree\nDisallow: /a\nAllow: /a/b\nDisallow: /%7Eada';
    const site = await startSite({ '/robots.txt': `\ufeff${rules}`, '/moved': redirect('/about'), '*': ARTICLE });
    const fetcher = startFetcher();
    const paths = ['/a/b/c', '/z', '/about', '/%61bout', '/~ada', '/moved'];
    const kinds = await Promise.all(paths.map((path) => kindOf(fetcher.fetchPage(site.url + path))));
    expect(kinds).toEqual(['fetched', 'fetched', 'robots', 'robots', 'robots', 'robots']);
    expect([site.count('/robots.txt'), site.count('/about')]).toEqual([1, 0]);
  });

  test('rules that would take the main thread seconds to match are refused', async () => {
    const site = await startSite({
      '/robots.txt': `User-agent: *\n${'Disallow: /*a*a*a*a*b\n'.repeat(5000)}`,
      '*': ARTICLE,
    });
    const fetcher = startFetcher();
    expect(await kindOf(fetcher.fetchPage(`${site.url}/aaaa`))).toBe('fetched');
    await expect(fetcher.fetchPage(`${site.url}/${'a'.repeat(4000)}`)).rejects.toThrow('too complex');
  });

  test.each([
    [403, 'fetched'],
    [500, 'site-error'],
    [429, 'rate-limited'],
  ])('with status %i gives "%s"', async (status, kind) => {
    const site = await startSite({ '/robots.txt': reply('User-agent: *\nDisallow: /', {}, status), '*': ARTICLE });
    expect(await kindOf(startFetcher().fetchPage(site.url))).toBe(kind);
  });
});

describe('bodies', () => {
  test('an endless page is cut at the cap, and its download ends', async () => {
    const body = endless(ARTICLE);
    const page = await startFetcher({ pageBytes: 100_000 }).fetchPage((await startSite({ '*': body })).url);
    expect([page.bytes.length, page.truncated]).toEqual([100_000, true]);
    await body.closed;
  });

  test.each([
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ])('the cap is on decoded bytes of %s', async (encoding, pack) => {
    const site = await startSite({ '*': reply(pack(Buffer.alloc(4e6, 'tide ')), { 'content-encoding': encoding }) });
    const page = await startFetcher({ pageBytes: 50_000 }).fetchPage(site.url);
    expect([page.bytes.length, page.truncated]).toEqual([50_000, true]);
  });

  test.each([
    ['an image', '\x89PNG', 'text/html'],
    ['a video', 'x', 'video/mp4'],
    ['an archive', 'PK\x03\x04', 'application/octet-stream'],
    ['a binary file', '\0'.repeat(500), 'text/plain'],
  ])('%s is named, and its download ends', async (label, start, type) => {
    const body = endless(Buffer.from(start, 'latin1'), { 'content-type': type });
    const site = await startSite({ '*': body });
    await expect(startFetcher().fetchPage(site.url)).rejects.toThrow(`This is ${label}, not a page`);
    await body.closed;
  });

  test('an endless PDF is refused', async () => {
    const site = await startSite({ '*': endless('%PDF-1.4\n') });
    expect(await kindOf(startFetcher({ pageBytes: 10_000 }).fetchPage(site.url))).toBe('too-large');
  });

  test('one deadline ends a silent site and a dripping one', async () => {
    const drip = (_request, response) => {
      const timer = setInterval(() => response.write('a'), 20);
      response.on('close', () => clearInterval(timer));
    };
    const site = await startSite({ '/silent': () => {}, '/drip': drip });
    const fetcher = startFetcher({ pageDeadlineMs: 300 });
    for (const path of ['/silent', '/drip']) expect(await kindOf(fetcher.fetchPage(site.url + path))).toBe('timeout');
  });

  test('a body that breaks off or cannot be unpacked is not passed off as the page', async () => {
    const site = await startSite({
      '/reset': (_request, response) => response.write(ARTICLE, () => response.socket.end()),
      '/garbled': reply('not gzip at all', { 'content-encoding': 'gzip' }),
    });
    for (const path of ['/reset', '/garbled'])
      expect(await kindOf(startFetcher().fetchPage(site.url + path))).toBe('broken');
  });

  test('a closed port and a bad certificate are told apart', async () => {
    const gone = await startServer(() => {});
    await gone.close();
    expect(await kindOf(startFetcher().fetchPage(gone.url))).toBe('unreachable');
    const server = https.createServer(selfSigned(), reply(ARTICLE)).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    expect(await kindOf(startFetcher().fetchPage(`https://127.0.0.1:${server.address().port}/`))).toBe('certificate');
  });

  test.each([
    [401, {}, 'sign-in'],
    [403, {}, 'challenge'],
    [200, { 'cf-mitigated': 'challenge' }, 'challenge'],
    [202, { 'x-amzn-waf-action': 'challenge' }, 'challenge'],
    [404, {}, 'gone'],
    [500, {}, 'site-error'],
  ])('status %i with %o is "%s", and is not tried again', async (status, headers, kind) => {
    const site = await startSite({ '/a': reply(ARTICLE, headers, status) });
    expect(await kindOf(startFetcher().fetchPage(`${site.url}/a`))).toBe(kind);
    expect(site.count('/a')).toBe(1);
  });
});

describe('limits per host', () => {
  test('a host gets only so many requests at once, and holds up no other host', async () => {
    const held = [];
    const slow = await startSite({ '*': (_request, response) => held.push(response) });
    const other = await startSite({ '*': ARTICLE });
    const fetcher = startFetcher({ hostRequests: 2 });
    // With the clock stopped, no request counts as stalled.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const all = Promise.all([1, 2, 3, 4].map((n) => fetcher.fetchPage(`${slow.url}/${n}`)));
    for (let round = 0; round < 2; round++) {
      while (held.length < 2) await nextTurn();
      await fetcher.fetchPage(other.url);
      expect(held).toHaveLength(2);
      for (const response of held.splice(0)) response.end(ARTICLE);
    }
    await all;
  });

  test("stalled pages do not hold up their host's others, up to twice its limit", async () => {
    const site = await startSite({ '/stalled': () => {}, '*': ARTICLE });
    const fetcher = startFetcher({ hostRequests: 2 });
    const stall = (n) => void kindOf(fetcher.fetchPage(`${site.url}/stalled?${n}`));
    [1, 2].forEach(stall);
    expect(await kindOf(fetcher.fetchPage(`${site.url}/sound`, { deadlineMs: 20_000 }))).toBe('fetched');
    [3, 4].forEach(stall);
    expect(await kindOf(fetcher.fetchPage(`${site.url}/late`, { deadlineMs: 1.5 * STALLED_MS }))).toBe('timeout');
    expect(site.count('/late')).toBe(0);
  });

  test('a host that answers 429 is left alone for as long as it asks', async () => {
    const site = await startSite({ '/a': reply('', { 'retry-after': '120' }, 429), '*': ARTICLE });
    const fetcher = startFetcher();
    for (const path of ['/a', '/b']) expect(await kindOf(fetcher.fetchPage(site.url + path))).toBe('rate-limited');
    expect(site.count('/b')).toBe(0);
    expect(fetcher.allowances.pausedMs(site.url)).toBeGreaterThan(60_000);
  });

  test('patient work waits the pause out', async () => {
    const replies = [reply('', { 'retry-after': '1' }, 429), reply(ARTICLE)];
    const site = await startSite({ '*': (request, response) => replies.shift()(request, response) });
    expect(await kindOf(startFetcher().fetchPage(site.url, { patient: true }))).toBe('fetched');
  });

  test('Retry-After is seconds or a date, within bounds', () => {
    const headers = ['20', 'Mon, 01 Jan 2001 00:00:00 GMT', 'soon', '-5', '999999999'];
    expect(headers.map((header) => retryAfterMs(header, 7))).toEqual([20_000, 0, 7, 7, 3_600_000]);
  });
});

test('large pages that wait to be analysed leave no room for more of them, but do for small ones', async () => {
  const large = Buffer.alloc(MAX_HELD_BYTES_FOR_HEAVY / 4.5, '%PDF-1.4\n');
  const site = await startSite({ '/large': reply(large, { 'content-length': large.length }), '/small': '<p>Small' });
  const fetcher = new Fetcher({ allowHosts: ['127.0.0.1'], pageDeadlineMs: 50_000 });
  const waiting = [];
  const examine = () => new Promise((resolve) => waiting.push(() => resolve({})));
  const visits = Array.from({ length: 4 }, () => visit(fetcher, `${site.url}/large`, {}, examine));
  await expect.poll(() => waiting.length, { timeout: 50_000 }).toBe(4);
  await expect(fetcher.fetchPage(`${site.url}/large`)).rejects.toMatchObject({ problem: { kind: 'busy' } });
  expect(await fetcher.fetchPage(`${site.url}/small`)).toMatchObject({ status: 200 });
  waiting.forEach((finish) => finish());
  await Promise.all(visits);
  expect((await fetcher.fetchPage(`${site.url}/large`)).bytes.length).toBe(large.length);
  fetcher.close();
});
