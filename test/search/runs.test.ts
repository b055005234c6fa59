import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { indexInto } from '../../search/collections/manage.ts';
import { readRun } from '../../study/inputs/trec.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { startServer } from '../helpers/http.ts';

const PAGES = {
  'lime kiln.html': pageOf('Kilns', 'A kiln turns chalk into lime.'),
  ...Object.fromEntries(
    Array.from({ length: 14 }, (_, at) => [`${at}.html`, pageOf(`Quarry ${at}`, 'Chalk is dug here.')]),
  ),
};

async function searcher() {
  const data = scratchFolder();
  await indexInto({ data, workers: 1 }, 'hills', { paths: [writeFiles(PAGES)] });
  return (...args) => skimtree(['search', '--data', data, ...args]);
}

test('topics give a run that is read back in its own order, ties and all', async () => {
  const search = await searcher();
  const topics = join(writeFiles({ 'topics.tsv': '1\tchalk -kiln\n2\tzebra\n3\tdug\n' }), 'topics.tsv');
  const { stdout, stderr } = await search('--topics', topics, '--depth', '12', '--format', 'trec');
  const lines = stdout.trimEnd().split('\n');
  expect(lines[0]).toMatch(/^1 Q0 lime%20kiln.html 1 \d\.\d{6} skimtree-sections$/);
  expect(stderr).toContain('No page matches topic 2.');
  const run = await readRun(join(writeFiles({ run: stdout }), 'run'));
  expect(run.get('3')).toHaveLength(12);
  expect([...run.values()].flat()).toEqual(lines.map((line) => line.split(' ')[2]));

  const baseline = await search('--topics', topics, '--ranking', 'bm25');
  expect(baseline.stdout).toMatch(/^3 Q0 \S+ 14 \S+ skimtree-bm25$/m);
});

test.each([
  [['chalk', '--topics', 'topics.tsv'], 'either a query or --topics'],
  [['chalk', '--depth', '5'], '--depth and --format go with --topics'],
  [['--topics', 'topics.tsv', '--depth', '1001'], 'from 1 to 1000'],
  [['--topics', 'missing.tsv'], 'missing.tsv'],
  [[], 'Give something to search for'],
])('search %j is refused', async (args, message) => {
  const { code, stderr } = await skimtree(['search', '--data', scratchFolder(), ...args]);
  expect(code).not.toBe(0);
  expect(stderr).toContain(message);
});

test("--limit passes ten in a collection, and takes a provider's further pages", async () => {
  const search = await searcher();
  const count = async (...args) =>
    JSON.parse((await search('chalk', '--limit', '13', '--json', '--no-summaries', ...args)).stdout).results.length;
  expect(await count('--collection', 'hills')).toBe(13);

  const provider = await startServer((request, response) => {
    const page = new URL(request.url, 'http://host').searchParams.get('pageno');
    const results = Array.from({ length: 10 }, (_, at) => ({ url: `https://a.example/${page}/${at}`, title: 'Chalk' }));
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ results }));
  });
  onTestFinished(provider.close);
  expect(await count('--provider', `searxng=${provider.url}`, '--set', 'providerDeadlineMs=30000')).toBe(13);
});
