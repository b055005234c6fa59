/**
 * Works on up to `width` items at once and hands over their results in the items' order, each as soon as it can.
 * `work` must not reject.
 */
export async function inOrder<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  deliver: (result: Result) => void | Promise<void>,
): Promise<void> {
  const deliveries: Promise<void>[] = [];
  let last = Promise.resolve();
  try {
    for await (const item of items) {
      const result = work(item);
      last = last.then(async () => deliver(await result));
      // A failed delivery is thrown below, where it is awaited.
      last.catch(() => {});
      if (deliveries.push(last) >= width) await deliveries.shift();
    }
  } finally {
    await last;
  }
}
