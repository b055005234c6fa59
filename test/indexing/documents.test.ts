import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { merge } from '../../search/merge.ts';
import { writeFiles } from '../helpers/files.ts';
import { freshCollection } from './helpers.ts';

const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');
const KILN = { _id: 'd1', title: 'Kilns', text: 'A kiln burns lime.' };
const WEIR = { _id: 2, title: 'Weirs', text: 'A weir holds <water> back.' };
const story = (id, text) => `<DOC>\n<DOCNO> ${id} </DOCNO>\n<HEADLINE>News</HEADLINE>\n<TEXT>${text}</TEXT>\n</DOC>\n`;

test("a BEIR folder gives its documents and not its questions, and follows the file's changes", async () => {
  const { index, pages, collections } = freshCollection();
  const root = writeFiles({
    'beir/corpus.jsonl': lines(KILN, WEIR),
    'beir/queries.jsonl': lines({ _id: 'q1', text: 'what burns lime' }),
    'beir/log.jsonl': lines({ level: 'info' }),
  });
  expect(await index(join(root, 'beir'))).toMatchObject({ code: 0, added: 2 });
  expect(await collections.run('c', { query: 'water' })).toMatchObject([{ id: '2' }]);
  writeFiles({ 'beir/corpus.jsonl': lines(KILN, { ...WEIR, _id: '../3' }) }, root);
  expect(await index(join(root, 'beir'))).toMatchObject({ added: 1, unchanged: 1, removed: 1 });
  renameSync(join(root, 'beir'), join(root, 'moved'));
  expect(await index(join(root, 'moved'))).toMatchObject({ code: 0, unchanged: 2 });
  expect(Object.keys(await pages())).toEqual(['.._/3', 'd1']);
});

test('TREC files are known by their contents, whatever their names', async () => {
  const { index, collections } = freshCollection();
  const root = writeFiles({
    'ft/FT911_1': story('FT-1', 'Kilns closed.') + story('FT-2', 'Weirs opened.'),
    'la/la010189.gz': gzipSync(story('LA-1', 'Mills turned.')),
    'la/more.txt': story('LA-2', 'Locks leaked.'),
    'README.txt': 'Each story is in a <DOC> element.',
    Makefile: 'all:',
  });
  expect(await index(root)).toMatchObject({ code: 0, pages: 5 });
  expect(await collections.run('c', { query: 'weirs' })).toMatchObject([{ id: 'FT-2' }]);
  expect(await collections.run('c', { query: 'locks' })).toMatchObject([{ id: 'LA-2' }]);
});

test('a bad line or a repeated id costs only itself, and removes nothing', async () => {
  const { index, pages } = freshCollection();
  const root = writeFiles({ 'd.jsonl': lines(KILN, WEIR) });
  await index(join(root, 'd.jsonl'));
  writeFiles(
    { 'd.jsonl': `${lines(KILN)}\n{"_id": 2, "te\n${lines({ ...WEIR, _id: 'd1' }, { ...WEIR, _id: 3 })}` },
    root,
  );
  const { code, stderr } = await index(join(root, 'd.jsonl'));
  expect(code).toBe(1);
  expect(stderr).toMatch(/line 2: this is not JSON.*\n.*The id d1 comes twice/);
  expect(await pages()).toEqual({ 2: expect.anything(), 3: expect.anything(), d1: expect.stringContaining('kiln') });
});

test('a file of other records is refused once, and leaves no collection', async () => {
  const { index, collections } = freshCollection();
  const { code, stderr } = await index(join(writeFiles({ 'd.jsonl': lines({ a: 1 }, { a: 2 }) }), 'd.jsonl'));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^.*line 1: this document has no "id".\n$/)]);
  expect(await collections.list()).toEqual([]);
});

test.each(['d.json', 'd.jsonl'])('a JSON array with an item on each line is refused whole, as %s', async (name) => {
  const root = writeFiles({ [name]: `[\n${lines(KILN)},\n${lines(WEIR)}\n]\n` });
  const { pages, stderr } = await freshCollection().index(join(root, name));
  expect([pages, stderr]).toEqual([0, expect.stringMatching(/^.*line 1: this is a JSON array.*\n$/)]);
});

