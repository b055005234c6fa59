import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../files/input-error.ts';
import { Pool } from '../../workers/pool.ts';

function startPool(options = {}) {
  const pool = new Pool({ module: fileURLToPath(new URL('tasks.mjs', import.meta.url)), threads: 1, ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test('threads live on from task to task, and are no more than asked for', async () => {
  const pool = startPool({ threads: 2 });
  const ids = await Promise.all(Array.from({ length: 50 }, () => pool.run('whoAmI')));
  expect(new Set(ids).size).toBeLessThanOrEqual(2);
});

test('a task that throws keeps its thread, and an InputError stays one', async () => {
  const pool = startPool();
  const before = await pool.run('whoAmI');
  await expect(pool.run('refuse')).rejects.toEqual(new InputError('Not like this.'));
  await expect(pool.run('echo', () => {})).rejects.toThrow(/cloned/);
  expect(await pool.run('whoAmI')).toBe(before);
});

test.each([
  ['spin', 'time', { timeoutMs: 1500 }],
  ['die', 'crash', {}],
  ['hoard', 'memory', { heapMb: 32 }],
])('the task "%s" costs only itself', async (task, fault, options) => {
  const pool = startPool(options);
  const [bad, good] = await Promise.allSettled([pool.run(task), pool.run('echo', 7)]);
  expect(bad.reason.fault).toBe(fault);
  expect(good.value).toBe(7);
});

test.each([
  ['die', undefined, 'crash'],
  ['spin', undefined, 'time'],
  ['refuse', undefined, 'InputError'],
  ['echo', () => {}, 'DataCloneError'],
])('in a handful too, the task "%s" costs only itself', async (task, input, fault) => {
  const pool = startPool({ handful: 8, timeoutMs: task === 'spin' ? 1000 : Infinity });
  const numbers = Array.from({ length: 20 }, (_, number) => number);
  const outcomes = numbers.map((number) => (number === 3 ? pool.run(task, input) : pool.run('echo', number)));
  const ends = await Promise.all(outcomes.map((outcome) => outcome.catch((error) => error.fault ?? error.name)));
  expect(ends).toEqual(numbers.with(3, fault));
});

test('urgent work goes first and pushes the least urgent out of a full queue', async () => {
  const pool = startPool({ maxWaiting: 3 });
  const ended = [];
  await Promise.all(
    [5, 9, 3, 1].map((priority) =>
      pool.run('echo', priority, { priority }).then(
        (value) => ended.push(value),
        ({ fault }) => ended.push(`${priority} ${fault}`),
      ),
    ),
  );
  expect(ended).toEqual(['9 busy', 1, 3, 5]);
});

test('cancelled work never starts, or is stopped if it has', async () => {
  const pool = startPool();
  const [running, waiting] = [0, 1].map(() => new Int32Array(new SharedArrayBuffer(4)));
  const leaving = new AbortController();
  const tasks = Promise.allSettled([running, waiting].map((begun) => pool.run('spin', begun, leaving)));
  await vi.waitUntil(() => Atomics.load(running, 0), { timeout: 30_000 });
  leaving.abort('left');
  expect((await tasks).map(({ reason }) => reason)).toEqual(['left', 'left']);
  expect(await pool.run('echo', 1)).toBe(1);
  expect(waiting[0]).toBe(0);
});

test('heavy tasks leave a thread to the others', async () => {
  const pool = startPool({ threads: 2, timeoutMs: Infinity });
  void Promise.allSettled([0, 1].map(() => pool.run('spin', undefined, { heavy: true })));
  expect(await pool.run('echo', 7)).toBe(7);
});

test('idle threads end, but for the last', async () => {
  const pool = startPool({ threads: 2, idleMs: 1 });
  const both = new Int32Array(new SharedArrayBuffer(4));
  const meet = () => Promise.all([pool.run('meet', both), pool.run('meet', both)]);
  const first = await meet();
  await new Promise((resolve) => setTimeout(resolve, 50));
  both[0] = 0;
  expect((await meet()).filter((id) => first.includes(id))).toHaveLength(1);
});

test('a pool that is seldom used can let every thread end', async () => {
  const pool = startPool({ idleMs: 1, idleThreads: 0 });
  const first = await pool.run('whoAmI');
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(await pool.run('whoAmI')).not.toBe(first);
});

test.each([
  [1, 'stays'],
  [200, 'is replaced'],
])('the last idle thread, holding %i MB, %s', async (megabytes, fate) => {
  const pool = startPool({ idleMs: 1 });
  const first = await pool.run('hold', megabytes);
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect((await pool.run('whoAmI')) === first ? 'stays' : 'is replaced').toBe(fate);
});

test('a module that cannot load fails its tasks', async () => {
  await expect(startPool({ module: '/no/such/module.js' }).run('echo')).rejects.toThrow(/module/);
});

test('closing ends all work and refuses more', async () => {
  const pool = startPool();
  const tasks = Promise.allSettled([pool.run('spin'), pool.run('echo')]);
  await pool.close();
  expect((await tasks).map(({ reason }) => reason.fault)).toEqual(['closed', 'closed']);
  await expect(pool.run('echo')).rejects.toMatchObject({ fault: 'closed' });
});
