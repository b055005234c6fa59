import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { load } from 'cheerio';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runCrowd } from '../../bench/study/crowd.ts';
import { KillableServer } from '../../bench/study/killable-server.ts';
import { openDatabase } from '../../files/database.ts';
import { parseSettings } from '../../settings/load.ts';
import { parseStudy } from '../../study/definition/parse.ts';
import { designOf } from '../../study/design/stored.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { takeBack } from '../../study/sessions/leaving.ts';
import {
  getStudy,
  listStudies,
  materialHash,
  readLabels,
  readPages,
  readPageSource,
} from '../../study/store/material.ts';
import { MIGRATIONS } from '../../study/store/migrations.ts';
import { groupCommit, openStudies, studiesFile } from '../../study/store/open.ts';
import { readEvents, readParticipants, readTrials } from '../../study/store/responses.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { answer, enrol, serve, workspace } from './helpers.ts';

/** A data folder as the first release wrote it. The fixture is never to be changed or made again. */
function firstRelease() {
  const data = scratchFolder();
  new Sqlite(studiesFile(data)).exec(readFileSync(new URL('fixtures/studies-v1.sql', import.meta.url), 'utf8')).close();
  return data;
}

function closedAfterwards(db) {
  onTestFinished(() => void db.close());
  return db;
}

describe('a database of format 1', () => {
  it('opens whole, and its study goes on', async () => {
    const data = firstRelease();
    const db = closedAfterwards(openStudies(data));
    expect(listStudies(db).map((study) => [study.name, materialHash(db, study) === study.hash])).toEqual([
      ['kelp', true],
      ['seek', true],
    ]);
    const [kelp, seek] = listStudies(db);
    expect(readPages(db, 'kelp').map((page) => readPageSource(db, page).bytes.includes(`station ${page.id}`))).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(readLabels(db, 'kelp').size).toBe(4);
    expect(
      readParticipants(db, kelp, { pilot: true }).map(({ pseudonym, status }) => `${pseudonym} ${status}`),
    ).toEqual(['pilot001 completed', 'P001 completed', 'P002 timed-out']);
    expect([...readTrials(db, kelp)].map(({ rtMs }) => rtMs)).toEqual([...Array(8).fill(4000), 1234.5]);
    expect([...readEvents(db, seek, { pilot: true })].filter(({ type }) => type === 'results')).toHaveLength(2);

    const { origin } = await serve(parseSettings({ data, providers: [] }));
    const steps = await (await enrol(`${origin}/study/kelp`)).finish();
    const $ = load(steps.map(({ html }) => html).join(''));
    expect($('.summary summary').text()).toContain('Kelp forests');
    expect($('.summary p').text()).toContain('Kelp is dying at');
    expect(steps.at(-1).key).toBe('finished');
    for (const name of ['kelp', 'seek'])
      expect((await skimtree(['study', 'report', name, '--pilot', '--data', data])).code).toBe(0);
  });

  it('does not go on with a search study under another summariser', async () => {
    const data = firstRelease();
    const { origin, service } = await serve(parseSettings({ data, providers: [] }));
    expect((await fetch(`${origin}/study/seek`)).status).toBe(503);
    await expect(launchStudy(service.db, 'seek')).rejects.toThrow(/summariser has changed/);
    const token = service.db
      .prepare(`SELECT token FROM participants WHERE study = 'seek' AND mode = 'person'`)
      .pluck()
      .get();
    service.db.exec(`UPDATE participants SET expiresAt = '9999'`);
    const session = `${origin}/study/seek/session/${token}`;
    expect((await fetch(`${session}/1/search?q=kelp`)).status).toBe(503);
    expect((await (await fetch(`${session}/events`, { method: 'POST', body: '{"events":[]}' })).json()).step.key).toBe(
      'paused',
    );
  });

  it('is migrated wholly or not at all, and is then refused untouched by this release', async () => {
    const data = firstRelease();
    const file = studiesFile(data);
    const step = 'ALTER TABLE participants ADD COLUMN language TEXT;';
    expect(() => openDatabase(file, [...MIGRATIONS, `${step} SELECT * FROM missing`])).toThrow(/missing/);
    const later = openDatabase(file, [...MIGRATIONS, step]);
    expect([...readTrials(later, getStudy(later, 'kelp'))]).toHaveLength(9);
    later.close();

    const before = readFileSync(file);
    const { code, stderr } = await skimtree(['study', 'list', '--data', data]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/written by a newer Skimtree/)]);
    expect(readFileSync(file).equals(before)).toBe(true);
  });
});

