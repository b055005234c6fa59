import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { RETRY_WAITS_MS } from '../limits.ts';
import { type Cluster, isPassing } from './client.ts';

export interface Operation {
  path: string;
  /** The action and, unless it is a deletion, the document. */
  lines: string[];
}

const outcome = z.object({
  status: z.number(),
  error: z.object({ type: z.string(), reason: z.string().nullish() }).optional(),
});
const outcomes = z.object({ items: z.array(z.record(z.string(), outcome)) });

/** A bulk write succeeds or fails item by item. Those put off are sent again; the rest's reasons come back by path. */
export async function writeInBulk(
  cluster: Cluster,
  index: string,
  operations: Operation[],
): Promise<Map<string, string>> {
  const refused = new Map<string, string>();
  let left = operations;
  for (let round = 0; left.length > 0; round++) {
    if (round > 0) await sleep(RETRY_WAITS_MS[round - 1]);
    const complete = outcomes.refine(({ items }) => items.length === left.length);
    const { items } = await cluster.insist(`${index}/_bulk`, complete, { lines: left.flatMap(({ lines }) => lines) });
    left = left.filter(({ path }, at) => {
      const [{ status, error }] = Object.values(items[at]);
      if (!error) return false;
      if (isPassing(status) && round < RETRY_WAITS_MS.length) return true;
      refused.set(path, `The cluster refused it (${error.type}: ${error.reason?.slice(0, 200)}).`);
      return false;
    });
  }
  return refused;
}
