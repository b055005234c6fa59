import type { Scene } from './controls.ts';
import { linesOf, type ShownResult } from './results-page.ts';
import type { Stopwatch } from './stopwatch.ts';

const SAMPLE_MS = 250;
/** A longer gap between two samples is a machine that slept. */
const MAX_GAP_MS = 1000;
const MAX_SCROLL_SAMPLES = 60;
/** Enough of a line to find it in the logged summary. */
const LINE_CHARACTERS = 32;
/** Past the first of these in one task only whole results are logged, and past the second nothing. */
const MAX_DETAILED_BYTES = 20_000;
const MAX_BYTES = 40_000;

interface Tally {
  visibleMs: number;
  hoverMs: number;
  lines: Map<HTMLElement, number>;
}

interface Watched {
  frame: HTMLIFrameElement;
  queryId: string;
  results: ShownResult[];
}

/** Samples which results and summary lines are on the screen, what is pointed at, and how far the page is scrolled. */
export class Exposure {
  readonly #scene: Scene;
  readonly #stopwatch: Stopwatch;
  readonly #isCovered: () => boolean;
  readonly #tallies = new Map<ShownResult, Tally>();
  #scroll: [elapsedMs: number, pixels: number][] = [];
  #scrolledTo = 0;
  #watched?: Watched;
  #sampledAt = 0;
  #loggedBytes: number;

  constructor(scene: Scene, stopwatch: Stopwatch, isCovered: () => boolean) {
    this.#scene = scene;
    this.#stopwatch = stopwatch;
    this.#isCovered = isCovered;
    this.#loggedBytes = scene.step.resume?.viewedBytes ?? 0;
    const { signal } = scene;
    const timer = setInterval(() => this.#sample(), SAMPLE_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    // A hidden page may never come back.
    document.addEventListener('visibilitychange', () => document.hidden && this.#log(), { signal });
    addEventListener('pagehide', () => this.#log(), { signal });
  }

  /** Logs what was seen of the last results page, and turns to this one, if there is one. */
  watch(watched?: Watched): void {
    this.#sample();
    this.#log();
    this.#watched = watched;
    this.#scrolledTo = 0;
  }

  #sample(): void {
    const ms = Math.min(performance.now() - this.#sampledAt, MAX_GAP_MS);
    this.#sampledAt = performance.now();
    if (!this.#watched || document.hidden || this.#isCovered()) return;
    const { frame, results } = this.#watched;
    const place = frame.getBoundingClientRect();
    const [top, bottom] = [Math.max(0, -place.top), Math.min(place.height, innerHeight - place.top)];
    const inView = (box: DOMRect): boolean => box.height > 0 && box.bottom > top && box.top < bottom;
    for (const shown of results) {
      const parts = shown.answer ? [shown.result, shown.answer] : [shown.result];
      if (!parts.some((part) => inView(part.getBoundingClientRect()))) continue;
      const tally = this.#tallies.get(shown) ?? { visibleMs: 0, hoverMs: 0, lines: new Map() };
      this.#tallies.set(shown, tally);
      tally.visibleMs += ms;
      if (parts.some((part) => part.matches(':hover'))) tally.hoverMs += ms;
      // Lines that do not fit their slot stand out of sight beside it.
      const slot = parts.at(-1)!.getBoundingClientRect();
      for (const line of linesOf(shown)) {
        const [box] = line.getClientRects();
        const seen = box && inView(box) && box.left < slot.right && box.right > slot.left;
        if (seen && !line.closest('details:not([open]) > div'))
          tally.lines.set(line, (tally.lines.get(line) ?? 0) + ms);
      }
    }
    const pixels = Math.max(0, Math.round(frame.contentWindow!.scrollY));
    if (pixels !== this.#scrolledTo) this.#scroll.push([Math.round(this.#stopwatch.read().elapsedMs), pixels]);
    this.#scrolledTo = pixels;
  }

  #log(): void {
    if (this.#tallies.size === 0) return;
    const results = [...this.#tallies].map(([{ hit }, { visibleMs, hoverMs, lines }]) => ({
      page: hit.page,
      rank: hit.rank,
      visibleMs: Math.round(visibleMs),
      hoverMs: Math.round(hoverMs),
      lines: [...lines].map(([line, ms]) => [
        [...line.innerText.trim()].slice(0, LINE_CHARACTERS).join(''),
        Math.round(ms),
      ]),
    }));
    const every = Math.ceil(this.#scroll.length / MAX_SCROLL_SAMPLES);
    const scroll = this.#scroll.filter((_, index, all) => (all.length - 1 - index) % every === 0);
    const { queryId } = this.#watched!;
    const coarse = { queryId, results: results.map((result) => ({ ...result, lines: [] })), scroll: [], coarse: true };
    if (!this.#logWithin(MAX_DETAILED_BYTES, { queryId, results, scroll })) this.#logWithin(MAX_BYTES, coarse);
    this.#tallies.clear();
    this.#scroll = [];
  }

  #logWithin(most: number, data: object): boolean {
    const total = this.#loggedBytes + new Blob([JSON.stringify(data)]).size;
    if (total > most) return false;
    this.#loggedBytes = total;
    this.#scene.log('viewed', data);
    return true;
  }
}
