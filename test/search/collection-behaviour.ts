import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { unpackAnalysis } from '../../analysis/formats/stored.ts';
import { Collections } from '../../search/collections/collections.ts';
import { indexInto, removeCollection } from '../../search/collections/manage.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { warcRecord } from '../helpers/warc.ts';

const FILLER = 'The road goes on past the mill and over the hill, where nothing much has happened for years.';

const LIBRARY = {
  'kilns.html': pageOf('Lime kilns', 'A lime kiln turns chalk into quicklime, and burns coal for three days to do it.'),
  'farm.html': pageOf(
    'The farm',
    FILLER,
    '<h2>The kiln</h2>',
    'It dries hops. Lime trees grow beside it, and wood feeds it.',
  ),
  'walk.html': pageOf('A walk', FILLER, `${FILLER} At last a ruined kiln comes into view behind the hedge. ${FILLER}`),
  'crafts/pots.html': pageOf(
    'Pots',
    'Potters glaze their bowls with ash. They script the firing in C++ with fire_plan 3.11.',
  ),
  'crafts/copy-of-pots.html': pageOf(
    'Pots',
    'Potters glaze their bowls with ash. They script the firing in C++ with fire_plan 3.11.',
  ),
  'zh.html': `<html lang="zh">${pageOf('石灰窑', '工人们在山脚下烧制石灰，然后运到城市里建造房屋。')}`,
  'ja.html': `<html lang="ja">${pageOf('窯の話', '東京の職人は毎朝パソコンで温度を記録します。')}`,
  'de.html': `<html lang="de">${pageOf('Kalköfen', 'Der Ofen ist aus Stein, und man braucht dafür sehr viel Holz und Mörtel oder ash.')}`,
  'secret.html': `<meta name="robots" content="nosnippet">${pageOf('Recipe', 'The marmalade needs seven oranges.')}`,
  'menu.html': `<nav><a href="a">Home</a> <a href="b">Zeppelins</a></nav>${pageOf('Plain', FILLER, '<p data-nosnippet>Hidden quince.</p>')}`,
  'notes.txt': 'Notes\n\nThe barge leaves on Tuesday with a load of slate.',
  ...Object.fromEntries(
    Array.from({ length: 12 }, (_, at) => [`barrows/${at}.html`, pageOf(`Barrow ${at}`, `Wheelbarrow number ${at}.`)]),
  ),
};

