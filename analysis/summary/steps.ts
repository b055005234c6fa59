import type { Draft, Step } from './draft.ts';

/**
 * The lengths that are asked for most: a snippet's, a study's and the paper's. When the best passage left would
 * straddle one, a shorter one goes first. The order is still the same for every budget.
 */
const USUAL_LENGTHS = [30, 100, 280];
const LOOK_AHEAD = 8;
/** A sentence that is cut to fit will soon be completed, so it must be one of the best. */
const SHORTENED_AHEAD = 2;

/** The ranked passages that a draft does not show in full yet. */
class Queue {
  readonly #draft: Draft;
  readonly #order: Iterator<number>;
  readonly #waiting: number[] = [];

  constructor(draft: Draft, order: Iterable<number>) {
    this.#draft = draft;
    this.#order = order[Symbol.iterator]();
  }

  stepAt(place: number): Step | undefined {
    for (;;) {
      if (place === this.#waiting.length) {
        const { done, value } = this.#order.next();
        if (done) return undefined;
        this.#waiting.push(value);
      }
      const step = this.#draft.next(this.#waiting[place]);
      if (step.length > 0) return step;
      this.#waiting.splice(place, 1);
    }
  }

  /** The best step that ends within a length. */
  stepWithin(length: number): Step | undefined {
    const gap = length - this.#draft.spent;
    // A small gap is not worth a scrap from far down the ranking.
    const reach = Math.min(LOOK_AHEAD, gap / 2 - 2);
    for (let place = 0; place === 0 || place <= reach; place++) {
      const step = this.stepAt(place);
      if (!step || this.#draft.costOf(step) <= gap) return step;
      const shortened = place <= SHORTENED_AHEAD && this.#draft.shortened(step, gap);
      if (shortened) return shortened;
    }
    return undefined;
  }
}

function* stepsInOrder(draft: Draft, order: Iterable<number>): Generator<Step> {
  const queue = new Queue(draft, order);
  for (const length of [...USUAL_LENGTHS, Infinity]) {
    for (let step = queue.stepWithin(length); step; step = queue.stepWithin(length)) yield step;
    yield draft.endTerseOpening();
  }
}

/** Fills a draft from the top of a ranking. A larger budget takes the same steps, and then more. */
export function fill(draft: Draft, order: Iterable<number>, budget: number): void {
  for (const step of stepsInOrder(draft, order)) {
    if (draft.spent + draft.costOf(step) > budget) return void (draft.spent === 0 && draft.takeOpening(step, budget));
    draft.take(step);
    if (draft.spent === budget) return;
  }
}
