import { threadId } from 'node:worker_threads';
import { InputError } from '../../dist/files/input-error.js';

export const echo = (value) => value;
export const whoAmI = () => threadId;
export const die = () => process.exit(3);

export function refuse() {
  throw new InputError('Not like this.');
}

/** Says through shared memory that it has begun, and never ends. */
export function spin(begun) {
  if (begun) Atomics.store(begun, 0, 1);
  for (;;);
}

export function hoard() {
  for (const kept = []; ;) kept.push(Array.from({ length: 1e4 }, Math.random));
}

/** Ends only when a second thread has come too. */
export function meet(arrived) {
  Atomics.add(arrived, 0, 1);
  while (Atomics.load(arrived, 0) < 2) Atomics.wait(arrived, 0, 1, 10);
  return threadId;
}

const held = [];

export function hold(megabytes) {
  held.push(Buffer.alloc(megabytes * 2 ** 20));
  return threadId;
}
