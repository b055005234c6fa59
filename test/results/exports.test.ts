import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { runPilot } from '../../server/study/pilot.ts';
import { parseStudy } from '../../study/definition/parse.ts';
import { importBundle } from '../../study/exports/bundle.ts';
import { csvOf } from '../../study/exports/csv.ts';
import { exportStudy } from '../../study/exports/formats.ts';
import { sheetsOf } from '../../study/exports/sheets.ts';
import { readQrels } from '../../study/inputs/trec.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { listStudies } from '../../study/store/material.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startProviderAndSites } from '../helpers/providers.ts';
import { enrol, readSummaries, running, studyYaml, workspace } from '../study/helpers.ts';
import { exported, JUDGMENT, linesOf, piloted, readCsv, readJsonLines, SEARCH } from './studies.ts';

describe('cells', () => {
  const written = (value, type = 'text') =>
    parse(
      [
        ...csvOf(
          [
            ['n', 'integer'],
            ['cell', type],
          ],
          [[1, value]],
        ),
      ].join(''),
      { bom: true },
    )[1][1];

  test.each([
    '=1+1',
    ' @SUM(A1)',
    '+x',
    '-x',
    '＝1',
    '\tx',
    "'x",
    '007',
    '3-4',
    '1.10',
    '1e5',
    '12:30',
    'SEPT2',
    '123456789012',
  ])('%j is guarded', (text) => expect(written(text)).toBe(`'${text}`));

  test.each(['907', 'kelp = weed', 'FT911-3', 'market 5', 'a;b', 'say "é"\r\nagain'])('%j stays', (text) =>
    expect(written(text)).toBe(text),
  );

  test('numbers and times are not guarded, and any text comes back', () => {
    expect([written(-2, 'integer'), written('2027-01-02T10:00:00Z', 'time')]).toEqual(['-2', '2027-01-02T10:00:00Z']);
    const texts = fc.string({ unit: fc.constantFrom(...'\'"=-,; \n\r01eé') });
    fc.assert(fc.property(texts, (text) => written(text).replace(/^'/, '') === text));
  });
});

test('a failure leaves the earlier files as they were, and nothing else', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'a'), 'good');
  function* failing() {
    yield 'half';
    throw new Error('no more');
  }
  const files = [
    [join(folder, 'a'), ['new']],
    [join(folder, 'b'), failing()],
  ];
  await expect(writeWhole(files)).rejects.toThrow('no more');
  expect(readdirSync(folder)).toEqual(['a']);
  expect(linesOf(folder, 'a')).toEqual(['good']);
});

test.each([
  ['judgment', JUDGMENT],
  ['search', SEARCH],
])('the tables of a %s study hold every row, and the codebook every column', async (_, definition) => {
  const space = await piloted(definition, 3);
  const folder = await exported(space, 'csv');
  const records = readJsonLines(await exported(space, 'jsonl'));
  for (const table of ['trials', 'events', 'participants']) {
    const stored = space.db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
    expect(readCsv(folder, `${table}.csv`).map((row) => row.scripted)).toEqual(Array(stored).fill('1'));
    expect(records.filter(({ record }) => `${record}s` === table)).toHaveLength(stored);
  }
  const columns = readdirSync(folder)
    .filter((file) => file.endsWith('.csv') && file !== 'codebook.csv')
    .flatMap((file) =>
      linesOf(folder, file)[0]
        .trim()
        .split(',')
        .map((column) => `${file} ${column}`),
    );
  expect(
    readCsv(folder, 'codebook.csv')
      .map(({ file, column }) => `${file} ${column}`)
      .sort(),
  ).toEqual(columns.sort());

  const repository = await exported(space, 'psych-ds');
  const { variableMeasured } = JSON.parse(linesOf(repository, 'dataset_description.json').join(''));
  expect(new Set(variableMeasured.map(({ name }) => name))).toEqual(new Set(columns.map((one) => one.split(' ')[1])));
  for (const file of readdirSync(join(repository, 'data'))) {
    expect(file).toMatch(/^[a-z]+-[a-zA-Z\d]+(_[a-z]+-[a-zA-Z\d]+)*_data\.csv$/);
  }

  const ubi = readJsonLines(await exported(space, 'ubi'));
  const queries = new Map(ubi.filter((record) => !record.action_name).map((query) => [query.query_id, query]));
  const placed = ubi.filter((record) => record.event_attributes);
  expect(placed.length).toBeGreaterThan(50);
  for (const { query_id, timestamp, event_attributes } of placed) {
    const { position, object } = event_attributes;
    expect(queries.get(query_id).query_response_hit_ids[position.ordinal - 1]).toBe(object.object_id);
    expect(timestamp).toMatch(/^\d{4}-.*Z$/);
  }

  writeFileSync(join(folder, 'analysis.R'), 'my own model');
  await exported(space, 'csv', {});
  expect(readCsv(folder, 'trials.csv')).toEqual([]);
  expect(linesOf(folder, 'analysis.R')).toEqual(['my own model']);
});

