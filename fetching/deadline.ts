import { PageError } from './problems.ts';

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