describe('a database of release 0.1.0', () => {
  // That release wrote it, with invented pages and scripted answers. It is never to be made again.
  function released() {
    const data = scratchFolder();
    writeFileSync(
      studiesFile(data),
      gunzipSync(readFileSync(new URL('fixtures/studies-0.1.0.sqlite.gz', import.meta.url))),
    );
    return { data, db: closedAfterwards(openStudies(data)) };
  }

  it('keeps its hashes and statuses, and its study files still read', () => {
    const { db } = released();
    const [kelp, seek] = listStudies(db);
    for (const study of [kelp, seek]) {
      expect(materialHash(db, study)).toBe(study.hash);
      const { exclude: _, ...rest } = study.definition;
      expect(parseStudy(study.source, 'study.yaml').definition).toMatchObject(rest);
    }
    const statuses = () => readParticipants(db, kelp).map(({ status, reason }) => `${status}: ${reason}`);
    expect(statuses()).toEqual([
      'completed: null',
      'excluded: rejected',
      'timed-out: returned',
      'excluded: median time under 1000 ms',
      'withdrawn: null',
      'active: null',
    ]);
    takeBack(db, kelp, ['P002', 'P003']);
    expect(statuses().slice(1, 3)).toEqual(['completed: null', 'active: null']);
    expect(readParticipants(db, seek)).toMatchObject([{ summariser: seek.summariser }]);
  });

  it('lets a session that was under way finish, in a design that does not start to rotate', async () => {
    const { data, db } = released();
    const kelp = getStudy(db, 'kelp');
    const token = db.prepare(`SELECT token FROM participants WHERE pseudonym = 'P006'`).pluck().get();
    const { origin } = await serve(parseSettings({ data, providers: [] }));
    const events = [3, 4, 5, 6, 7, 8].map((position) => answer(position));
    const reply = await fetch(`${origin}/study/kelp/session/${token}/events`, {
      method: 'POST',
      body: JSON.stringify({ events }),
    });
    expect([(await reply.json()).step.key, designOf(db, kelp).rows.length]).toEqual(['finished', 2]);
  });

  it('has the ranks of a second results page counted on', () => {
    const { db } = released();
    const logged = [...readEvents(db, getStudy(db, 'seek'))].map(({ data }) => JSON.parse(data));
    expect(logged.flatMap(({ hits, rank }) => hits?.map((hit) => hit.rank) ?? rank ?? [])).toEqual([
      1, 2, 2, 11, 12, 12,
    ]);
  });
});

it('a write that fails is undone without those that share its commit', async () => {
  const db = closedAfterwards(new Sqlite(':memory:').exec('CREATE TABLE numbers (n UNIQUE)'));
  const commit = groupCommit(db);
  const add = (...numbers) => commit(() => numbers.forEach((n) => db.prepare('INSERT INTO numbers VALUES (?)').run(n)));
  const results = await Promise.allSettled([add(1), add(2, 1), add(3)]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(db.prepare('SELECT n FROM numbers').pluck().all()).toEqual([1, 3]);
});

it('every acknowledged answer is stored once, though the server is killed', async () => {
  const { db, settings, create } = workspace();
  const questionnaires = [{ name: 'sus', when: 'end', preset: 'sus' }];
  const assessment = { conditions: undefined, grades: ['No', 'Partly', 'Yes'], assessors: 4 };
  const studies = [];
  for (const [kind, rest] of Object.entries({ judgment: {}, preference: {}, assessment })) {
    await create({ name: kind, kind, questionnaires, ...rest });
    studies.push(await launchStudy(db, kind));
  }
  const server = new KillableServer(settings.data);
  onTestFinished(() => server.kill());
  await server.start();
  const outcome = await runCrowd(server, db, studies, { participants: 12, kills: 2, pauseMs: 0 });
  expect(outcome).toMatchObject({ acknowledged: 76, storedAnswers: 76, lostOrRepeated: 0, completed: 12, kills: 2 });
  expect(outcome.retries).toBeGreaterThan(0);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
});
