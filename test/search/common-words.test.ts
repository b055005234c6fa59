import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { makeDocument } from '../../search/collections/indexing/document.ts';
import { runIndexing } from '../../search/collections/indexing/run.ts';
import { collectionQuery } from '../../search/collections/ranking/query.ts';
import { SqliteStore } from '../../search/collections/sqlite/store.ts';
import { pageOf } from '../helpers/files.ts';

// With these limits a hundred pages are searched as a hundred thousand are.
vi.mock('../../search/collections/limits.ts', async (original) => ({
  ...(await original()),
  COMMON_WORD_PAGES: 20,
  SCORED_MATCHES: 12,
}));

const folder = mkdtempSync(join(tmpdir(), 'skimtree-'));
const file = join(folder, 'large.sqlite');

// Every page has "wool". "Flax" and "silk" are each in half of them, and only the last has both.
// "Cord" and "twine" are in the titles of a quarter and the text of another, of which fifteen pages have "hemp" too.
const pages = Array.from({ length: 100 }, (_, at) => {
  const title = at === 98 ? 'Wool and flax' : at < 30 ? `Wool ${at}` : `Bale ${at}`;
  const ties = at % 4 === 1 ? ` It is tied with cord or ${at < 60 ? 'hemp ' : ''}twine.` : '';
  const text = `It holds wool, ${at === 99 ? 'silk, flax and jute' : at % 2 ? 'silk' : 'flax'}.${ties}`;
  const html = pageOf(at % 4 ? title : `${title}, cord and twine`, text);
  return { path: `${at < 97 ? 'shed' : 'loft'}/${at}`, source: { bytes: Buffer.from(html) } };
});

beforeAll(() => runIndexing({ pages }, () => SqliteStore.write(file), { makeDocument, atOnce: 1 }));
afterAll(() => rmSync(folder, { recursive: true }));

async function candidates(query) {
  const store = SqliteStore.read(file);
  const { found, pagesWithWord } = await store.index().candidates(collectionQuery({ query }), 12);
  store.close();
  return { full: found.flatMap(({ path, partial }) => (partial ? [] : path)), pagesWithWord };
}

test('the pages with a common word are estimated, and those with a rare one counted', async () => {
  const [wool, flax, jute] = (await candidates('wool flax jute')).pagesWithWord;
  expect([wool, Math.round(flax / 5) * 5, jute]).toEqual([100, 50, 1]);
});

test.each([
  ['wool flax', 'loft/98'],
  ['wool flax silk jute', 'loft/99'],
])('the best page for %s may be one of the last', async (query, best) => {
  expect((await candidates(query)).full[0]).toBe(best);
});

test('titles with the common words do not shut out the pages that have the rare word too', async () => {
  const numbers = (await candidates('cord twine hemp')).full.map((path) => Number(path.split('/')[1]));
  expect(numbers.filter((at) => at % 4 === 1 && at < 60)).toHaveLength(12);
});

test.each([
  ['flax silk', ['loft/99']],
  ['wool site:loft', ['loft/97', 'loft/98', 'loft/99']],
  ['"silk flax" wool', ['loft/99']],
  ['wool -silk site:loft', ['loft/98']],
])('%s misses none of its few matches, and adds none', async (query, expected) => {
  expect((await candidates(query)).full.sort()).toEqual(expected);
});
