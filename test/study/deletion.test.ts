import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPilot } from '../../server/study/pilot.ts';
import { closeStudy } from '../../study/lifecycle.ts';
import { getStudy, readPages, readPageSource } from '../../study/store/material.ts';
import { readParticipants } from '../../study/store/responses.ts';
import { skimtree } from '../helpers/cli.ts';
import { enrol, pageHtml, running, workspace } from './helpers.ts';

const remove = ({ settings }, ...flags) => skimtree(['study', 'delete', 'kelp', ...flags, '--data', settings.data]);
const count = (db, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();

test('a study is erased only when it is closed, empty of people and confirmed, and leaves no trace', async () => {
  const space = await running();
  const { db, link, settings } = space;
  await space.create({ name: 'twin' });
  const person = await enrol(`${link}?participant=a-telling-id`);
  expect((await remove(space, '--yes')).stderr).toMatch(/is open/);
  closeStudy(db, 'kelp');
  expect((await remove(space, '--yes')).stderr).toMatch(/under way: P001/);
  await person.finish();
  expect(await remove(space)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/4 frozen pages.* 1 participant/),
  });

  const stored = () =>
    readdirSync(settings.data)
      .filter((file) => /sqlite(-wal)?$/.test(file))
      .some((file) => readFileSync(join(settings.data, file)).includes('a-telling-id'));
  expect(stored()).toBe(true);
  expect((await remove(space, '--yes')).code).toBe(0);
  expect(stored()).toBe(false);
  expect((await fetch(link)).status).toBe(404);
  expect(['participants', 'trials', 'events'].map((table) => count(db, table))).toEqual([0, 0, 0]);
  expect(readPages(db, 'twin').map((page) => readPageSource(db, page))).toHaveLength(4);
});

test("a search study's pages and index go with it", async () => {
  const space = workspace();
  mkdirSync(join(space.folder, 'pages'));
  space.write('pages/a.html', pageHtml('a'));
  await space.create({ kind: 'search', pages: { folder: 'pages' } });
  const index = join(space.settings.data, 'studies', 'kelp');
  expect(existsSync(index)).toBe(true);
  await remove(space, '--yes');
  expect([existsSync(index), count(space.db, 'blobs')]).toEqual([false, 0]);
});

test('--pilot erases the scripts and leaves the people', async () => {
  const space = await running();
  await enrol(space.link);
  await runPilot(space.settings, space.study(), 2, () => {});
  expect((await remove(space, '--pilot')).stdout).toMatch(/Erased 2 /);
  const left = readParticipants(space.db, getStudy(space.db, 'kelp'), { pilot: true });
  expect(left.map(({ pseudonym }) => pseudonym)).toEqual(['P001']);
});
