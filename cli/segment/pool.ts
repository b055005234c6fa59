import { packagePath } from '../../files/package-path.ts';
import { Pool } from '../../workers/pool.ts';
import type * as tasks from './tasks.ts';

export type SegmentPool = Pool<typeof tasks>;

/** A sweep does all its settings on a page in one task. */
const TASK_TIME_MS = 600_000;

export function createSegmentPool(threads: number): SegmentPool {
  const module = packagePath('dist/cli/segment/tasks.js');
  const pool: SegmentPool = new Pool({ module, threads, timeoutMs: TASK_TIME_MS, maxWaiting: Infinity });
  pool.warm(1);
  return pool;
}
