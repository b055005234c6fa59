import type { Span } from '../text/tokens.ts';
import { countWords, endOfWords } from '../text/words.ts';
import { hasQualifier } from './clauses.ts';
import type { Matches } from './match.ts';
import { CUT_AFTER, CUT_BEFORE, HEADING, type PageView, textOf } from './prepared-page.ts';
import type { Ranking, SummaryMethod } from './ranking.ts';
import type { Explanation } from './types.ts';

/** A passage as a summary shows it. The span is in the page's text. */
export interface Shown extends Span {
  passage: number;
  words: number;
  budget: number;
  role: Explanation['role'];
}

/**
 * The lengths that are asked for most: a snippet's, a folded result's, a study's and the paper's. When the best
 * passage left would straddle one, a shorter one goes first. The order is still the same for every budget.
 */
const USUAL_LENGTHS = [30, 80, 100, 280];
const LOOK_AHEAD = 12;
const SMALLEST_GAP = 5;
/** How far a chain of "It … This …" is followed, and how many parts make an over-long sentence, not a run of text. */
const MOST_CONTEXT = 3;

/** Grows a summary step by step. A step adds a passage with all that must come with it, or a clause to one. */
class Steps {
  readonly shown = new Map<number, Shown>();
  spent: number = 0;
  readonly #page: PageView;
  readonly #matches: Matches;
  readonly #method: SummaryMethod;
  readonly #cuts = new Map<number, Span[]>();
  /** Headings that were passed over. One that came later would move sentences that are already shown. */
  readonly #declined = new Set<number>();

  constructor(page: PageView, matches: Matches, method: SummaryMethod) {
    this.#page = page;
    this.#matches = matches;
    this.#method = method;
  }

  /** What a passage's next step adds, or nothing if it shows in full. */
  next(passage: number): Shown[] {
    if (!this.#cuts.has(passage)) {
      this.#cuts.set(passage, this.#method.cuts?.(this.#page, this.#matches, passage) ?? [this.#whole(passage)]);
    }
    const shownEnd = this.shown.get(passage)?.end ?? -1;
    const span = this.#cuts.get(passage)!.find(({ end }) => end > shownEnd);
    if (!span) return [];
    const own = this.#part(passage, 'sentence', span);
    if (shownEnd >= 0) return [own];
    const context = this.#method.bringsContext ? this.#contextOf(passage) : [];
    const others = [...new Set([...context, ...this.#headingsOver(passage)])].filter((other) => !this.shown.has(other));
    const { flags } = this.#page.passages;
    return [own, ...others.map((other) => this.#part(other, flags[other] & HEADING ? 'heading' : 'context'))];
  }

  costOf(step: Shown[]): number {
    return step.reduce((sum, { passage, words }) => sum + words - (this.shown.get(passage)?.words ?? 0), 0);
  }

  take(step: Shown[]): void {
    this.spent += this.costOf(step);
    for (const part of step) {
      this.shown.set(part.passage, { ...part, budget: this.shown.get(part.passage)?.budget ?? this.spent });
    }
    const { parent } = this.#page.passages;
    for (const { passage } of step) {
      for (let above = parent[passage]; above >= 0 && !this.shown.has(above); above = parent[above])
        this.#declined.add(above);
    }
  }

  /** For a budget below the first step: the opening words of its sentence, unless the rest would change their sense. */
  takeOpening({ passage, start, end }: Shown, words: number): void {
    const { text } = this.#page;
    const cut = endOfWords(text, start, end, words);
    if (cut > start && !hasQualifier(text.slice(cut, end)))
      this.take([this.#part(passage, 'sentence', { start, end: cut })]);
  }

  #whole(passage: number): Span {
    return { start: this.#page.passages.start[passage], end: this.#page.passages.end[passage] };
  }

  #part(passage: number, role: Shown['role'], { start, end }: Span = this.#whole(passage)): Shown {
    return { passage, start, end, words: countWords(this.#page.text, start, end), budget: 0, role };
  }

  #headingsOver(passage: number): number[] {
    const { parent } = this.#page.passages;
    const headings: number[] = [];
    for (let above = parent[passage]; above >= 0 && this.#method.showsHeading; above = parent[above]) {
      if (this.#declined.has(above)) continue;
      if (this.#method.showsHeading(this.#page, this.#matches, above, above === parent[passage])) headings.push(above);
    }
    return headings;
  }

  #contextOf(passage: number): number[] {
    const { needs, flags } = this.#page.passages;
    const context: number[] = [];
    for (let needed = needs[passage]; needed >= 0 && context.length < MOST_CONTEXT; needed = needs[needed]) {
      if (this.shown.has(needed) || this.#declined.has(needed)) break;
      context.push(needed);
    }
    let [first, last] = [passage, passage];
    while (flags[first] & CUT_BEFORE && last - first <= MOST_CONTEXT) first--;
    while (flags[last] & CUT_AFTER && last - first <= MOST_CONTEXT) last++;
    for (let part = first; part <= last && last - first < MOST_CONTEXT; part++) {
      if (part !== passage && hasQualifier(textOf(this.#page, part))) context.push(part);
    }
    return context;
  }
}

/** The top of a ranking that a budget holds, in page order. A larger budget takes the same steps, and then more. */
export function takeSteps(
  page: PageView,
  matches: Matches,
  method: SummaryMethod,
  ranking: Ranking,
  words: number,
): Shown[] {
  const steps = new Steps(page, matches, method);
  const order = ranking.order[Symbol.iterator]();
  const waiting: number[] = [];
  /** The next step of the passage at a place in the queue, which drops the passages that have none left. */
  const stepAt = (place: number): Shown[] | undefined => {
    for (;;) {
      if (place === waiting.length) {
        const { done, value } = order.next();
        if (done) return undefined;
        waiting.push(value);
      }
      const step = steps.next(waiting[place]);
      if (step.length > 0) return step;
      waiting.splice(place, 1);
    }
  };

  const budget = Math.min(words, method.mostWords ?? Infinity);
  for (let step = stepAt(0); step && steps.spent < budget; step = stepAt(0)) {
    const gap = (USUAL_LENGTHS.find((length) => length > steps.spent) ?? Infinity) - steps.spent;
    for (let place = 1; steps.costOf(step) > gap && gap >= SMALLEST_GAP && place <= LOOK_AHEAD; place++) {
      const other = stepAt(place);
      if (!other) break;
      if (steps.costOf(other) <= gap) step = other;
    }
    if (steps.spent + steps.costOf(step) > budget) {
      if (steps.spent === 0) steps.takeOpening(step[0], budget);
      break;
    }
    steps.take(step);
  }
  return [...steps.shown.values()].sort((a, b) => a.passage - b.passage);
}
