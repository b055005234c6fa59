import { required } from '../dom.ts';
import type { Scene } from './controls.ts';

/** A result, on the results page where the person met it. */
export interface Hit {
  queryId: string;
  page: string;
  rank: number;
}

/** The pages that a searcher has marked as relevant, and the buttons that show and change that. */
export class Marks {
  readonly #scene: Scene;
  readonly #marked: Set<string>;
  readonly #buttons = new Map<HTMLElement, string>();

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#marked = new Set(scene.step.resume?.marked);
    this.#draw();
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
    const { size } = this.#marked;
    required('#marked', this.#scene.stage).textContent = `${size} ${size === 1 ? 'page' : 'pages'} marked`;
  }
}
