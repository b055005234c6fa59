// Loaded into the server's process with --import. Each message is answered with the figures since the last one.
import { monitorEventLoopDelay } from 'node:perf_hooks';

export interface Reading {
  rssMb: number;
  heapMb: number;
  /** At the 99th percentile. */
  loopDelayMs: number;
  cpuMs: number;
}

const RESOLUTION_MS = 2;

// Worker threads inherit --import, and have no channel to the benchmark.
if (process.channel) {
  const delays = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  delays.enable();
  let cpuBefore = process.cpuUsage();
  process.on('message', (message: { collect: boolean }) => {
    const { user, system } = process.cpuUsage(cpuBefore);
    const loopDelayMs = Math.max(0, delays.percentile(99) / 1e6 - RESOLUTION_MS);
    if (message.collect) globalThis.gc?.();
    const { rss, heapUsed } = process.memoryUsage();
    process.send!({
      rssMb: rss / 2 ** 20,
      heapMb: heapUsed / 2 ** 20,
      loopDelayMs,
      cpuMs: (user + system) / 1000,
    } satisfies Reading);
    delays.reset();
    cpuBefore = process.cpuUsage();
  });
  process.channel.unref();
}
