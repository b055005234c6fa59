import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { buildCollection } from '../../search/collections/indexing/tasks.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { program, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { makePdf } from '../helpers/pdf.ts';
import { freshCollection } from './helpers.ts';

const page = (name) => pageOf(name, `All about the ${name}.`);
const folderOf = (...paths) => writeFiles(Object.fromEntries(paths.map((path) => [path, page(path)])));

test('an unmounted subfolder and a dangling link keep their pages until --prune, and a deleted file does not', async () => {
  const { index, pages } = freshCollection();
  const root = folderOf('site/a.html', 'site/b.html', 'site/old/c.html', 'site/disk/in/d.html', 'far/e.html');
  const site = join(root, 'site');
  symlinkSync('../far', join(site, 'link'));
  expect(await index(site, '--follow-links')).toMatchObject({ added: 5 });
  for (const path of ['site/b.html', 'site/old', 'site/disk/in', 'far']) rmSync(join(root, path), { recursive: true });

  const guarded = await index(site, '--follow-links');
  expect(guarded).toMatchObject({ code: 1, removed: 2, pages: 3 });
  expect(guarded.stderr).toMatch(/disk: It holds no page any more.*--prune.*\n.*link: It links to nothing/);
  expect(Object.keys(await pages())).toEqual(['a.html', 'disk/in/d.html', 'link/e.html']);
  expect(await index(site, '--prune')).toMatchObject({ code: 0, removed: 2, pages: 1 });
});

test('a moved folder takes its own place, with its edits', async () => {
  const { index, pages, collections } = freshCollection();
  const root = folderOf('old/manual/a.html', 'old/manual/b.html', 'old/manual/in/c.html', 'old/manual/d.html');
  writeFiles({ 'old/manual/b.html': `<link href="s.css">${page('b')}`, 'old/manual/s.css': 'p {}' }, root);
  await index(join(root, 'old/manual'));
  renameSync(join(root, 'old/manual'), join(root, 'renamed'));
  writeFiles({ 'renamed/a.html': page('edit') }, root);
  rmSync(join(root, 'renamed/d.html'));

  const moved = await index(join(root, 'renamed'));
  expect(moved).toMatchObject({ code: 0, added: 0, changed: 1, unchanged: 2, removed: 1 });
  expect(await pages()).toEqual({
    'a.html': page('edit'),
    'b.html': expect.anything(),
    'in/c.html': expect.anything(),
  });
  expect(await collections.file({ collection: 'c', path: 's.css' })).toBeDefined();
  expect((await index('--paths')).paths).toEqual([{ path: join(root, 'renamed'), pages: 3 }]);
});

test.each([
  ['its new parent', 'new'],
  ['a folder above both places', '.'],
  ['a folder that was already indexed', 'site'],
])('a moved folder is noticed when %s is named', async (_name, named) => {
  const { index, pages } = freshCollection();
  const root = folderOf('old/manual/a.html', 'old/manual/in/b.html', 'new/news.html', 'site/home.html');
  await index(join(root, 'old/manual'));
  await index(join(root, 'site'));
  const target = join(root, named === 'site' ? 'site' : 'new', 'guide');
  renameSync(join(root, 'old/manual'), target);
  writeFiles({ 'a.html': page('edit') }, target);

  expect(await index(join(root, named))).toMatchObject({ code: 0, stderr: expect.stringContaining('has moved here') });
  const held = await pages();
  const place = named === 'site' ? 'site/guide/' : '';
  expect(Object.keys(held).filter((path) => !/news|home/.test(path))).toEqual([`${place}a.html`, `${place}in/b.html`]);
  expect(held[`${place}a.html`]).toBe(page('edit'));
  expect(await index(join(root, named))).toMatchObject({ code: 0, added: 0, changed: 0, removed: 0, stderr: '' });
});

