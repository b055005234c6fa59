import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { exportStudy } from '../../study/exports/formats.ts';
import { enrol, running, workspace } from '../study/helpers.ts';

const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

async function draft(settings) {
  const space = workspace();
  await space.create(settings);
  const out = join(space.folder, 'out');
  const exportTo = (format, place = out) =>
    exportStudy({ db: space.db, study: space.study(), audience: {} }, format, place);
  return { ...space, out, exportTo };
}

test("an export replaces neither the user's own files nor exported ones that they changed", async () => {
  const { out, exportTo, write } = await draft();
  mkdirSync(out);
  write('out/participants.csv', 'name,phone\n');
  await expect(exportTo('csv')).rejects.toThrow(
    /participants.csv is not recorded as an export, so nothing was written/,
  );
  expect(contentsOf(out)).toEqual([['participants.csv', 'name,phone\n']]);

  const other = `${out}2`;
  mkdirSync(other);
  write('out2/README.md', 'Mine');
  expect(await exportTo('csv', other)).toContain('Your own README.md is kept.');
  await exportTo('csv', other);
  write('out2/trials.csv', 'cleaned');
  const before = contentsOf(other);
  await expect(exportTo('csv', other)).rejects.toThrow(/trials.csv has been changed since it was exported/);
  expect(contentsOf(other)).toEqual(before);
  expect(before).toContainEqual(['README.md', 'Mine']);
});

test("an export does not write through a link to somebody's file", async () => {
  const { out, exportTo, write } = await draft();
  mkdirSync(out);
  const own = write('people.csv', 'name\n');
  symlinkSync(own, join(out, 'participants.csv'));
  await expect(exportTo('csv')).rejects.toThrow('is not recorded as an export');
  expect(readFileSync(own, 'utf8')).toBe('name\n');
});

test("a folder holds one study's tables: stale ones go, other formats stay, and another study is refused", async () => {
  const { db, out, exportTo, create } = await draft({ questionnaires: [{ name: 'a', when: 'end', preset: 'sus' }] });
  await exportTo('csv');
  await exportTo('pages');
  expect(readdirSync(out)).toEqual(expect.arrayContaining(['scores.csv', 'pages.jsonl']));
  await create();
  await exportTo('csv');
  expect(['scores.csv', 'trials.csv', 'pages.jsonl'].map((name) => existsSync(join(out, name)))).toEqual([
    false,
    true,
    true,
  ]);

  const other = { db, study: await create({ name: 'reef' }), audience: {} };
  await expect(exportStudy(other, 'csv', out)).rejects.toThrow('holds an export of the study "kelp"');
  await expect((await draft()).exportTo('csv', out)).rejects.toThrow('another study of the same name');
});

test.each([
  ['csv', 'trials.csv'],
  ['psych-ds', 'data/study-kelp_description-trials_data.csv'],
])('a %s folder from before there were records is replaced, unless a table was touched', async (format, table) => {
  const { db, out, exportTo, write, create } = await draft();
  const path = join(out, table);
  await exportTo(format);
  const today = readFileSync(path, 'utf8');
  function unrecord(text, savedLaterMs = 0) {
    rmSync(join(out, '.skimtree-export.json'), { force: true });
    write(`out/${table}`, text);
    const now = Date.now();
    for (const name of readdirSync(out, { recursive: true }))
      utimesSync(join(out, name), new Date(), new Date(now + (name === table ? savedLaterMs : 0)));
  }

  unrecord(`${today}a row of last night\r\n`);
  write('out/results.csv', 'mine');
  await exportTo(format);
  expect([readFileSync(path, 'utf8'), readFileSync(join(out, 'results.csv'), 'utf8')]).toEqual([today, 'mine']);

  unrecord(`${today}a row that was added by hand\r\n`, 60_000);
  await expect(exportTo(format)).rejects.toThrow(/trials.*is not recorded as an export/);
  unrecord('name,phone\r\n');
  await expect(exportTo(format)).rejects.toThrow(/trials.*is not recorded as an export/);
  unrecord(`${today}a row of last night\r\n`);
  const other = { db, study: await create({ name: 'reef', title: 'Reefs' }), audience: {} };
  await expect(exportStudy(other, format, out)).rejects.toThrow('is not recorded as an export');
});

test('a record that names a file outside its folder removes nothing', async () => {
  const { out, exportTo } = await draft();
  await exportTo('csv');
  const record = join(out, '.skimtree-export.json');
  writeFileSync(record, readFileSync(record, 'utf8').replace('"trials.csv"', '"../run.txt"'));
  await expect(exportTo('csv')).rejects.toThrow('is damaged');
});

test('an interrupted export leaves nothing, and the next one clears up after a killed one', async () => {
  const { db, link, folder, settings, study } = await running();
  await enrol(link);
  const out = join(folder, 'out');
  mkdirSync(out);
  db.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
    INSERT INTO events SELECT NULL, (SELECT id FROM participants), i, 1, 'blur', 0, '', '', '{}' FROM n`);
  async function stopWith(signal) {
    const args = ['study', 'export', 'kelp', '--out', out, '--data', settings.data];
    const child = spawn(process.execPath, [packagePath('dist/cli/main.js'), ...args]);
    const ended = once(child, 'exit');
    await vi.waitUntil(() => readdirSync(out).some((name) => name.startsWith('.events')), {
      timeout: 30_000,
      interval: 5,
    });
    child.kill(signal);
    await ended;
    return readdirSync(out);
  }
  expect(await stopWith('SIGINT')).toEqual([]);
  expect(await stopWith('SIGTERM')).toEqual([]);
  expect(await stopWith('SIGKILL')).toContainEqual(expect.stringMatching(/partial$/));
  db.exec('DELETE FROM events');
  await exportStudy({ db, study: study(), audience: {} }, 'csv', out);
  expect(readdirSync(out).filter((name) => name.endsWith('partial'))).toEqual([]);
});
