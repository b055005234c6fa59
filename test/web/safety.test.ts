import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logBug } from '../../files/input-error.ts';
import { signingKey } from '../../files/signing.ts';
import { isPublic } from '../../server/middleware/rate-limit.ts';
import { parseSettings } from '../../settings/load.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { serve } from '../helpers/server.ts';

const SEARCH = '/search?q=tide&summaries=0';

async function statusesOf(count, send) {
  const statuses = [];
  for (let index = 0; index < count; index++) statuses.push(await send(index));
  return statuses;
}

test('pages carry a strict policy, and tell other sites nothing', async () => {
  const { headers } = await (await serve()).get(SEARCH);
  expect(headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|https?:/);
  expect(headers.get('referrer-policy')).toBe('same-origin');
});

test('it answers only to its own host names', async () => {
  const { statusOf } = await serve([], { publicUrl: 'https://search.example.org', hostNames: ['Skimtree:7546'] });
  for (const host of ['localhost:1', '[::1]:80', '192.0.2.1', 'SEARCH.example.org.', 'skimtree']) {
    expect(await statusOf('/', { host }), host).toBe(200);
  }
  for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example', 'search.example.org.uk']) {
    expect(await statusOf('/', { host, 'x-forwarded-host': 'localhost' }), host).toBe(421);
  }
  expect(await statusOf('/healthz', { host: 'other.example' })).toBe(200);
});

test('another site may link to a search, but not post to the server or embed it', async () => {
  const { statusOf, url } = await serve();
  const post = (headers) => statusOf('/preferences', headers, 'POST');
  for (const headers of [{}, { origin: url }, { 'sec-fetch-site': 'same-origin' }])
    expect(await post(headers)).toBe(303);
  for (const headers of [{ origin: 'https://other.example' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
    expect(await post(headers)).toBe(403);
  }
  expect(await statusOf(SEARCH, { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).toBe(200);
  expect(await statusOf(SEARCH, { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' })).toBe(403);
});

test.each([
  [{}, false],
  [{ listen: '::1', publicUrl: 'http://localhost:8080' }, false],
  [{ listen: '0.0.0.0' }, true],
  [{ publicUrl: 'https://search.example.org' }, true],
  [{ trustProxy: ['loopback'] }, true],
])('%j is public: %s', (settings, expected) => expect(isPublic(parseSettings(settings))).toBe(expected));

test('a public server limits each client, and a private one does not', async () => {
  const [open, own] = [await serve([], { publicUrl: 'https://search.example.org' }), await serve([])];
  expect(await statusesOf(61, () => own.statusOf(SEARCH, {}))).toEqual(Array(61).fill(200));
  expect(await statusesOf(61, () => open.statusOf(SEARCH, {}))).toEqual([...Array(60).fill(200), 429]);
  const refusal = await open.get(`${SEARCH}&format=json`);
  expect(Number(refusal.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await refusal.json()).error).toContain('60 searches a minute');
  expect((await open.get('/')).status).toBe(200);
});

test('forwarded addresses count only from a proxy that the settings name', async () => {
  const fromMany = ({ statusOf }) =>
    statusesOf(3, (index) => statusOf(SEARCH, { 'x-forwarded-for': `192.0.2.${index}` }));
  expect(await fromMany(await serve([], { rateLimit: 2 }))).toEqual([200, 200, 429]);
  expect(await fromMany(await serve([], { rateLimit: 2, trustProxy: ['loopback'] }))).toEqual([200, 200, 200]);
});

test('a password guards all that tells of searches or collections', async () => {
  const { get, post, html, web } = await serve([{}], { password: 'größe:1' });
  for (const path of [
    '/',
    SEARCH,
    `${SEARCH}&format=json`,
    '/reader',
    '/summary',
    '/preferences',
    '/collections/a/b',
  ]) {
    expect((await get(path)).status, path).toBe(401);
  }
  expect(web.searches).toEqual([]);
  const form = await html(SEARCH);
  for (const path of ['/healthz', '/opensearch.xml', form('link[rel=stylesheet]').attr('href')])
    expect((await get(path)).status).toBe(200);

  expect((await post('/sign-in', { password: 'guess' })).status).toBe(401);
  const signedIn = await post('/sign-in', { password: 'größe:1', back: form('[name=back]').val() });
  expect(signedIn.headers.get('location')).toBe(SEARCH);
  const [cookie] = signedIn.headers.get('set-cookie').split(';');
  const basic = `Basic ${Buffer.from('anyone:größe:1').toString('base64')}`;
  for (const headers of [{ cookie }, { authorization: basic }])
    expect((await get(SEARCH, { headers })).status).toBe(200);
  expect((await get(SEARCH, { headers: { cookie: cookie.replace('=1', '=2') } })).status).toBe(401);
});

test('a new password ends old sessions', async () => {
  const { post, data } = await serve([], { password: 'old' });
  const headers = { cookie: (await post('/sign-in', { password: 'old' })).headers.get('set-cookie').split(';')[0] };
  expect((await (await serve([], { data, password: 'old' })).get('/', { headers })).status).toBe(200);
  expect((await (await serve([], { data, password: 'new' })).get('/', { headers })).status).toBe(401);
});

test('wrong passwords are limited, and right ones are not', async () => {
  const { statusOf } = await serve([], { password: 'right' });
  const offer = (password) => statusOf('/', { authorization: `Bearer ${password}` });
  expect(await statusesOf(15, () => offer('right'))).toEqual(Array(15).fill(200));
  expect(await statusesOf(11, () => offer('wrong'))).toEqual([...Array(10).fill(401), 429]);
  expect(await offer('right')).toBe(429);
});

test('malformed and oversized requests get a clear refusal', async () => {
  const { get, post } = await serve();
  const json = (body) => get('/search', { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  expect((await post('/search', { q: 'x'.repeat(40_000) })).status).toBe(413);
  expect((await get('/collections/%E0/x')).status).toBe(400);
  expect(await (await json('{"q": ')).json()).toEqual({ error: expect.stringContaining('malformed') });
  expect(await (await json('{"q": {"a": 1}}')).json()).toEqual({ error: 'Give "q" as text.' });
});

test('a bug is logged by its place, without its message', () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  logBug(new TypeError('Invalid URL ?q=private&key=hush\n    at private'));
  expect(log.mock.calls[0][0]).toMatch(/^skimtree: unexpected TypeError\n +at .*safety\.test/);
  expect(log.mock.calls[0][0]).not.toMatch(/private&|at private|hush/);
  log.mockRestore();
});

test('a server that cannot keep its key says so, and signs with one of its own', () => {
  const data = scratchFolder();
  // Root may write anywhere, but not through a link into a folder that is missing.
  symlinkSync(join(data, 'missing', 'key'), join(data, 'signing-key'));
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  expect(signingKey({ data })).not.toBe(signingKey({ data }));
  expect(log).toHaveBeenCalledWith(expect.stringContaining('end with this server'));
});
