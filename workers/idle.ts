import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Acts once the returned function has not been called for so long. */
export function whenIdle(idleMs: number, act: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    if (Number.isFinite(idleMs)) timer = timer?.refresh() ?? setTimeout(act, idleMs).unref();
  };
}

/** V8 by itself holds on to what a rush left behind for minutes, since an idle thread allocates nothing. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  // Buffers that one collection finds dead are surely freed only by the next.
  collect();
  collect();
}
