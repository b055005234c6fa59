import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { analyse } from '../../analysis/analyse.ts';
import { packAnalysis } from '../../analysis/formats/stored.ts';
import { summaryText } from '../../analysis/summary/plain-text.ts';
import { MAX_PAGES_AT_ONCE } from '../../fetching/limits.ts';
import { InputError } from '../../files/input-error.ts';
import { MILL_PDF } from '../helpers/pdf.ts';
import { ARTICLE, reply, startService, startSite } from './site.ts';

const WHEEL = { query: 'undershot wheel', words: 15 };
const stored = (key, page) => ({ stored: { key, load: async () => page } });

test('one fetch serves all who want a page, whatever their queries', async () => {
  const site = await startSite({ '/a': ARTICLE });
  const pages = startService();
  const target = { url: `${site.url}/a` };
  const [wheel, gate] = await Promise.all([
    pages.summarize(target, WHEEL),
    pages.summarize({ url: `${target.url}#pond` }, { query: 'gate', words: 15 }),
  ]);
  expect(summaryText(wheel.summary)).toContain('An undershot wheel');
  expect(summaryText(gate.summary)).toContain('A gate holds');
  expect((await pages.outline(target)).outline.lines).toHaveLength(4);
  expect(site.count('/a')).toBe(1);
});

test.each([
  ['no-store', { 'cache-control': 'private, No-Store' }, {}],
  ['a cache of no size', {}, { cacheMegabytes: 0 }],
  ['a page past its expiry', {}, { cacheMinutes: 1e-5 }],
])('a page is fetched again with %s', async (_name, headers, settings) => {
  const site = await startSite({ '/': reply(ARTICLE, headers) });
  const pages = startService(settings);
  for (let i = 0; i < 2; i++) {
    expect((await pages.summarize(site, WHEEL)).summary.title).toBe('Tide mills');
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  expect(site.count('/')).toBe(2);
});

test('the cache lets old pages go to stay within its size', async () => {
  const site = await startSite({
    '*': ARTICLE + '<p>The stones are dressed again each spring by a travelling mason.</p>'.repeat(800),
  });
  const pages = startService({ cacheMegabytes: 1 });
  for (const n of [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 0]) await pages.summarize({ url: `${site.url}/${n}` }, WHEEL);
  expect([site.count('/8'), site.count('/0')]).toEqual([1, 2]);
});

test('a wall is not asked again, and a passing fault is', async () => {
  const site = await startSite({ '/wall': reply('', {}, 403), '/down': reply('', {}, 500) });
  const pages = startService();
  for (const path of ['/wall', '/wall', '/down', '/down']) {
    expect((await pages.summarize({ url: site.url + path }, WHEEL)).problem.retry).toBe(path === '/down');
  }
  expect([site.count('/wall'), site.count('/down')]).toEqual([1, 2]);
});

test('a fetch goes on while anyone waits, and ends when the last has left', async () => {
  const held = {};
  const site = await startSite({ '*': (request, response) => (held[request.url] = response) });
  const pages = startService();
  const leaving = new AbortController();
  const left = ['/shared', '/lone'].map((path) =>
    pages.summarize({ url: site.url + path }, { ...WHEEL, signal: leaving.signal }),
  );
  const staying = pages.summarize({ url: `${site.url}/shared` }, WHEEL);
  await vi.waitUntil(() => held['/shared'] && held['/lone'], { timeout: 20_000 });
  leaving.abort();
  await once(held['/lone'], 'close');
  expect((await Promise.all(left)).map(({ problem }) => problem.kind)).toEqual(['cancelled', 'cancelled']);
  held['/shared'].end(ARTICLE);
  expect((await staying).summary.title).toBe('Tide mills');
});

test('nosnippet, max-snippet and noarchive are kept to, from a tag or a header', async () => {
  const site = await startSite({
    '/tag': `<meta name="robots" content="nosnippet">${ARTICLE}`,
    '/header': reply(ARTICLE, { 'x-robots-tag': ['otherbot: noindex', 'nosnippet'] }),
    '/short': reply(ARTICLE, { 'x-robots-tag': 'max-snippet:70, noarchive' }),
  });
  const pages = startService();
  const ask = (path) => pages.summarize({ url: site.url + path }, { query: 'wheel' });
  for (const path of ['/tag', '/header']) expect((await ask(path)).problem.kind).toBe('no-snippet');
  const { summary, page } = await ask('/short');
  expect(summaryText(summary)).toContain('wheel');
  expect(summaryText(summary).replaceAll('\n', '').length).toBeLessThanOrEqual(70);
  expect([summary.folded, page.robots.noArchive]).toEqual([[], true]);
});

test('the start of a huge page is summarised and marked as cut', async () => {
  const body = gzipSync(ARTICLE + ' '.repeat(1e6));
  const site = await startSite({ '*': reply(body, { 'content-encoding': 'gzip' }) });
  const { summary, page } = await startService({ pageBytes: 20_000 }).summarize(site, WHEEL);
  expect([summary.title, page.partial]).toEqual(['Tide mills', 'cut-short']);
});

test('plain text and PDFs get summaries, a PDF even when it is served as HTML', async () => {
  const site = await startSite({
    '/text': reply('The pond fills at night.\n\nAn undershot wheel <b>turns</b> by day.', {
      'content-type': 'text/plain',
    }),
    '/pdf': reply(MILL_PDF),
    '/damaged': reply('%PDF-1.4 and nothing more'),
  });
  const pages = startService();
  const ask = (path) => pages.summarize({ url: site.url + path }, { ...WHEEL, words: 40 });
  expect(summaryText((await ask('/text')).summary)).toContain('An undershot wheel <b>turns</b> by day.');
  const { summary, page } = await ask('/pdf');
  expect(summaryText(summary)).toContain('The wheel\nAn undershot wheel turns');
  expect(page.format).toBe('pdf');
  expect((await ask('/damaged')).problem.message).toBe('This PDF is damaged');
});

test('a page gives the same summary from the web, from its frozen bytes and from its stored analysis', async () => {
  const site = await startSite({ '*': ARTICLE });
  const pages = startService();
  const { source } = await pages.source(site);
  const { summary } = await pages.summarize(site, WHEEL);
  expect((await pages.summarize(stored('bytes', source), WHEEL)).summary).toEqual(summary);
  const analysis = packAnalysis(await analyse(source));
  expect((await pages.summarize(stored('analysis', { analysis }), WHEEL)).summary).toEqual(summary);
  expect((await pages.summarize(stored('lost', undefined), WHEEL)).problem.kind).toBe('gone');
});

test('an unknown method is the fault of the caller, not of the page', async () => {
  const pages = startService();
  const target = stored('a', { bytes: Buffer.from(ARTICLE) });
  await expect(pages.summarize(target, { ...WHEEL, method: 'magic' })).rejects.toThrow(InputError);
  await expect(pages.outline(target, { structure: 'magic' })).rejects.toThrow(/no structure method "magic"/);
});

test('under overload, low results are dropped at once, while top results and requested pages still get in', async () => {
  const pages = startService();
  const never = (key) => ({ stored: { key, load: () => new Promise(() => {}) } });
  for (let i = 0; i < MAX_PAGES_AT_ONCE / 2; i++) void pages.summarize(never(`slow ${i}`), WHEEL);
  const ask = (priority) =>
    pages.summarize(stored(`${priority}`, { bytes: Buffer.from(ARTICLE) }), { ...WHEEL, priority });
  expect((await ask(9)).problem).toMatchObject({ kind: 'busy', retry: true });
  for (const priority of [0, 'asked']) expect((await ask(priority)).summary.title).toBe('Tide mills');
});
