/**
 * The one way to work on many items side by side. Up to `width` are under way at once, and each result is delivered as
 * soon as those before it have been. No item is taken before there is room for it. The first fault ends the taking of
 * items, and is thrown once the work under way has stopped.
 */
export async function inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  deliver: (result: Result) => unknown = () => {},
): Promise<void> {
  /** For each item under way, whether it or one before it has failed. */
  const underWay: Promise<boolean>[] = [];
  let last: Promise<unknown> = Promise.resolve();
  try {
    for await (const item of items) {
      const result = work(item);
      last = last.then(async () => deliver(await result));
      // This never rejects, so a fault waits for its turn in `last` without counting as unhandled.
      underWay.push(Promise.allSettled([result, last]).then(([, turn]) => turn.status === 'rejected'));
      if (underWay.length >= width && (await underWay.shift())) break;
    }
  } finally {
    await Promise.all(underWay);
    await last;
  }
}
