import { PAGES_AT_ONCE } from '../limits.ts';

/** Works on a few items at once, and takes no item before there is room for it. A fault is thrown when all have stopped. */
export async function inParallel<T>(
  items: AsyncIterable<T> | Iterable<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
  // The lanes share one generator, so the first that throws ends it for all.
  const shared = (async function* () {
    yield* items;
  })();
  const lane = async (): Promise<void> => {
    for await (const item of shared) await work(item);
  };
  for (const result of await Promise.allSettled(Array.from({ length: PAGES_AT_ONCE }, lane))) {
    if (result.status === 'rejected') throw result.reason;
  }
}