test('a page that a browser saved as MHTML is found, and served as HTML with its style and links', async () => {
  const { index, collections } = freshCollection();
  const part = (type, url, body) => `--b\r\nContent-Type: ${type}\r\nContent-Location: ${url}\r\n\r\n${body}\r\n`;
  const html = `<link rel=stylesheet href=s.css>${pageOf('Eels', 'Eels pass the <a href="weir">weir</a> in autumn.')}<script>run()</script>`;
  const saved = `MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n${part('text/html', 'https://mills.example/eels', html)}${part('text/css', 'https://mills.example/s.css', 'p { color: teal }')}--b--`;
  expect(await index(writeFiles({ 'Eels.MHTML': saved }))).toMatchObject({ code: 0, added: 1 });
  const [{ title, stored }] = (await collections.search('c', { query: 'autumn' })).hits;
  const { bytes, contentType } = await collections.file(stored);
  expect([title, contentType]).toEqual(['Eels', 'text/html; charset=utf-8']);
  expect(String(Buffer.from(bytes))).toMatch(/color: teal.*href="https:\/\/mills.example\/weir"/s);
  expect(String(Buffer.from(bytes))).not.toContain('run()');
});

test('a copy, and another site with the same page names, are no move; a path can be listed and dropped', async () => {
  const { index, pages } = freshCollection();
  const root = folderOf('one/index.html', 'another/index.html', 'copy/another/index.html');
  await index(join(root, 'one'));
  rmSync(join(root, 'one'), { recursive: true });
  await index(join(root, 'another'));
  expect(await index(join(root, 'copy/another'))).toMatchObject({ pages: 3 });
  expect((await index('--paths')).paths.map(({ path }) => path.slice(root.length))).toEqual([
    '/another',
    '/copy/another',
    '/one',
  ]);
  expect(await index('--drop', join(root, 'on'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing from'),
  });
  expect(await index('--drop', join(root, 'one/'))).toMatchObject({ code: 0, removed: 1 });
  expect(Object.keys(await pages())).toEqual(['another-2/index.html', 'another/index.html']);
});

test('links to hidden files and out of the folder are named and not followed, and what they gave before goes', async () => {
  const { index, pages, collections } = freshCollection();
  const root = writeFiles({
    'site/a.html': `<link href="s.css"><img src="out/p.png">${page('a')}`,
    'site/.env': 'SECRET=1',
    'site/.drafts/d.html': page('draft'),
    'private/p.html': page('private'),
    'private/p.png': 'picture',
  });
  const links = { 's.css': '.env', 'n.txt': '.env', out: '../private', drafts: '.drafts', 'same.html': 'a.html' };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(root, 'site', link));
  const served = () => Promise.all(['s.css', 'out/p.png'].map((path) => collections.file({ collection: 'c', path })));

  expect(await index(join(root, 'site'), '--follow-links')).toMatchObject({ pages: 5, stderr: '' });
  expect(await served()).not.toContain(undefined);
  const { code, stderr } = await index(join(root, 'site'));
  expect(code).toBe(0);
  for (const link of ['s.css', 'n.txt', 'out', 'drafts']) expect(stderr).toContain(`site/${link}: Passed over`);
  expect(Object.keys(await pages())).toEqual(['a.html', 'same.html']);
  expect(await served()).toEqual([undefined, undefined]);
});

test('seven folders that link to each other give seven pages', async () => {
  const names = [...'abcdefg'];
  const root = folderOf(...names.map((name) => `${name}/page.html`));
  for (const from of names) for (const to of names) symlinkSync(`../${to}`, join(root, from, to));
  expect(await freshCollection().index(root)).toMatchObject({ pages: 7 });
  expect(await freshCollection().index(join(root, 'a'), '--follow-links')).toMatchObject({ pages: 7 });
  expect((await skimtree(['extract', join(root, 'a'), '--json'])).stdout.trim().split('\n')).toHaveLength(7);
});

test('nothing of a removed or replaced page is left in the data folder', async () => {
  const { index, data } = freshCollection();
  const root = writeFiles({ 'a.html': page('a'), 'b.html': page('quixotry'), 'c.html': page('zugzwang') });
  const stored = () =>
    readdirSync(join(data, 'collections')).map((name) => readFileSync(join(data, 'collections', name), 'latin1'));
  await index(root);
  expect(stored().join()).toMatch(/quixotr/);
  rmSync(join(root, 'b.html'));
  writeFiles({ 'c.html': page('other') }, root);
  await index(root);
  expect(stored().join()).not.toMatch(/quixotr|zugzwang/);
});

