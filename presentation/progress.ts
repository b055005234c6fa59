const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const LOG_MS = 10_000;

export interface Progress {
  update(done: number, total?: number): void;
  finish(): void;
}

/** Shows progress on standard error: a bar on a terminal, an occasional line in a log. */
export function showProgress(label: string): Progress {
  const live = process.stderr.isTTY;
  let shownAt = live ? -Infinity : performance.now();
  return {
    update(done, total) {
      if (performance.now() - shownAt < (live ? REDRAW_MS : LOG_MS)) return;
      shownAt = performance.now();
      const count = total ? `${done}/${total}` : String(done);
      const bar = total ? '█'.repeat(Math.min(1, done / total) * BAR_WIDTH).padEnd(BAR_WIDTH, '░') : '';
      process.stderr.write(live ? `\r\x1b[K${label} ${bar} ${count}` : `${label} ${count}\n`);
    },
    finish() {
      if (live) process.stderr.write('\r\x1b[K');
    },
  };
}