test.each(['judgment', 'search'])(
  'a %s study keeps the columns of the first release, in their places',
  async (kind) => {
    const packed = readFileSync(packagePath(`test/fixtures/releases/0.1.0/${kind}.jsonl.gz`));
    const released = gunzipSync(packed).toString().trim().split('\n').map(JSON.parse).slice(1);
    const sheets = sheetsOf({ study: parseStudy(studyYaml({ kind }), 'study.yaml'), audience: {} });
    expect(released.length).toBeGreaterThan(20);
    for (const { record, ...row } of released) {
      const names = sheets.find((sheet) => sheet.record === record).columns.map(([name]) => name);
      expect(names.slice(0, Object.keys(row).length)).toEqual(Object.keys(row));
    }
  },
);

test("Prolific's ids are in the lists for payment and nowhere else, and qrels follow the majority", async () => {
  const space = await running({ prolific: { codes: { completed: 'C0DE42' } } });
  const arrive = (id) => enrol(`${space.link}?PROLIFIC_PID=${id}&STUDY_ID=study77&SESSION_ID=session${id}`);
  const people = [];
  for (const id of ['pidC', 'pidA', 'pidB', 'pidLeft']) people.push(await arrive(id));
  await people[0].finish(() => 'relevant');
  await people[1].finish(() => 'irrelevant');
  await people[2].finish(() => 'irrelevant');

  expect(linesOf(await exported(space, 'prolific'))).toEqual(['pidA', 'pidB', 'pidC']);
  const submissions = await exported(space, 'submissions');
  expect(readCsv(submissions)[3]).toMatchObject({ prolific_pid: 'pidLeft', status: 'active' });
  expect(readFileSync(submissions, 'utf8')).not.toContain('P00');

  const folder = await exported(space, 'csv');
  const files = readdirSync(folder).map((file) => join(folder, file));
  for (const format of ['jsonl', 'ubi', 'qrels-by-judge', 'ethics']) files.push(await exported(space, format));
  const secrets = ['pidA', 'study77', 'C0DE42', people[0].token];
  secrets.push(space.db.prepare('SELECT withdrawalCode FROM participants').pluck().get());
  for (const file of files) for (const secret of secrets) expect(readFileSync(file, 'utf8')).not.toContain(secret);

  expect(linesOf(await exported(space, 'qrels'))).toEqual(['1 0 d1 0', '1 0 d2 0', '2 0 d3 0', '2 0 d4 0']);
  const byJudge = await exported(space, 'qrels-by-judge');
  expect(linesOf(byJudge)).toContain('1 P001 d1 1');
  expect((await readQrels(byJudge)).get('2').get('d4')).toBe(1);
});

test('the exported pages are a batch, whose output is a condition', async () => {
  const space = workspace();
  await space.create();
  const folder = await exported(space, 'pages');
  const batch = await skimtree(['summarize', '--batch', 'pages.jsonl', '--words', '25'], { cwd: folder });
  space.write('theirs.jsonl', batch.stdout);
  await space.create({ conditions: [{ name: 'theirs', show: 'imported', file: 'theirs.jsonl' }] });
  const summaries = [...readSummaries(space.db, 'kelp')];
  expect(summaries.map(({ page }) => page)).toEqual(['d1', 'd2', 'd3', 'd4']);
  expect(summaries[2].content).toContain('diet of an otter');
});

