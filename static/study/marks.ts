import { required } from '../dom.ts';
import type { Scene } from './controls.ts';
import type { Hit } from './results-page.ts';
import { say } from './status.ts';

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
