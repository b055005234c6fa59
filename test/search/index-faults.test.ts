import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lockFile } from '../../files/database.ts';
import { Collections } from '../../search/collections/collections.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { program, scratchFolder, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';

const PAGES = 900;

function setUp(count) {
  const data = scratchFolder();
  const page = (at) => [`${at}.html`, pageOf(`Kiln ${at}`, randomBytes(100).toString('hex'))];
  const files = writeFiles(Object.fromEntries(Array.from({ length: count }, (_, at) => page(at))));
  const args = ['index', files, '--collection', 'c', '--workers', '1', '--json', '--data', data];
  const collections = new Collections({ data });
  onTestFinished(() => collections.close());
  return {
    data,
    args,
    collections,
    file: collectionFile(data, 'c'),
    index: async () => JSON.parse((await skimtree(args)).stdout),
  };
}

test.each(['SIGINT', 'SIGKILL'])(
  'a run that %s ends can be searched meanwhile, and the next goes on from there',
  async (signal) => {
    const { data, args, collections, index, file } = setUp(PAGES);
    const child = spawn(process.execPath, [program, ...args], { stdio: 'ignore' });
    const ended = once(child, 'exit');
    await vi.waitUntil(async () => (await collections.list())[0]?.pages > 0, { timeout: 50_000, interval: 5 });
    child.kill(signal);
    expect((await collections.search('c', { query: 'kiln' })).hits).toHaveLength(10);
    await ended;
    // The file alone, without its journal, is what a person would copy.
    copyFileSync(file, collectionFile(data, 'copy'));
    const [{ pages: saved }, copy] = await collections.list();
    expect(copy.pages).toBeGreaterThan(0);
    expect(await index()).toMatchObject({ unchanged: saved, added: PAGES - saved, pages: PAGES });
  },
);

test('when the disk takes no more, the run says so and loses nothing', async () => {
  const { args, collections, index } = setUp(PAGES);
  const limited = spawnSync('bash', ['-c', 'ulimit -f 1000; exec "$@"', 'bash', process.execPath, program, ...args]);
  expect(String(limited.stderr)).toMatch(/^skimtree: The disk .*full.* What was saved before is safe/m);
  expect(limited.status).toBe(1);
  const [{ pages: saved }] = await collections.list();
  expect(saved).toBeGreaterThan(0);
  expect(await index()).toMatchObject({ unchanged: saved, pages: PAGES });
});

test('a second run on one collection is refused while the first lasts', async () => {
  const { data, args, file, index } = setUp(1);
  await index();
  const unlock = lockFile(file);
  for (const command of [args, ['index', '--remove', '--collection', 'c', '--data', data]]) {
    expect(await skimtree(command)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Another process is writing'),
    });
  }
  unlock();
  expect(await index()).toMatchObject({ unchanged: 1 });
});

test('a damaged collection is named by every command, left as it is, and can be removed', async () => {
  const { data, args, collections, file, index } = setUp(1);
  await index();
  const damaged = readFileSync(file).fill(7, 4096);
  writeFileSync(file, damaged);
  const refusal = { code: 1, stderr: expect.stringMatching(/^skimtree: .*c\.sqlite is damaged/) };
  expect(await skimtree(args)).toMatchObject(refusal);
  expect(await skimtree(['search', 'kiln', '--collection', 'c', '--data', data])).toMatchObject(refusal);
  expect(await collections.list()).toMatchObject([{ name: 'c', fault: expect.stringContaining('is damaged') }]);
  expect(readFileSync(file).subarray(4096).equals(damaged.subarray(4096))).toBe(true);
  await skimtree(['index', '--remove', '--collection', 'c', '--data', data]);
  expect(await collections.list()).toEqual([]);
});