/** What a collection does wherever it is stored. `settings` names the place, and `folder` is scratch space. */
export function describeCollections(settings, folder) {
  const collections = new Collections(settings);
  const index = (name, ...paths) => indexInto({ ...settings, workers: 1 }, name, { paths });
  const hitsIn = async (name, query, more) => (await collections.search(name, { query, ...more })).hits;
  const pathsIn = async (...given) => (await hitsIn(...given)).map(({ stored }) => stored.path);
  const textOf = async (collection, path) =>
    Buffer.from((await collections.file({ collection, path })).bytes).toString();
  const removeAfter = (name) => onTestFinished(() => removeCollection(settings, name));
  afterAll(() => collections.close());

  describe('searching', () => {
    const paths = (query, more) => pathsIn('library', query, more);
    beforeAll(async () => {
      const library = writeFiles(LIBRARY, join(folder, 'library'));
      utimesSync(join(library, 'walk.html'), new Date('2001-01-01'), new Date('2001-01-01'));
      await index('library', library);
      // Everything below works without the folder.
      rmSync(library, { recursive: true });
    });
    afterAll(() => removeCollection(settings, 'library'));

    test.each([
      ['kiln', ['kilns.html', 'farm.html', 'walk.html']],
      ['LIME KILNS', ['kilns.html', 'farm.html', 'walk.html']],
      ['"lime kiln"', ['kilns.html']],
      ['"kiln lime"', []],
      ['"years the kiln"', []],
      ['kiln -coal -"ruined kiln"', ['farm.html']],
      ['-coal', []],
      ['quicklime xylophone', ['kilns.html']],
      ['xylophone', []],
      ['quick lime', ['kilns.html', 'farm.html']],
      ['ash -site:crafts', ['de.html']],
      ['城市', ['zh.html']],
      ['建造房屋', ['zh.html']],
      ['"市城"', []],
      ['東京の職人', ['ja.html']],
      ['パソコン', ['ja.html']],
      ['mortel', ['de.html']],
      ['zeppelin', ['menu.html']],
      ['slate barges', ['notes.txt']],
    ])('%s finds %j', async (query, expected) => {
      expect(await paths(query)).toEqual(expected);
    });

    test.each(['c++', 'fire_plan', '3.11', 'ash site:crafts', 'site:Crafts/'])(
      '%s finds one of two copies',
      async (query) => {
        expect(await paths(query)).toEqual([expect.stringMatching(/^crafts\/.*pots.html$/)]);
      },
    );

    test('pages with only some of the words come after those with enough', async () => {
      expect(await paths('what does a kiln burn to make quicklime?')).toEqual(['kilns.html', 'farm.html', 'walk.html']);
      expect(await paths('ruined kiln')).toEqual(['walk.html', 'kilns.html', 'farm.html']);
    });

    test('such pages only fill the first page of results', async () => {
      const search = (page) => collections.search('library', { query: 'wheelbarrow 11', page });
      const first = await search(1);
      expect(first).toMatchObject({ hits: { 0: { title: 'Barrow 11' }, length: 10 }, hasMore: false });
      expect((await search(2)).hits).toEqual([]);
    });

    test('OR, time and language', async () => {
      expect((await paths('quicklime OR hops')).sort()).toEqual(['farm.html', 'kilns.html']);
      expect((await paths('kiln', { timeRange: 'year' })).sort()).toEqual(['farm.html', 'kilns.html']);
      expect(await paths('ash', { language: 'de-AT' })).toEqual(['de.html']);
      expect(await paths('quicklime', { language: 'fi' })).toEqual(['kilns.html']);
    });

    test('pages of results do not overlap', async () => {
      const [first, second] = await Promise.all(
        [1, 2].map((page) => collections.search('library', { query: 'wheelbarrow', page })),
      );
      expect([first, second]).toMatchObject([
        { hits: { length: 10 }, hasMore: true },
        { hits: { length: 2 }, hasMore: false },
      ]);
      expect(new Set([...first.hits, ...second.hits].map(({ url }) => url)).size).toBe(12);
    });

    test('a snippet starts at the sentence with the query, and keeps to nosnippet', async () => {
      expect(await hitsIn('library', 'ruined')).toMatchObject([
        {
          url: '/collections/library/walk.html',
          title: 'A walk',
          snippet: expect.stringMatching(/^At last a ruined kiln/),
        },
      ]);
      expect((await hitsIn('library', 'marmalade'))[0].snippet).toBe('');
      expect((await hitsIn('library', 'quince'))[0].snippet).toBe(FILLER);
    });

    test('no query is a syntax error', async () => {
      const signs = fc.constantFrom(
        ...'" - * ^ : ( ) { } + \\ \' % ¶ \0 \ud800 NEAR( AND OR NOT site: terms: kiln 窑'.split(' '),
        ' ',
      );
      const queries = fc.oneof(
        fc.array(signs).map((parts) => parts.join('')),
        fc.string({ unit: 'binary' }),
      );
      await fc.assert(
        fc.asyncProperty(queries, async (query) => {
          expect((await collections.search('library', { query })).fault).toBeUndefined();
        }),
        { numRuns: 150, examples: [[Array.from({ length: 400 }, (_, at) => `w${at}`).join(' ')]] },
      );
    });

    test('pages open and have a stored analysis', async () => {
      const key = { collection: 'library', path: 'kilns.html' };
      expect(await textOf('library', 'kilns.html')).toBe(LIBRARY['kilns.html']);
      expect(unpackAnalysis((await (await collections.target(key)).stored.load()).analysis).title).toBe('Lime kilns');
      expect(await collections.file({ ...key, path: '../library.sqlite' })).toBeUndefined();
      expect(await collections.file({ ...key, collection: '../collections/library' })).toBeUndefined();
      expect(await collections.file({ ...key, collection: 'nowhere' })).toBeUndefined();
    });

    test('it is listed, and an unknown name says so', async () => {
      expect(await collections.list()).toContainEqual({ name: 'library', pages: Object.keys(LIBRARY).length });
      await expect(hitsIn('nowhere', 'kiln')).rejects.toThrow(
        /There is no collection "nowhere". Choose from: .*library/,
      );
    });
  });

  test('a second run does only what changed, and leaves other folders alone', async () => {
    removeAfter('runs');
    const pages = {
      'index.html': pageOf('Alpha'),
      'b.html': pageOf('Bravo'),
      'c.html': pageOf('Charlie'),
      'd.html': pageOf('Delta'),
    };
    const first = writeFiles(pages, join(folder, 'first'));
    expect(await index('runs', first)).toMatchObject({ added: 4, pages: 4 });
    expect(await index('runs', writeFiles({ 'index.html': pageOf('Golf') }, join(folder, 'second')))).toMatchObject({
      added: 1,
      removed: 0,
      pages: 5,
    });
    rmSync(join(first, 'c.html'));
    writeFiles({ 'b.html': pageOf('Echo'), 'd.html': pages['d.html'], 'new.html': pageOf('Foxtrot') }, first);
    expect(await index('runs', first)).toMatchObject({ added: 1, changed: 1, unchanged: 2, removed: 1, pages: 5 });
    expect((await pathsIn('runs', 'alpha OR bravo OR charlie OR echo OR golf')).sort()).toEqual([
      'b.html',
      'index.html',
      'second/index.html',
    ]);
    expect(await pathsIn('runs', 'bravo')).toEqual([]);
  });

  test("an archive's latest captures are found, and link to each other", async () => {
    removeAfter('crawl');
    const links = '<a href="/caf%C3%A9?id=2#top">In</a><a href="missing">Out</a>';
    const later = { warc: { 'WARC-Date': '2024-01-01T00:00:00Z', 'WARC-TREC-ID': 'doc-1' } };
    const crawl = writeFiles(
      {
        'a.warc': warcRecord('https://www.inn.example/', pageOf('Inn', `Fresh rooms & café. ${links}`), later),
        'b.warc': Buffer.concat([
          warcRecord('https://www.inn.example/', pageOf('Inn', 'Stale rooms.')),
          warcRecord('https://www.inn.example/caf%C3%A9?id=2', pageOf('Café', 'Tea rooms.')),
          warcRecord('http://barn.example/x', pageOf('Barn', 'No rooms.')),
        ]),
      },
      join(folder, 'crawl'),
    );
    expect(await index('crawl', crawl)).toMatchObject({ added: 3, pages: 3 });
    expect(await index('crawl', crawl)).toMatchObject({ added: 0, changed: 0, unchanged: 3 });
    expect(await hitsIn('crawl', 'rooms site:inn.example -tea')).toMatchObject([
      { originalUrl: 'https://www.inn.example/' },
    ]);
    expect(await pathsIn('crawl', 'stale')).toEqual([]);
    expect(await collections.idOf({ collection: 'crawl', path: 'www.inn.example/index.html' })).toBe('doc-1');
    const shown = await textOf('crawl', 'www.inn.example/');
    expect(shown).toContain(`href="${(await hitsIn('crawl', 'tea'))[0].url}#top"`);
    expect(shown).toContain('href="https://www.inn.example/missing"');
    expect(shown).toContain('rooms &amp; café');

    rmSync(join(crawl, 'a.warc'));
    expect(await index('crawl', crawl)).toMatchObject({ pages: 3 });
    expect(await pathsIn('crawl', 'stale')).toEqual(['www.inn.example/index.html']);
  });
}
