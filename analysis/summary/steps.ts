import { firstWords, openingOf } from './cuts.ts';
import type { Draft, Shown, Step } from './draft.ts';
import { REFERS_BACK } from './prepared-page.ts';

/** Fills a draft from the top of a ranking. A larger budget takes the same steps, and then more. */
export type Fill = (draft: Draft, order: Iterable<number>, budget: number) => void;

/**
 * The start of a step that does not fit. Its headings are paid for first, unless it is all that the summary has. Its
 * passages follow in page order, but what an "It" refers to waits until the sentence that was picked is whole.
 */
function startOfStep(draft: Draft, step: Step, room: number): Step {
  const [own] = step;
  const refersBack = draft.page.passages.flags[own.passage] & REFERS_BACK;
  const turnOf = ({ passage }: Shown): number =>
    refersBack && passage < own.passage ? draft.page.count + own.passage - passage : passage;
  const said = step.filter((part) => part === own || part.role !== 'heading').sort((a, b) => turnOf(a) - turnOf(b));
  if (draft.spent === 0) return openingOf(draft.page, said, room, true);
  const headings = step.filter((part) => !said.includes(part));
  const opening = openingOf(draft.page, said, room - draft.costOf(headings), false);
  return opening.length > 0 ? [...opening, ...headings] : [];
}

/** Takes whole passages while they fit, and then the start of the next. */
export const fillAnyLength: Fill = (draft, order, budget) => {
  for (const passage of order) {
    const step = draft.next(passage);
    const room = budget - draft.spent;
    draft.take(draft.costOf(step) <= room ? step : startOfStep(draft, step, room), passage);
    if (draft.costOf(step) > 0 || draft.spent === budget) return;
  }
};

/**
 * The paper's methods never cut a sentence, so they cannot fill every length. They fill those of the paper's
 * experiments: when the best passage left would straddle one, a shorter one goes first.
 */
const EXPERIMENT_LENGTHS = [30, 100, 280];
const LOOK_AHEAD = 8;

function* wholeSteps(draft: Draft, order: Iterator<number>): Generator<Step> {
  const waiting: number[] = [];
  const stepAt = (place: number): Step | undefined => {
    for (;;) {
      waiting[place] ??= order.next().value;
      if (waiting[place] === undefined) return undefined;
      const step = draft.next(waiting[place]);
      if (step.length > 0) return step;
      waiting.splice(place, 1);
    }
  };
  const stepWithin = (gap: number): Step | undefined => {
    // A small gap is not worth a scrap from far down the ranking.
    for (let place = 0; place === 0 || place <= Math.min(LOOK_AHEAD, gap / 2 - 2); place++) {
      const step = stepAt(place);
      if (!step || draft.costOf(step) <= gap) return step;
    }
    return undefined;
  };
  for (const length of [...EXPERIMENT_LENGTHS, Infinity]) {
    for (let step = stepWithin(length - draft.spent); step; step = stepWithin(length - draft.spent)) yield step;
  }
}

/** Takes whole passages alone. Only the very first is cut, if the budget is below it. */
export const fillWithWholePassages: Fill = (draft, order, budget) => {
  for (const step of wholeSteps(draft, order[Symbol.iterator]())) {
    const [own] = step;
    if (draft.spent + draft.costOf(step) <= budget) draft.take(step, own.passage);
    else return void (draft.spent === 0 && draft.take([firstWords(draft.page, own, budget)], own.passage));
    if (draft.spent === budget) return;
  }
};