test('names in Latin-1 are read, by index and by extract', async () => {
  const { index, pages } = freshCollection();
  const root = folderOf('z.html');
  mkdirSync(Buffer.from(`${root}/caf\xe9`, 'latin1'));
  writeFileSync(Buffer.from(`${root}/caf\xe9/men\xfc.html`, 'latin1'), page('menu'));
  expect(await index(root)).toMatchObject({ code: 0, added: 2 });
  expect(await index(root)).toMatchObject({ code: 0, unchanged: 2 });
  expect((await pages())['café/menü.html']).toBe(page('menu'));
  const { stdout } = await skimtree(['extract', root, '--json']);
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { id: `${root}/café/menü.html`, title: 'menu' },
    { title: 'z.html' },
  ]);
});

test('a subfolder that cannot be entered costs only itself, and keeps its stored pages', async () => {
  const { index, args } = freshCollection();
  const root = folderOf('a/listed/in/a.html', 'b/b.html', 'z.html');
  await index(root);
  // Root may enter anything, until it gives up that right.
  const plain = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : ['env'];
  const run = (...words) =>
    spawnSync(plain[0], [...plain.slice(1), process.execPath, program, ...words], { encoding: 'utf8' });
  chmodSync(join(root, 'a/listed'), 0o400);
  chmodSync(join(root, 'b'), 0);
  const [indexed, extracted] = [run(...args, root), run('extract', root)];
  for (const folder of ['a/listed', 'b']) chmodSync(join(root, folder), 0o700);
  expect(JSON.parse(indexed.stdout)).toMatchObject({ failed: 2, unchanged: 1, pages: 3 });
  expect(extracted).toMatchObject({ status: 1, stdout: expect.stringContaining('All about the z.html') });
});

test('a page is served in the encoding in which it was read', async () => {
  const { index, collections } = freshCollection();
  const old = Buffer.from('<meta charset="latin1"><p>Caf\xe9', 'latin1');
  await index(writeFiles({ 'a.txt': 'Café', 'b.md': '# Café', 'c.html': '<p>Café', 'd.html': old }));
  const typeOf = async (path) => (await collections.file({ collection: 'c', path })).contentType;
  expect(await Promise.all(['a.txt', 'b.md', 'c.html', 'd.html'].map(typeOf))).toEqual([
    'text/plain; charset=utf-8',
    'text/plain; charset=utf-8',
    'text/html; charset=utf-8',
    'text/html; charset=windows-1252',
  ]);
});

test('a PDF of 42 MB is read, and one of over 2,000 pages is said to be cut', async () => {
  const { index, collections } = freshCollection();
  const small = makePdf([[{ text: 'The weir holds the river back.' }]]).toString('latin1');
  const large = small.replace('trailer', `${`%${'x'.repeat(1022)}\n`.repeat(42 * 1024)}trailer`);
  const long = makePdf(Array.from({ length: 2001 }, (_, at) => (at ? [] : [{ text: 'The sluice lets it go.' }])));
  const { stderr, ...counts } = await index(writeFiles({ 'large.pdf': large, 'long.pdf': long }));
  expect(counts).toMatchObject({ code: 0, pages: 2 });
  expect(stderr).toMatch(/^skimtree: \S*long.pdf: Only its start was indexed.*\n$/);
  expect(await collections.source({ collection: 'c', path: 'long.pdf' })).toMatchObject({ truncated: true });
  expect((await collections.search('c', { query: 'weir' })).hits).toHaveLength(1);
}, 180_000);

test("Debian's manual of npm, which is Markdown, makes the sample under the usual names", async () => {
  const { data, collections } = freshCollection();
  const root = writeFiles({
    'share/doc/npm/README.md': '# npm',
    'share/doc/npm/commands/npm-ci.md.gz': gzipSync('---\ntitle: npm-ci\n---\n\nMakes a clean install.'),
    'share/doc/npm/using-npm/scope.md': '---\ntitle: scope\n---\n\nSee [ci](/commands/npm-ci).',
  });
  await buildCollection({ folder: findNpmManual(join(root, 'bin/node'), {}), file: collectionFile(data, 'npm') });
  const [hit] = (await collections.search('npm', { query: 'clean install' })).hits;
  expect(hit).toMatchObject({ title: 'npm-ci', stored: { path: 'commands/npm-ci.html' } });
  expect(await collections.idOf(hit.stored)).toBe('commands/npm-ci.html');
  const { bytes } = await collections.file({ collection: 'npm', path: 'using-npm/scope' });
  expect(String(Buffer.from(bytes))).toContain('href="/collections/npm/commands/npm-ci"');
});
