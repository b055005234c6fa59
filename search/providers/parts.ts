import { z } from 'zod';
import { REST_SECONDS, RESULTS_PER_PAGE } from './limits.ts';
import type { Answer, Fault } from './types.ts';

/** `path` under `base`, which may already end with all of it or its start, as when a user gives the full endpoint. */
export function endpoint(
  base: string,
  path: string,
  parameters: Record<string, string | number | undefined> = {},
): URL {
  const url = new URL(base);
  const given = url.pathname.replace(/\/+$/, '');
  const steps = path.split('/');
  const starts = steps.map((_, left) => steps.slice(0, steps.length - left).join('/'));
  const shared = starts.find((start) => given.endsWith(start)) ?? '';
  url.pathname = given + path.slice(shared.length);
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url;
}

export function offsetOf(page: number): number {
  return (page - 1) * RESULTS_PER_PAGE;
}

/** A field that may be missing, null or of another type. */
export const text = z.string().catch('');

/** A list whose odd entries are dropped, so that one of them does not cost the rest. */
export function listOf<T>(entry: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(z.unknown())
    .transform((all) => all.map((one) => entry.safeParse(one).data).filter((one) => one !== undefined));
}

export function failed(fault: Fault): Answer {
  return { hits: [], fault };
}

export const RATE_LIMITED: Fault = {
  kind: 'rate-limited',
  reason: 'was asked too often',
  restSeconds: REST_SECONDS.rateLimited,
};
export const QUOTA_SPENT: Fault = {
  kind: 'rate-limited',
  reason: 'has used up its quota',
  restSeconds: REST_SECONDS.quotaSpent,
};
export const KEY_REFUSED: Fault = {
  kind: 'refused',
  reason: 'refused the key or password',
  restSeconds: REST_SECONDS.refused,
};
export const REPORTED_ERROR: Fault = { kind: 'failed', reason: 'reported an error' };
