import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Collections } from '../../search/collections/collections.ts';
import { indexInto } from '../../search/collections/manage.ts';
import { collectionFile, nameAfter } from '../../search/collections/names.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { scratchFolder } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { MILL_PDF } from '../helpers/pdf.ts';
import { describeCollections } from './collection-behaviour.ts';

const folder = mkdtempSync(join(tmpdir(), 'skimtree-'));
afterAll(() => rmSync(folder, { recursive: true }));
describeCollections({ data: join(folder, 'data') }, folder);

function fresh(settings = {}) {
  const data = scratchFolder();
  const collections = new Collections({ data, ...settings });
  onTestFinished(() => collections.close());
  const problems = [];
  const index = (...paths) =>
    indexInto({ data, workers: 1 }, 'c', { paths }, { onProblem: (problem) => problems.push(problem) });
  const add = (pages) => indexInto({ data }, 'c', { pages });
  const stored = async (name = 'c') => {
    const paths = [];
    for await (const { path } of collections.pages(name)) paths.push(path);
    return paths;
  };
  return {
    data,
    collections,
    index,
    add,
    problems,
    stored,
    file: (path) => collections.file({ collection: 'c', path }),
  };
}

test('every kind of file is read, and a bad one costs only itself', async () => {
  const { index, problems, stored } = fresh();
  const files = writeFiles({
    'A.HTM': pageOf('Capitals'),
    'packed.html.gz': gzipSync(pageOf('Packed')),
    'twice.html': pageOf('Twice'),
    'twice.html.gz': gzipSync(pageOf('Twice')),
    'paper.pdf': MILL_PDF,
    'blank.html': '',
    'broken.html.gz': 'not packed',
    'photo.html': Buffer.from('\x89PNG....', 'latin1'),
    '.hidden/a.html': pageOf('Hidden'),
    '_sources/a.rst.txt': 'A source.',
    'script.js': '1',
  });
  symlinkSync(files, join(files, 'loop'));
  expect(await index(files)).toMatchObject({ added: 4, empty: 1, failed: 2 });
  expect(await stored()).toEqual(['A.HTM', 'packed.html', 'paper.pdf', 'twice.html']);
  expect(problems.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('cannot be unpacked'),
    'This is an image, not a page.',
  ]);
});

test('only the style sheets and images that pages name are kept, and only from inside the folder', async () => {
  const { index, file } = fresh();
  const root = writeFiles({
    'site/docs/a.html': `<link rel=stylesheet href="../main.css?v=2">${pageOf('A', '<img src="my%20plan.png"><img src="../../outside.png">')}`,
    'site/main.css': '@import "more.css";',
    'site/more.css': 'p { background: url(dot.gif) }',
    'site/dot.gif': 'GIF',
    'site/docs/my plan.png': 'PNG',
    'site/docs/private.png': 'PNG',
    'outside.png': 'PNG',
  });
  const typesOf = (...paths) => Promise.all(paths.map(async (path) => (await file(path))?.contentType));
  for (let run = 0; run < 2; run++) {
    expect(await index(join(root, 'site'))).toMatchObject({ pages: 1 });
    expect(await typesOf('main.css', 'dot.gif', 'docs/my plan.png')).toEqual(['text/css', 'image/gif', 'image/png']);
  }
  expect(await typesOf('docs/private.png', '../outside.png', 'outside.png')).toEqual([undefined, undefined, undefined]);
  writeFiles({ 'site/docs/a.html': pageOf('Bare') }, root);
  await index(join(root, 'site'));
  expect(await typesOf('main.css', 'dot.gif')).toEqual([undefined, undefined]);
});

test("a site's export keeps its links from the root", async () => {
  const { index, file } = fresh();
  const tags = (base) =>
    `<link href="${base}/css/a.css"><a class=x href=${base}/about>Us</a><a href="//b.example/">Them</a>`;
  const page = (base) => pageOf('Café', tags(base), 'Write &lt;a href="/x"&gt;.');
  const root = writeFiles({
    'one/blog/post.html': page(''),
    'one/about/index.html': pageOf('Us'),
    'one/css/a.css': 'a{background:url(/b.png)}',
    'two/i.html': pageOf('I'),
  });
  await index(join(root, 'one'), join(root, 'two'));
  const textOf = async (path) => String(Buffer.from((await file(path)).bytes));
  expect(await textOf('one/blog/post')).toBe(page('/collections/c/one'));
  expect(await textOf('one/about')).toBe(pageOf('Us'));
  expect(await textOf('one/css/a.css')).toBe('a{background:url(/collections/c/one/b.png)}');
});