test('a file that a failed export has emptied keeps its pages, whether it or its folder is named', async () => {
  const { index } = freshCollection();
  const root = writeFiles({ 'd.jsonl': lines(KILN, WEIR), 'README.txt': 'Two documents.' });
  await index(root);
  writeFiles({ 'd.jsonl': '' }, root);
  for (const path of [root, join(root, 'd.jsonl')])
    expect(await index(path)).toMatchObject({ code: 1, pages: 3, stderr: expect.stringContaining('were kept') });
  expect(await index(root, '--prune')).toMatchObject({ code: 0, pages: 1 });
});

test.each([
  ['one address', (name) => ({ id: name, url: 'https://canal.example/locks' })],
  ['an address but for its fragment', (name) => ({ id: name, url: `https://canal.example/locks#${name}` })],
  ['such an address, and have no id,', (name) => ({ url: `https://canal.example/locks#${name}` })],
])('documents that share %s are results of their own', async (_name, namesOf) => {
  const { index, collections } = freshCollection();
  const parts = { Gates: 'A lock has two gates.', Paddles: 'Paddles let the water into a lock.' };
  const records = Object.entries(parts).map(([title, text]) => ({ ...namesOf(title), title, text }));
  expect(await index(writeFiles({ 'd.jsonl': lines(...records) }))).toMatchObject({ code: 0, added: 2 });
  const results = merge([{ provider: 'c', hits: (await collections.search('c', { query: 'lock' })).hits }]);
  expect(Object.fromEntries(results.map(({ title, snippet }) => [title, snippet]))).toEqual(parts);
});

test('a story keeps its further headlines, and the text between a sign for less and one for more', async () => {
  const { index, pages } = freshCollection();
  const text = '<F P=1>Boats</F> of beam < 7 pass, as do those with a<b and c>d.<!-- page 2 -->';
  await index(writeFiles({ s: story('S-1', text).replace('<TEXT>', '<HEAD>Tunnel reopens</HEAD><TEXT>') }));
  expect((await pages())['S-1']).toContain(
    '<h1>News</h1>\n<p>Tunnel reopens</p>\n<p>Boats  of beam &lt; 7 pass, as do those with a&lt;b and c>d.</p>',
  );
});

test('a list of paragraphs, a long number as id and a title beside HTML are all kept', async () => {
  const { index, collections } = freshCollection();
  const records = lines(
    { id: 'list', contents: '', text: ['Barges carry coal.', ['Horses tow them.']] },
    { id: 'bare', title: 'Aqueducts', html: '<p>A trough of iron spans the valley.' },
    { id: 'titled', title: 'Basins', html: '<!doctype html><title>Untitled</title><p>Boats turn here.' },
    { id: 'nested', text: { en: 'Lost' } },
  );
  const long = '{"id": 9007199254740993, "text": "Toll \\"9007199254740995\\" is paid."}';
  const { added, stderr } = await index(writeFiles({ 'd.jsonl': `${records}\n${long}` }));
  expect([added, stderr]).toEqual([4, expect.stringContaining('line 4: the "text" of nested is neither')]);
  const ids = { horses: 'list', aqueducts: 'bare', basins: 'titled', '9007199254740995': '9007199254740993' };
  for (const [query, id] of Object.entries(ids)) expect(await collections.run('c', { query })).toMatchObject([{ id }]);
  expect((await collections.search('c', { query: 'boats' })).hits).toMatchObject([{ title: 'Basins' }]);
});

test.each(['{"_id": "d0"}', 'ime."}'])('the first line %s costs only itself, in a folder too', async (first) => {
  const root = writeFiles({ 'd.jsonl': `${first}\n${lines(KILN, WEIR)}` });
  for (const path of [root, join(root, 'd.jsonl')])
    expect(await freshCollection().index(path)).toMatchObject({
      added: 2,
      failed: 1,
      stderr: expect.stringContaining('line 1'),
    });
});

test('TREC in UTF-16 gives its documents, and a table of documents is refused with advice', async () => {
  const { index, collections } = freshCollection();
  const root = writeFiles({
    'wide.trec': Buffer.from(`\uFEFF${story('W-1', 'Écluses fermées.')}${story('W-2', 'Weirs opened.')}`, 'utf16le'),
    'table.tsv': 'd1\tA kiln burns lime.\nd2\tA weir holds water back.\n',
  });
  expect(await index(join(root, 'wide.trec'))).toMatchObject({ code: 0, added: 2 });
  expect((await collections.search('c', { query: 'écluses' })).hits).toMatchObject([{ snippet: 'Écluses fermées.' }]);
  expect(await index(join(root, 'table.tsv'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('as JSON Lines'),
  });
});
