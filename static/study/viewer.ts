import { required } from '../dom.ts';
import type { Scene } from './controls.ts';
import { loadFrame, scrollToAnchor } from './frames.ts';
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

/** The pages that a searcher has marked as relevant, and the buttons that show and change that. */
export class Marks {
  readonly #scene: Scene;
  #marked: Set<string>;
  readonly #buttons = new Map<HTMLElement, string>();

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#marked = new Set(scene.step.resume?.marked);
    this.#draw();
    // The server's word comes only when this tab has nothing unsaved.
    const adopt = (event: Event): void => {
      this.#marked = new Set((event as CustomEvent<string[]>).detail);
      this.#draw();
    };
    scene.stage.addEventListener('marked', adopt, { signal: scene.signal });
  }

  /** Makes a button the switch of a result, until the signal aborts. */
  attach(button: HTMLElement, hit: Hit, signal: AbortSignal): void {
    const toggle = (): void => {
      const relevant = !this.#marked.delete(hit.page);
      if (relevant) this.#marked.add(hit.page);
      this.#scene.log('mark', { ...hit, relevant });
      this.#draw();
    };
    button.addEventListener('click', toggle, { signal });
    signal.addEventListener('abort', () => this.#buttons.delete(button));
    this.#buttons.set(button, hit.page);
    this.#draw();
  }

  #draw(): void {
    for (const [button, page] of this.#buttons) button.ariaPressed = String(this.#marked.has(page));
    const [status, text] = [required('#marked', this.#scene.stage), say('marked', { count: this.#marked.size })];
    if (status.textContent !== text) status.textContent = text;
  }
}