describe('a bundle', () => {
  test.each([
    ['judgment', JUDGMENT],
    ['search', SEARCH],
  ])('reruns a %s study on another machine, with the same material and trials', async (_, definition) => {
    const first = await piloted(definition, 1);
    const second = workspace();
    const args = ['study', 'import', await exported(first, 'bundle'), '--data', second.settings.data];
    expect(await skimtree(args)).toMatchObject({ code: 0 });
    expect((await launchStudy(second.db, 'kelp')).hash).toBe(first.study().hash);
    await runPilot(second.settings, second.study(), 1);
    const trials = async (space) =>
      readCsv(await exported(space, 'csv'), 'trials.csv').map((row) => ({ ...row, answered_at: 0 }));
    expect(await trials(second)).toEqual(await trials(first));

    expect((await skimtree(args)).stderr).toContain('Give another name with --name');
    expect((await skimtree([...args, '--name', 'again'])).stdout).toContain('Imported "again"');
  });

  test("holds no provider's address, which may have a password in it", async () => {
    const web = await startProviderAndSites([{}, {}]);
    onTestFinished(web.close);
    const provider = web.args[web.args.indexOf('--provider') + 1];
    const space = workspace({ allowHosts: ['127.0.0.1'] });
    await space.create({ pages: { providers: [provider.replace('//', '//me:hunter2@')] } });
    const text = gunzipSync(readFileSync(await exported(space, 'bundle'))).toString();
    expect([text.includes('"searxng"'), text.includes('hunter2')]).toEqual([true, false]);

    const conditions = [{ name: 'live', providers: [provider.replace('//', '//me:hunter2@')] }];
    await space.create({ kind: 'search', pages: { providers: [provider] }, conditions });
    const [bundle, records] = [await exported(space, 'bundle'), await exported(space, 'jsonl')];
    expect(`${gunzipSync(readFileSync(bundle))} ${readFileSync(records)}`).not.toContain('hunter2');
  });

  test('is refused whole if it is changed, cut or newer', async () => {
    const space = workspace();
    await space.create();
    const packed = readFileSync(await exported(space, 'bundle'));
    const text = gunzipSync(packed).toString();
    const { db, write } = workspace();
    for (const [bytes, message] of [
      [
        gzipSync(text.replaceAll('Urchins', 'Lobsters').replaceAll('decline because', 'bloom because')),
        'does not match its hash',
      ],
      [gzipSync(text.replace(/[^\n]*\n$/, '')), 'is missing or has been changed'],
      [gzipSync(text.replace('"version":1', '"version":2')), 'newer Skimtree'],
      [gzipSync(text.replace('"rank"', '"rung"')), 'is damaged'],
      [packed.subarray(0, -40), 'cannot be unpacked'],
    ]) {
      await expect(importBundle(db, write('bundle', bytes))).rejects.toThrow(message);
      expect(listStudies(db)).toEqual([]);
    }
  });
});

test('a wrong place or format is refused with its cause', async () => {
  const { db, create, folder, write } = workspace();
  const subject = { db, study: await create(), audience: {} };
  mkdirSync(join(folder, 'dir'));
  await expect(exportStudy(subject, 'jsonl', db.name)).rejects.toThrow('is the database');
  await expect(exportStudy(subject, 'jsonl', join(folder, 'dir'))).rejects.toThrow('is a folder');
  await expect(exportStudy(subject, 'csv', write('file', 'x'))).rejects.toThrow('is a file');
  await expect(exportStudy(subject, 'xlsx', folder)).rejects.toThrow('Choose from: csv, ');
  await expect(exportStudy(subject, 'labels', folder)).rejects.toThrow('has been marked');
});

test('no export or report replaces a file that a study was made from', async () => {
  const { db, folder, settings, write, create } = workspace();
  const topics = write('topics.csv', 'id,query\n1,kelp\n2,otter\n');
  const subject = { db, study: await create({ topics: 'topics.csv' }), audience: {} };
  const before = readdirSync(folder);
  await expect(exportStudy(subject, 'csv', folder)).rejects.toThrow(/topics.csv is a file that the study "kelp"/);
  await expect(exportStudy(subject, 'qrels', join(folder, 'run.txt'))).rejects.toThrow('was made from');
  const report = (out) => skimtree(['study', 'report', 'kelp', '--data', settings.data, '--out', join(folder, out)]);
  expect((await report('study.yaml')).stderr).toContain('was made from');
  expect((await report('report.pdf')).stderr).toContain('A report cannot be a .pdf file');
  expect([readdirSync(folder), readFileSync(topics, 'utf8')]).toEqual([before, 'id,query\n1,kelp\n2,otter\n']);
});
