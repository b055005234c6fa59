import { PageError } from './problems.ts';

interface Flight<T> {
  result: Promise<T>;
  controller: AbortController;
  waiters: number;
}

/** Runs one piece of work for all who want the same key, and cancels it when the last of them has left. */
export class SharedWork<T> {
  readonly #flights = new Map<string, Flight<T>>();

  get size(): number {
    return this.#flights.size;
  }

  has(key: string): boolean {
    return this.#flights.has(key);
  }

  cancelAll(): void {
    for (const { controller } of this.#flights.values()) controller.abort();
  }

  async join(key: string, work: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    let flight = this.#flights.get(key);
    if (!flight) {
      const controller = new AbortController();
      flight = { result: work(controller.signal), controller, waiters: 0 };
      this.#flights.set(key, flight);
    }
    flight.waiters++;
    try {
      return await untilAborted(flight.result, signal);
    } finally {
      if (--flight.waiters === 0) {
        this.#flights.delete(key);
        if (signal?.aborted) flight.controller.abort();
      }
    }
  }
}

/** Stops waiting, though not the work, when the signal is aborted. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const leave = (): void => reject(signal.reason);
    if (signal.aborted) leave();
    signal.addEventListener('abort', leave);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', leave));
  });
}

/**
 * Runs work under a signal that ends with the caller's or, as a timeout, after `ms`.
 * `AbortSignal.any` would do, but on Node 20 it leaks, and loses its timeouts to the garbage collector.
 */
export async function withDeadline<T>(
  ms: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new PageError('timeout')), ms);
  const leave = (): void => controller.abort(outer?.reason);
  outer?.addEventListener('abort', leave);
  try {
    return await work(controller.signal);
  } catch (error) {
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', leave);
  }
}
