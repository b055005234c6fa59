import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { termsOf } from '../../analysis/text/tokens.ts';
import { lockFile } from '../../files/database.ts';
import { packagePath } from '../../files/package-path.ts';
import { Collections } from '../../search/collections/collections.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { pageVersion } from '../../search/collections/version.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';

// A release that wrote format 1 stored it, from a folder that is gone: 260 pages about crates, and tools.html.
const OLD = gunzipSync(readFileSync(packagePath('test/search/fixtures/shed-format-1.sqlite.gz')));

function oldCollection() {
  const data = writeFiles({ 'collections/shed.sqlite': OLD });
  const file = collectionFile(data, 'shed');
  const rows = (source) => {
    const database = new Sqlite(file);
    const found = database.prepare(source).raw().all();
    database.close();
    return found;
  };
  const search = (query) => skimtree(['search', query, '--collection', 'shed', '--data', data, '--no-summaries']);
  return { data, file, rows, search };
}

const STORED = 'SELECT path, id, file, stamp, modified, hash FROM documents ORDER BY path';
const RENEWED = `SELECT count(*) FROM documents WHERE version = '${pageVersion()}'`;

test('the first search upgrades an old collection from its own pages, once', async () => {
  const { rows, search } = oldCollection();
  const before = rows(STORED);
  const first = await search('spokeshaev');
  expect(first.stderr).toMatch(/Upgrading the collection "shed".*Upgraded "shed": 261 pages/s);
  expect(first.stdout).toMatch(/Showing results for "spokeshave".*tools.html#planes/s);
  expect(rows(STORED)).toEqual(before);
  expect(await search('spokeshaev')).toMatchObject({ stdout: first.stdout, stderr: '' });
});

test('an upgrade that is killed loses no page, and the next goes on from there', async () => {
  const { file, rows, search } = oldCollection();
  const before = rows(STORED);
  const from = (path) => JSON.stringify(pathToFileURL(packagePath('dist/search/collections', path)));
  const dying = `
    import { makeDocument } from ${from('indexing/document.js')};
    import { runIndexing } from ${from('indexing/run.js')};
    import { SqliteStore } from ${from('sqlite/store.js')};
    let left = 258;
    const dieLate = (page) => (left-- ? makeDocument(page) : process.kill(process.pid, 'SIGKILL'));
    await runIndexing({}, () => SqliteStore.write(process.argv[1]), { makeDocument: dieLate, atOnce: 1 });`;
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', dying, file]).signal).toBe('SIGKILL');
  expect(rows(RENEWED)).toEqual([[250]]);
  expect(rows(STORED)).toEqual(before);

  expect((await search('spokeshaev')).stdout).toContain('tools.html#planes');
  expect(rows(RENEWED)).toEqual([[261]]);
  expect(rows("SELECT pages FROM words WHERE word = 'nails'")).toEqual([[260]]);
});

test('a collection that cannot be upgraded now is searched by section as it is, and left unchanged', async () => {
  const { data, file } = oldCollection();
  onTestFinished(lockFile(file));
  const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
  const collections = new Collections({ data });
  onTestFinished(() => (warn.mockRestore(), collections.close()));
  const { hits } = await collections.search('shed', { query: 'spokeshave' });
  expect(hits).toMatchObject([{ title: 'Tools', section: { headings: ['Planes'] } }]);
  expect(await collections.suggest('shed', 'too')).toEqual([]);
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('"shed" is searched as it is'));
  expect(readFileSync(file).equals(OLD)).toBe(true);
});

test('a file of format 2 gains what it lacks when it is first read', async () => {
  const { file, search } = oldCollection();
  const { stdout } = await search('spokeshaev');
  new Sqlite(file).exec('ALTER TABLE places RENAME quote TO parent; PRAGMA user_version = 2').close();
  expect(await search('spokeshaev')).toMatchObject({ stdout, stderr: '' });
});

test('index with only a name upgrades that collection, and makes none', async () => {
  const { data, rows } = oldCollection();
  const upgrade = (name) => skimtree(['index', '--collection', name, '--data', data]);
  expect((await upgrade('shed')).stdout).toContain('has 261 pages');
  expect(rows(RENEWED)).toEqual([[261]]);
  expect(await upgrade('shde')).toMatchObject({ code: 1, stderr: expect.stringContaining('no collection "shde"') });
});

// `.ci/opensearch start` runs one and prints its address.
const opensearch = process.env.TEST_OPENSEARCH_URL;

test.runIf(opensearch)('an old index in a cluster is searched as it is, and upgraded from its own pages', async () => {
  const send = (method, path, body) =>
    fetch(`${opensearch}/skimtree-old-shed${path}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  onTestFinished(() => send('DELETE', ''));
  const keyword = { type: 'keyword' };
  const terms = { properties: { text: { type: 'text', analyzer: 'whitespace' } } };
  const properties = { path: keyword, kind: keyword, hash: keyword, terms };
  await send('PUT', '', { mappings: { _meta: { skimtreeFormat: 1 }, dynamic: false, properties } });
  const [[facts, bytes, analysis]] = oldCollection().rows(`
    SELECT json_object('path', path, 'kind', kind, 'file', file, 'stamp', stamp, 'modified', modified, 'hash', hash,
      'version', version, 'refers', json(refers), 'contentType', contentType, 'id', id, 'title', title), bytes, analysis
    FROM documents JOIN contents USING (row) WHERE path = 'tools.html'`);
  await send('PUT', `/_doc/${createHash('sha256').update('tools.html').digest('base64url')}?refresh=true`, {
    ...JSON.parse(facts),
    bytes: bytes.toString('base64'),
    analysis: analysis.toString('base64'),
    terms: { text: termsOf('spokeshave').join(' ') },
  });

  const place = ['--collection', 'old-shed', '--opensearch', opensearch, '--data', scratchFolder()];
  const search = async (query) => (await skimtree(['search', query, '--no-summaries', ...place])).stdout;
  expect(await search('spokeshave')).toContain('tools.html#planes');
  expect((await skimtree(['index', ...place])).stdout).toContain('has 1 page');
  expect(await search('spokeshaev')).toMatch(/Showing results for "spokeshave".*tools.html#planes/s);
});
