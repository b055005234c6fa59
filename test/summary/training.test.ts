import { mkdirSync, writeFileSync } from 'node:fs';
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

test.each([
  [undefined, /There are no queries/],
  [() => ({ ...judged(1), page: 'p999' }), /queries\.jsonl, line 1: no set .* "p999"/],
  [() => ({ ...judged(1), evidence: [7] }), /queries\.jsonl, line 1: evidence\[0\]: give a quotation/],
])('a fault in the queries is named', async (queryOf, message) => {
  const { code, stderr } = await skimtree(['evaluate', 'summary', writeSet(queryOf)]);
  expect(code).not.toBe(0);
  expect(stderr).toMatch(message);
});
