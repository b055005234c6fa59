import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deflateRawSync, deflateSync, gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { describeNeeding } from '../helpers/browser.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { pageOf } from '../helpers/files.ts';
import { MILL_PDF } from '../helpers/pdf.ts';
import { reply, startService, startSite } from '../pages/site.ts';
import { freshCollection } from './helpers.ts';

const priced = (price) => pageOf('Flour', `A sack costs ${price} pence.`);

/** A site, and wget to capture all its pages as they then are. */
async function setUp() {
  const routes = {};
  const site = await startSite(routes);
  const folder = scratchFolder();
  async function capture(name, pages, ...flags) {
    Object.assign(routes, pages);
    // WARC dates have whole seconds.
    await sleep(1050 - (Date.now() % 1000));
    const urls = Object.keys(pages).map((path) => site.url + path);
    const args = [
      '--no-config',
      '--no-proxy',
      '-q',
      '-O',
      'last',
      `--warc-file=${name}`,
      '--warc-cdx',
      ...flags,
      ...urls,
    ];
    await new Promise((resolve) => execFile('wget', args, { cwd: folder }, resolve));
    return join(folder, `${name}.warc.gz`);
  }
  return { capture, folder, host: site.host };
}

async function textsAfter(...runs) {
  const { index, pages } = freshCollection();
  for (const files of runs) expect(await index(...files)).toMatchObject({ code: 0 });
  return Object.values(await pages());
}

describeNeeding(spawnSync('wget', ['-V']).status === 0, 'Install wget.', 'archives that wget made', () => {
  test('the latest full capture wins, in any order, in one file or several, in one run or several', async () => {
    const { capture, folder } = await setUp();
    const [a, b, c] = [
      await capture('a', { '/': priced('fifty') }),
      await capture('b', { '/': priced('ninety') }),
      await capture('c', { '/': priced('fifty') }),
    ];
    const joined = join(folder, 'joined.warc.gz');
    writeFileSync(joined, Buffer.concat([a, c, b].map((file) => readFileSync(file))));
    for (const runs of [[[joined]], [[c, a, b]], [[a], [c], [b]]])
      expect(await textsAfter(...runs)).toEqual([priced('fifty')]);
  }, 180_000);

  test('a revisit brings back the capture that it repeats, or says that this is missing', async () => {
    const { capture } = await setUp();
    const a = await capture('a', { '/': priced('fifty') });
    const b = await capture('b', { '/': priced('ninety') });
    const c = await capture('c', { '/': priced('fifty') }, '--warc-dedup=a.cdx');
    expect(String(gunzipSync(readFileSync(c)))).toContain('WARC-Type: revisit');
    for (const runs of [[[c, b, a]], [[a], [b], [c]]]) expect(await textsAfter(...runs)).toEqual([priced('fifty')]);
    expect(await freshCollection().index(b, c)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('repeats an earlier one'),
    });
    const { index, pages } = freshCollection();
    await index(a);
    rmSync(a);
    expect(await index(c)).toMatchObject({ code: 0, unchanged: 1 });
    await index(b);
    expect(Object.values(await pages())).toEqual([priced('fifty')]);
  }, 180_000);

  test('a page that was later gone or moved is dropped, but not one whose site failed', async () => {
    const { capture } = await setUp();
    const a = await capture('a', { '/gone': priced('one'), '/moved': priced('two'), '/down': priced('ten') });
    const b = await capture('b', {
      '/gone': reply('', {}, 410),
      '/moved': reply('', { location: '/down' }, 301),
      '/down': reply('', {}, 503),
    });
    for (const runs of [
      [[a], [b]],
      [[b], [a]],
    ])
      expect(await textsAfter(...runs)).toEqual([priced('ten')]);
  }, 180_000);

  test('X-Robots-Tag, both kinds of deflate and a mislabelled PDF are understood', async () => {
    const { capture, host } = await setUp();
    const { index, pages, collections } = freshCollection();
    const vague = { 'content-type': 'application/octet-stream' };
    const file = await capture('a', {
      '/raw': reply(deflateRawSync(priced('raw')), { 'content-encoding': 'deflate' }),
      '/zlib': reply(deflateSync(priced('zlib')), { 'content-encoding': 'deflate' }),
      '/paper': reply(MILL_PDF, vague),
      '/program': reply('MZ', vague),
      '/hidden': reply(priced('hidden'), { 'x-robots-tag': ['otherbot: nofollow', 'noindex'] }),
      '/quiet': reply(priced('quiet'), { 'x-robots-tag': 'nosnippet' }),
    });
    expect(await index(file)).toMatchObject({ code: 0, pages: 4, excluded: 1 });
    expect(await pages()).toMatchObject({ [`${host}/raw`]: priced('raw'), [`${host}/zlib`]: priced('zlib') });
    expect((await collections.search('c', { query: 'undershot' })).hits).toHaveLength(1);
    for (const asBytes of [false, true]) {
      const target = await collections.target({ collection: 'c', path: `${host}/quiet` }, { asBytes });
      expect(await startService().summarize(target, { query: 'sack' })).toMatchObject({
        problem: { kind: 'no-snippet' },
      });
    }
  });
});
