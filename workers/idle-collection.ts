import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * Collects this thread's garbage when the returned function has not been called for so long. V8 by itself holds on to
 * what a rush left behind for minutes, since an idle thread allocates nothing.
 */
export function collectWhenIdle(idleMs: number): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    clearTimeout(timer);
    if (Number.isFinite(idleMs)) timer = setTimeout(collect, idleMs).unref();
  };
}

function collect(): void {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
