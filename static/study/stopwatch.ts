import { hiddenBetween, type Span } from './hidden-time.ts';

/** `performance.now()` may stop while a machine sleeps, and `Date.now()` does not. */
const CLOCK_GAP_MS = 1000;

export interface Reading {
  elapsedMs: number;
  hiddenMs: number;
}

const hiddenSpans: Span[] = [];
document.addEventListener('visibilitychange', ({ timeStamp }) => {
  const last = hiddenSpans.at(-1);
  if (last?.to === Infinity) last.to = timeStamp;
  if (document.hidden) hiddenSpans.push({ from: timeStamp, to: Infinity });
});

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

function tenths(ms: number): number {
  return Math.round(ms * 10) / 10;
}

/** When an input happened, on this page's clock. An event in a frame is stamped by that frame's own. */
export function timeOf(event: UIEvent): number {
  const there = event.view?.performance;
  return !there || there === performance ? event.timeStamp : event.timeStamp + performance.now() - there.now();
}

export class Stopwatch {
  readonly onset = performance.now();
  readonly #wallOnset = Date.now();
  readonly #before: Reading;

  /** `before` is the time that a task had taken in an earlier load of the page. */
  private constructor(before: Reading) {
    this.#before = before;
  }

  /** Calls `reveal` just before a paint and starts just after it. A hidden tab has no frames, so there it waits. */
  static async startAtPaint(reveal: () => void, before: Reading = { elapsedMs: 0, hiddenMs: 0 }): Promise<Stopwatch> {
    await document.fonts.ready;
    await nextFrame();
    reveal();
    await nextFrame();
    return new Stopwatch(before);
  }

  read(at = performance.now()): Reading {
    const elapsedMs = tenths(this.#before.elapsedMs + Math.max(0, at - this.onset));
    const hiddenMs = tenths(this.#before.hiddenMs + hiddenBetween(hiddenSpans, this.onset, at));
    return { elapsedMs, hiddenMs: Math.min(hiddenMs, elapsedMs) };
  }

  get clocksDisagree(): boolean {
    return Math.abs(Date.now() - this.#wallOnset - (performance.now() - this.onset)) > CLOCK_GAP_MS;
  }
}
