import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { freshCollection } from '../indexing/helpers.ts';
import { reply, startSite } from '../pages/site.ts';
import { searchWith } from '../providers/asking.ts';
import { describeCollections } from './collection-behaviour.ts';

// `.ci/opensearch start` runs one and prints its address.
const opensearch = process.env.TEST_OPENSEARCH_URL;

async function put(path, body) {
  const reply = await fetch(`${opensearch}/${path}`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  expect(reply.ok).toBe(true);
}
const deleteAfter = (index) => onTestFinished(() => fetch(`${opensearch}/${index}`, { method: 'DELETE' }));

describe.runIf(opensearch)('a real OpenSearch (set TEST_OPENSEARCH_URL)', () => {
  const folder = opensearch ? mkdtempSync(join(tmpdir(), 'skimtree-')) : '';
  afterAll(() => rmSync(folder, { recursive: true }));
  describeCollections({ data: join(folder, 'data'), opensearch, providerDeadlineMs: 30_000 }, folder);

  test('servers with nothing on their own disks share one index', async () => {
    deleteAfter('skimtree-shared');
    const files = writeFiles({ 'a.html': pageOf('Lime kilns', '<h2>Fuel</h2>', 'A kiln burns coal for three days.') });
    const indexed = await skimtree([
      'index',
      files,
      '--collection',
      'shared',
      '--opensearch',
      opensearch,
      '--data',
      scratchFolder(),
    ]);
    expect(indexed.stdout).toContain('has 1 page');
    rmSync(files, { recursive: true });
    for (const place of [
      ['--opensearch', opensearch, '--collection', 'shared'],
      ['--provider', `opensearch=${opensearch}/skimtree-shared`],
      ['--provider', `elasticsearch=${opensearch}`],
    ]) {
      const { stdout } = await skimtree(['search', 'coal', '--json', '--data', scratchFolder(), ...place]);
      expect(JSON.parse(stdout).results).toMatchObject([
        { title: 'Lime kilns', summary: { title: 'Lime kilns', words: 8 } },
      ]);
    }
  });

  test('a site is crawled, goes down, changes and is dropped, and a folder moves', async () => {
    deleteAfter('skimtree-c');
    const routes = {
      '/': pageOf('Mill', 'See <a href="a">the pond</a> and <a href="b">the weir</a>.'),
      '/a': reply(pageOf('Pond', 'Dredge its silt every third summer.'), { etag: '"1"' }),
      '/b': pageOf('Weir', 'Oak boards hold back storm surges.'),
    };
    const site = await startSite(routes);
    const collection = freshCollection();
    const index = (...more) => collection.index(...more, '--opensearch', opensearch);
    const root = writeFiles({ 'old/manual/c.html': pageOf('Kiln', 'A kiln burns coal.') });
    expect(await index(join(root, 'old/manual'), site.url)).toMatchObject({ code: 0, added: 4 });

    const up = { ...routes };
    for (const path of ['/a', '/b']) routes[path] = pageOf('Sorry', `We are working on ${path}, please wait.`);
    expect(await index(site.url)).toMatchObject({ code: 1, changed: 0, pages: 4 });
    Object.assign(routes, up, { '/b': reply('', {}, 404) });
    renameSync(join(root, 'old'), join(root, 'new'));
    expect(await index(join(root, 'new'), site.url)).toMatchObject({ code: 0, added: 0, removed: 1, pages: 3 });

    expect(await index('--drop', site.url)).toMatchObject({ code: 0, removed: 2, pages: 1 });
    expect((await index('--paths')).paths).toEqual([{ path: join(root, 'new/manual'), pages: 1 }]);
  }, 180_000);

  test("another program's index is searched, and its markup stays text", async () => {
    deleteAfter('foreign');
    await put('foreign/_doc/1?refresh=true', {
      url: 'https://a.example/',
      title: 'Kilns',
      body: 'Lime <b>burns</b> & cools.',
    });
    const { results, failures } = await searchWith([`opensearch=${opensearch}/foreign`], {
      elasticsearchKey: undefined,
    }).search({ query: 'lime ("' });
    expect({ results, failures }).toMatchObject({
      results: [{ url: 'https://a.example/', snippet: 'Lime <b>burns</b> & cools.' }],
      failures: [],
    });
  });

  test('an index that is not ours, or is newer, is left as it is', async () => {
    const files = writeFiles({ 'a.html': pageOf('A') });
    for (const [name, _meta, message] of [
      ['theirs', {}, 'not written by'],
      ['newer', { skimtreeFormat: 99 }, 'written by a newer'],
    ]) {
      deleteAfter(`skimtree-${name}`);
      await put(`skimtree-${name}`, { mappings: { _meta } });
      for (const what of [files, '--remove']) {
        const { code, stderr } = await skimtree(['index', what, '--collection', name, '--opensearch', opensearch]);
        expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
      }
    }
  });
});
