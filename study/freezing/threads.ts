import { packagePath } from '../../files/package-path.ts';
import { Pool } from '../../workers/pool.ts';
import { FREEZE_TIME_MS } from '../limits.ts';

export type StudyPool = Pool<typeof import('../../workers/study-tasks.ts')>;

/** The threads that read a study's pages. None starts before it has work. */
export function createStudyPool(): StudyPool {
  return new Pool({ module: packagePath('dist/workers/study-tasks.js'), timeoutMs: FREEZE_TIME_MS });
}