test('folders side by side keep their names, and a part of one can be brought up to date', async () => {
  const { index, stored } = fresh();
  const root = writeFiles({
    'x/html/i.html': pageOf('X'),
    'y/html/i.html': pageOf('Y'),
    'y/html/sub/j.html': pageOf('J'),
  });
  await index(join(root, 'x/html'), join(root, 'y/html/'));
  expect(await index(join(root, 'y/html/sub'), join(root, 'x/html/i.html'))).toMatchObject({
    unchanged: 2,
    removed: 0,
  });
  expect(await index(root)).toMatchObject({ unchanged: 3, added: 0 });
  expect(await stored()).toEqual(['html-2/i.html', 'html-2/sub/j.html', 'html/i.html']);
});

test('a missing or empty folder changes nothing', async () => {
  const { data, index, stored } = fresh();
  await expect(index(join(data, 'gone'))).rejects.toThrow('There is no file or folder');
  expect(existsSync(collectionFile(data, 'c'))).toBe(false);
  const files = writeFiles({ 'a.html': pageOf('A') });
  await index(files);
  rmSync(join(files, 'a.html'));
  await expect(index(files)).rejects.toThrow('Nothing was changed');
  expect(await stored()).toEqual(['a.html']);
});

test('an analysis by other code or models is not used, and the next run redoes it from the stored bytes', async () => {
  const { data, collections, index } = fresh();
  const files = writeFiles({ 'a.html': pageOf('Alpha') });
  await index(files);
  rmSync(files, { recursive: true });
  new Sqlite(collectionFile(data, 'c')).exec(`UPDATE documents SET version = 'other'`).close();
  const load = async () => (await collections.target({ collection: 'c', path: 'a.html' })).stored.load();
  expect(Buffer.from((await load()).bytes).toString()).toBe(pageOf('Alpha'));
  expect(await index(writeFiles({ 'b.html': pageOf('Bravo') }))).toMatchObject({ added: 1, changed: 1, pages: 2 });
  expect(Object.keys(await load())).toEqual(['analysis']);
});

test('among more matches than get a full score, the best still comes first', async () => {
  const { collections, add } = fresh();
  const pages = Array.from({ length: 1100 }, (_, at) => ({
    path: String(at),
    source: { bytes: Buffer.from(pageOf(at === 1090 ? 'Kilns' : `Walk ${at}`, 'We passed a kiln.')) },
  }));
  await add(pages);
  expect((await collections.search('c', { query: 'kiln' })).hits[0].title).toBe('Kilns');
  expect(await collections.search('c', { query: 'kiln', page: 100 })).toMatchObject({
    hits: { length: 10 },
    hasMore: false,
  });
});

test('a program can add pages of its own, twice over', async () => {
  const { collections, add } = fresh();
  const pages = [{ path: 'one', id: 'D-1', source: { bytes: Buffer.from(pageOf('Alpha')) } }];
  expect(await add(pages)).toMatchObject({ added: 1 });
  expect(await add(collections.pages('c'))).toMatchObject({ added: 0, unchanged: 1 });
  expect(await collections.idOf({ collection: 'c', path: 'one' })).toBe('D-1');
});

test.each([
  ['/usr/share/doc/some-doc/html/', 'some-doc'],
  ['/data/crawl 2024.warc.gz', 'crawl-2024'],
  ['/home/ann/Notes/today.html', 'Notes'],
  ['/', 'pages'],
])('a collection of %s is named %s', (path, name) => {
  expect(nameAfter(path)).toBe(name);
});

test.each([
  ['bin/node', 'lib/node_modules/npm'],
  ['node.exe', 'node_modules/npm'],
  ['bin/node', 'share/nodejs/npm'],
])("npm's manual is found from %s in %s", (node, npm) => {
  const root = writeFiles({ [`${npm}/docs/output/commands/npm.html`]: '' });
  expect(findNpmManual(join(root, node), {})).toBe(join(root, npm, 'docs/output'));
  expect(findNpmManual(join(root, 'far/off/node'), {})).toBeUndefined();
});

test('the sample is listed at once, and a search waits for it, also in a second process', async () => {
  const { data, collections } = fresh();
  const second = fresh({ data }).collections;
  const made = Promise.all([collections.addSample(), second.addSample()]);
  expect(await collections.list()).toMatchObject([{ name: 'npm' }]);
  for (const each of [collections, second]) {
    expect((await each.search('npm', { query: 'npm uninstall' })).hits[0].stored.path).toBe(
      'commands/npm-uninstall.html',
    );
  }
  await made;
  const without = fresh({ sampleCollection: false }).collections;
  await without.addSample();
  expect(await without.list()).toEqual([]);
});
