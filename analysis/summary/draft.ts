import type { Span } from '../text/tokens.ts';
import { countWords } from '../text/words.ts';
import { hasQualifier } from './clauses.ts';
import { MAX_CODE_SEQUEL_LENGTH, MAX_SEQUEL_LENGTH, MAX_CONTEXT } from './limits.ts';
import type { Matches } from './match.ts';
import { CODE, CUT_AFTER, CUT_BEFORE, HEADING, type PreparedPage, sequelOf, textOf } from './prepared-page.ts';
import type { SummaryMethod } from './ranking.ts';
import type { Explanation } from './types.ts';

/** A passage as a summary shows it. The span is in the page's text. */
export interface Shown extends Span {
  passage: number;
  words: number;
  budget: number;
  role: Explanation['role'];
  /** The passage whose step first brought it in, which may be itself. */
  broughtBy: number;
}

/** What is added at once: a passage and all that must come with it, or a longer fragment of one. */
export type Step = Shown[];

/** A summary while it grows. Nothing is ever taken out of it. */
export class Draft {
  readonly #shown = new Map<number, Shown>();
  spent: number = 0;
  readonly page: PreparedPage;
  readonly #matches: Matches;
  readonly #method: SummaryMethod;
  readonly #cuts = new Map<number, Span[]>();
  /** Headings that were passed over. One that came later would move sentences that are already shown. */
  readonly #declined = new Set<number>();

  constructor(page: PreparedPage, matches: Matches, method: SummaryMethod) {
    this.page = page;
    this.#matches = matches;
    this.#method = method;
  }

  /** A passage's next step, which is empty if it shows in full. */
  next(passage: number): Step {
    let cuts = this.#cuts.get(passage);
    if (!cuts) {
      cuts = this.#method.cuts?.(this.page, this.#matches, passage) ?? [this.#whole(passage)];
      this.#cuts.set(passage, cuts);
    }
    const shownEnd = this.#shown.get(passage)?.end ?? -1;
    const span = cuts.find(({ end }) => end > shownEnd);
    if (!span) return [];
    if (this.#declined.has(passage)) return [];
    const own = this.#part(passage, 'sentence', span);
    if (shownEnd >= 0) return [own];
    const context = this.#method.bringsContext ? this.#contextOf(passage) : [];
    const others = new Set([...context, ...this.#headingsOver(passage)]);
    const { flags } = this.page.passages;
    const step = [own];
    for (const other of others) {
      if (!this.#shown.has(other)) step.push(this.#part(other, flags[other] & HEADING ? 'heading' : 'context'));
    }
    if (this.#method.bringsContext) this.#nameGroups(step);
    return step;
  }

  costOf(step: Step): number {
    let cost = 0;
    for (const { passage, words } of step) cost += words - (this.#shown.get(passage)?.words ?? 0);
    return cost;
  }

  take(step: Step, broughtBy: number): void {
    this.spent += this.costOf(step);
    for (const part of step) {
      part.budget = this.#shown.get(part.passage)?.budget ?? this.spent;
      part.broughtBy = this.#shown.get(part.passage)?.broughtBy ?? broughtBy;
      this.#shown.set(part.passage, part);
    }
    const { parent } = this.page.passages;
    for (const { passage } of step) {
      for (let above = parent[passage]; above >= 0; above = parent[above]) {
        if (!this.#shown.has(above)) this.#declined.add(above);
      }
    }
  }

  /** All that shows, in page order. */
  finish(): Shown[] {
    return [...this.#shown.values()].sort((a, b) => a.passage - b.passage);
  }

  #whole(passage: number): Span {
    return { start: this.page.passages.start[passage], end: this.page.passages.end[passage] };
  }

  #part(passage: number, role: Shown['role'], { start, end }: Span = this.#whole(passage)): Shown {
    const { text, passages } = this.page;
    const isWhole = start === passages.start[passage] && end === passages.end[passage];
    return {
      passage,
      start,
      end,
      words: isWhole ? passages.words[passage] : countWords(text, start, end),
      budget: 0,
      role,
      broughtBy: passage,
    };
  }

  #headingsOver(passage: number): number[] {
    const { parent, needs } = this.page.passages;
    const headings: number[] = [];
    for (let above = parent[passage]; above >= 0 && this.#method.showsHeading; above = parent[above]) {
      if (this.#declined.has(above)) continue;
      const isNeeded = above === parent[passage] || above === needs[headings.at(-1) ?? passage];
      if (this.#method.showsHeading(this.page, this.#matches, above, isNeeded)) headings.push(above);
    }
    return headings;
  }

  /** Adds the names of the tabs and groups of rows that a step has parts of. They are paid for first, as headings are. */
  #nameGroups(step: Step): void {
    // The loop goes on to the names that it adds, since a tab may lie in another.
    for (const { passage } of step) {
      const name = this.page.passages.group[passage];
      if (name < 0 || this.#shown.has(name) || this.#declined.has(name)) continue;
      const known = step.find((part) => part.passage === name);
      if (!known) step.push(this.#part(name, 'heading'));
      else if (known !== step[0]) known.role = 'heading';
    }
  }

  #contextOf(passage: number): number[] {
    const { needs, flags, words, block } = this.page.passages;
    const context: number[] = [];
    const sequel = sequelOf(this.page, passage);
    if (sequel >= 0 && words[sequel] <= (block[sequel] === CODE ? MAX_CODE_SEQUEL_LENGTH : MAX_SEQUEL_LENGTH))
      context.push(sequel);
    for (let needed = needs[passage]; needed >= 0 && context.length < MAX_CONTEXT; needed = needs[needed]) {
      if (this.#shown.has(needed) || this.#declined.has(needed)) break;
      context.push(needed);
    }
    let first = passage;
    let last = passage;
    while (flags[first] & CUT_BEFORE && last - first <= MAX_CONTEXT) first--;
    while (flags[last] & CUT_AFTER && last - first <= MAX_CONTEXT) last++;
    for (let part = first; part <= last && last - first < MAX_CONTEXT; part++) {
      if (part !== passage && hasQualifier(textOf(this.page, part), this.page.language)) context.push(part);
    }
    return context;
  }
}
