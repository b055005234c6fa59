import { required } from '../dom.ts';
import type { Scene } from './controls.ts';
import { loadFrame, scrollToAnchor } from './frames.ts';
import type { Marks } from './marks.ts';
import type { Hit } from './results-page.ts';
import { say } from './status.ts';
import type { Stopwatch } from './stopwatch.ts';

/** Browsers follow no text fragment in a frame, so the quoted words are looked for here. */
function goToPlace(frame: HTMLIFrameElement, { hash }: URL): void {
  const [anchor, quote] = hash.slice(1).split(':~:text=');
  scrollToAnchor(frame.contentDocument!, decodeURI(anchor));
  const view = frame.contentWindow as Window & { find?: (text: string) => boolean };
  if (!quote) return;
  // A first term that ends in "-" stands just before the quote, and each search goes on from the last.
  const terms = quote.split('&')[0].split(',');
  for (const term of terms.slice(0, terms[0].endsWith('-') ? 2 : 1))
    view.find?.(decodeURIComponent(term.replace(/-$/, '')));
}

/** Shows a result's frozen page in place of the results, until the button or the browser's Back. Logs the dwell. */
export class Viewer {
  readonly #scene: Scene;
  readonly #stopwatch: Stopwatch;
  readonly #marks: Marks;
  readonly #panel: HTMLElement;
  #visit?: AbortController;

  constructor(scene: Scene, stopwatch: Stopwatch, marks: Marks) {
    this.#scene = scene;
    this.#stopwatch = stopwatch;
    this.#marks = marks;
    this.#panel = required('#viewer', scene.stage);
    const { signal } = scene;
    required('#back', this.#panel).addEventListener('click', () => this.close());
    for (const type of ['popstate', 'pagehide']) addEventListener(type, () => this.#visit?.abort(), { signal });
    signal.addEventListener('abort', () => this.close());
  }

  get isOpen(): boolean {
    return this.#visit?.signal.aborted === false;
  }

  async open(hit: Hit, link: HTMLAnchorElement): Promise<void> {
    // A double Enter or click opens the page once.
    if (this.isOpen) return;
    this.#scene.log('click', { ...hit, target: link.closest('.summary') ? 'summary' : 'title' });
    const visit = (this.#visit = new AbortController());
    const { signal } = visit;
    const holder = required('.frame-holder', this.#panel);
    history.pushState('viewer', '');
    this.#panel.hidden = false;
    this.#panel.focus();
    this.#marks.attach(required('.mark', this.#panel), hit, signal);
    signal.addEventListener('abort', () => {
      this.#panel.hidden = true;
      holder.replaceChildren();
      link.focus({ preventScroll: true });
    });

    const url = new URL(link.href);
    const frame = await loadFrame(holder, {
      url: url.pathname + url.search,
      title: say('fullPage'),
      frozen: true,
      signal,
    });
    goToPlace(frame, url);
    frame.focus();
    const start = this.#stopwatch.read();
    const view = frame.contentWindow!;
    let depth = 0;
    const measure = (): void => {
      const reached = (view.scrollY + view.innerHeight) / view.document.documentElement.scrollHeight;
      depth = Math.max(depth, Math.min(1, Math.round(100 * reached) / 100 || 0));
    };
    measure();
    view.addEventListener('scroll', measure, { signal });
    signal.addEventListener('abort', () => {
      const end = this.#stopwatch.read();
      const [dwellMs, hiddenMs] = [end.elapsedMs - start.elapsedMs, end.hiddenMs - start.hiddenMs].map(Math.round);
      this.#scene.log('dwell', { ...hit, dwellMs, hiddenMs, depth });
    });
  }

  close(): void {
    if (!this.isOpen) return;
    this.#visit!.abort();
    history.back();
  }
}
