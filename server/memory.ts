import { createRequire } from 'node:module';
import { collectGarbage, whenIdle } from '../workers/idle.ts';
import { IDLE_MS } from '../workers/limits.ts';

/** What we use of koffi. Its own types would stop the build where it is not installed. */
interface Koffi {
  load(library: string): { func(declaration: string): (...numbers: number[]) => number };
}

/** From glibc's malloc.h. */
const M_TRIM_THRESHOLD = -1;
const M_MMAP_THRESHOLD = -3;

/** Blocks above this size, which few pages need, go straight back to the system when they are freed. */
const LARGE_BLOCK_BYTES = 2 ** 20;

/** The threads go idle first, so that what they free is returned too. */
const AFTER_THREADS_MS = 2000;

/** Gives memory back to the system once the returned function has not been called for a while. */
export function returnMemoryWhenIdle(): () => void {
  const allocator = tameAllocator();
  return whenIdle(IDLE_MS + AFTER_THREADS_MS, () => {
    collectGarbage();
    allocator?.trim();
  });
}

/**
 * glibc keeps freed memory: in the gaps of its heaps and, once it has seen one large block, up to 64 MB at the end of
 * each thread's. After a rush that is several times what the server uses, and Node has no call to release it.
 */
export function tameAllocator(): { trim(): void } | undefined {
  if (process.platform !== 'linux') return undefined;
  try {
    const glibc = (createRequire(import.meta.url)('koffi') as Koffi).load('libc.so.6');
    const setOption = glibc.func('int mallopt(int, int)');
    const trim = glibc.func('int malloc_trim(size_t)');
    for (const option of [M_MMAP_THRESHOLD, M_TRIM_THRESHOLD]) setOption(option, LARGE_BLOCK_BYTES);
    return { trim: () => trim(0) };
  } catch {
    // The system has another C library, or koffi, which is optional, is not installed.
    return undefined;
  }
}
