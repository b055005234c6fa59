import { setTimeout as sleep } from 'node:timers/promises';

/** The values of promises that never reject, each with its index, in the order they come. A batch waits up to `gatherMs` for more. */
export async function* inBatches<T>(promises: Promise<T>[], gatherMs: number): AsyncGenerator<[number, T][]> {
  const ready: [number, T][] = [];
  const waiting = new Set<Promise<void>>();
  promises.forEach((promise, index) => {
    const arrival = promise.then((value) => {
      ready.push([index, value]);
      waiting.delete(arrival);
    });
    waiting.add(arrival);
  });
  while (waiting.size > 0 || ready.length > 0) {
    if (ready.length === 0) await Promise.race(waiting);
    await Promise.race([Promise.all(waiting), sleep(gatherMs)]);
    yield ready.splice(0);
  }
}
