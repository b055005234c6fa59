import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { outlineOf } from './pages.ts';

const PAGES = 120;
const answerOf = (page) => `Those aboard paid ${page + 20} crowns each for the long trip.`.replace('Those', 'All');

/** The evidence is always the sentence after the one that matches, which only a model that learned from here can know. */
function pageOf(page) {
  const others = Array.from(
    { length: 12 },
    (_, line) => `<p>Gulls number${line} circle over the grey rocks${line} in the wind${line} today.</p>`,
  );
  others.splice(page % 9, 0, `<p>Our boat${page} left the quay soon after dawn that day. ${answerOf(page)}</p>`);
  return `<title>Log</title><article><h1>Log</h1>${others.join('')}</article>`;
}

function writeSet(queryOf) {
  const folder = join(scratchFolder(), 'boats');
  mkdirSync(folder);
  const ids = Array.from({ length: PAGES }, (_, page) => page);
  for (const page of ids) writeFileSync(join(folder, `${page}.html`), pageOf(page));
  const lines = (recordOf) => ids.map((page) => JSON.stringify(recordOf(page))).join('\n');
  writeFileSync(
    join(folder, 'gold.jsonl'),
    lines((page) => ({ id: `p${page}`, source: `${page}.html` })),
  );
  if (queryOf) writeFileSync(join(folder, 'queries.jsonl'), lines(queryOf));
  return folder;
}

const judged = (page) => ({
  page: `p${page}`,
  query: `boat${page} quay`,
  evidence: [page % 2 ? answerOf(page) : { from: 'All aboard', words: 10 }],
});

test('train summary learns what its set teaches', async () => {
  const folder = writeSet(judged);
  const model = join(folder, 'model.json');
  expect(await skimtree(['train', 'summary', folder, '--out', model])).toMatchObject({ code: 0 });
  const firstPick = (path) =>
    summarize(prepare(outlineOf(pageOf(500))), { query: 'boat500 quay', words: 10, model: path }).sections[0].text;
  expect(firstPick(model)).toBe(answerOf(500));
  expect(firstPick(undefined)).toMatch(/^Our boat500/);
});

test('evaluate summary compares the methods on pages that were held out', async () => {
  const { stdout } = await skimtree(['evaluate', 'summary', writeSet(judged), '--folds', '2', '--json']);
  const [{ title, rows }] = JSON.parse(stdout);
  const at30 = Object.fromEntries(rows.map(([method, recall]) => [method, recall]));
  expect(title).toContain('boats (120 queries)');
  expect(at30.tree).toBe(1);
  expect(at30.BM25).toBeLessThan(0.5);
});

test('a set that is only tested teaches nothing to the others', async () => {
  const folder = writeSet(judged);
  const file = join(folder, 'by-path.jsonl');
  const lessons = Array.from({ length: PAGES }, (_, page) => ({ ...judged(page), page: `${page}.html` }));
  writeFileSync(file, lessons.map((lesson) => JSON.stringify(lesson)).join('\n'));
  const command = ['evaluate', 'summary', folder, '--queries', file, '--pages', folder, '--left-out', '--words', '10'];
  expect(JSON.parse((await skimtree([...command, '--json'])).stdout)[0].rows).toEqual([
    ['boats', '120', 0, 1],
    ['by-path', '120', 0, 1],
  ]);
  expect((await skimtree([...command, '--test-only', 'by-path'])).stderr).toMatch(/nothing to learn from/);
  expect((await skimtree([...command, '--test-only', 'ships'])).stderr).toMatch(/No set .* "ships"/);
});

test('a model that names the features of an older release still works', () => {
  const stored = JSON.parse(readFileSync('models/summary.json', 'utf8'));
  const trees = [
    [0, 0, 0.5, -1, 0, -1, 1],
    [1, 0, 0.5, -1, 0, -1, 1],
    [2, 0, 0.5, -1, -3, -1, 3],
  ];
  stored.model.trees = {
    loss: 'logistic',
    features: ['statistic', 'procedure', 'match'],
    importances: [0, 0, 1],
    bias: 0,
    trees,
  };
  const model = join(scratchFolder(), 'older.json');
  writeFileSync(model, JSON.stringify(stored));
  const { sections } = summarize(prepare(outlineOf(pageOf(5))), { query: 'boat5 quay', words: 10, model });
  expect(sections[0].text).toMatch(/^Our boat5/);
});

test.each([
  [undefined, /There are no queries/],
  [() => ({ ...judged(1), page: 'p999' }), /queries\.jsonl, line 1: no set .* "p999"/],
  [() => ({ ...judged(1), evidence: [7] }), /queries\.jsonl, line 1: evidence\[0\]: give a quotation/],
])('a fault in the queries is named', async (queryOf, message) => {
  const { code, stderr } = await skimtree(['evaluate', 'summary', writeSet(queryOf)]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(message);
});
