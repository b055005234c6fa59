import type { Response } from 'express';

/** A signal that is aborted if the client goes away before its answer is complete. */
export function whenLeft(response: Response): AbortSignal {
  if (response.destroyed) return AbortSignal.abort();
  const left = new AbortController();
  response.once('close', () => {
    if (!response.writableFinished) left.abort();
  });
  return left.signal;
}
