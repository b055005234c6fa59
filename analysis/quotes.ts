import type { Line, Outline } from './structure/types.ts';
import { nodesInOrder } from './summary/plain-text.ts';
import type { FoldedHeading, Span, Summary, SummaryNode } from './summary/types.ts';

/**
 * The words by which a browser finds a place in a page, as in a URL's text fragment. It takes the first `start` that
 * has the `prefix` before it, and marks up to the next `end`. It ignores case, and matches whole words within one block.
 */
export interface Quote {
  prefix?: string;
  start: string;
  end?: string;
  suffix?: string;
  /** Where to go if the words are not on show: the line above their closed panel, which usually opens it. */
  otherwise?: Quote;
}

/** All the text of a page in its order, menus too, with a line for each block. */
export interface PageText {
  text: string;
  /** Where each of `Outline.lines` starts. */
  starts: number[];
  /** Where `text` is not what a browser shows. */
  edits: Span[];
  /** The panels that show only on request. */
  panels: Span[];
}

export type SummaryPlace = SummaryNode | FoldedHeading;

/** A page has text that we do not see, such as a button's, so even a unique start is made this long. */
const OPENING_BYTES = 26;
const CLOSING_BYTES = 10;

// In Chinese or Japanese, only punctuation shows where a word surely ends.
const WORD = /[^\s，、。；：]+[，、。；：]*/g;
const LETTER = /[\p{L}\p{N}]/u;

export const isSentence = (place: SummaryPlace): place is SummaryNode => 'kind' in place && place.kind === 'text';

/** Everything in a summary that can be a link, in the order of its quotes. */
export function placesOf({ sections, folded }: Summary): SummaryPlace[] {
  return [...nodesInOrder(sections), ...folded];
}

export function pageTextOf({ title, lines, clutter }: Outline): PageText {
  const page: PageText = { text: `${title}\n`, starts: [], edits: [], panels: [] };
  const add = ({ text, edits = [], collapsed }: Line): void => {
    const at = page.text.length;
    for (const { start, end } of edits) page.edits.push({ start: at + start, end: at + end });
    page.text += `${text}\n`;
    if (!collapsed) return;
    const start = page.panels.at(-1)?.end === at ? page.panels.pop()!.start : at;
    page.panels.push({ start, end: page.text.length });
  };
  let other = 0;
  // An outline has a date under its heading, where the page may have it above.
  for (const [index, line] of [...lines.entries()].sort(([, a], [, b]) => a.unit - b.unit)) {
    while (clutter[other]?.unit < line.unit) add(clutter[other++]);
    page.starts[index] = page.text.length;
    add(line);
  }
  clutter.slice(other).forEach(add);
  return page;
}

/** For each of `placesOf(summary)`, a quote that leads there and to no earlier place, if there is one. */
export function quotesOf(summary: Summary, page: PageText): (Quote | undefined)[] {
  const quoter = new Quoter(page);
  return placesOf(summary).map((place) => {
    const { start = 0, end = place.text.length, cutBefore } = place as Partial<SummaryNode>;
    const words = place.text.slice(cutBefore ? 1 : 0).slice(0, end - start);
    const at = place.line >= 0 ? page.starts[place.line] + start : findInClutter(page, words, start);
    const quote = at < 0 ? undefined : quoter.quote({ start: at, end: at + words.length });
    const panel = page.panels.find((span) => span.start <= at && at < span.end);
    if (!quote || !panel) return quote;
    const above = { start: page.text.lastIndexOf('\n', panel.start - 2) + 1, end: panel.start - 1 };
    return { ...quote, otherwise: quoter.quote(above) };
  });
}

function findInClutter({ text, starts }: PageText, words: string, offset: number): number {
  let at = text.indexOf(words);
  while (at >= 0 && (text[at - offset - 1] !== '\n' || starts.includes(at - offset))) at = text.indexOf(words, at + 1);
  return at;
}

/** Words that a browser can match in one go. */
type Run = Span[];

class Quoter {
  readonly #page: PageText;
  /** As a browser compares it, with every character in its place. */
  readonly #folded: string;
  readonly #addedSpaces: Set<number>;

  constructor(page: PageText) {
    this.#page = page;
    const spaces = page.edits.filter(({ start, end }) => end === start + 1 && page.text[start] === ' ');
    this.#addedSpaces = new Set(spaces.map(({ start }) => start));
    this.#folded = page.text.replace(/[İ‘’“”]/g, (sign) => `i''""`['İ‘’“”'.indexOf(sign)]).toLowerCase();
  }

  quote(place: Span): Quote | undefined {
    const runs = this.#runsIn(place);
    if (runs.length === 0) return undefined;
    const closing = (opening: Span): string | undefined => {
      const rest = runs.at(-1)!.filter(({ start }) => start >= opening.end);
      const tails = rest
        .filter(({ start }) => !this.#isSeam(start - 1))
        .map(({ start }) => ({ start, end: rest.at(-1)!.end }))
        .toReversed();
      const tail = this.#shortest(tails, CLOSING_BYTES, opening.end) ?? tails.at(-1);
      return tail && this.#textOf(tail);
    };
    // If the opening words come earlier in the page too, a later part of the sentence leads to it just as well.
    for (const [at, run] of runs.entries()) {
      const [{ start }] = run;
      // A browser finds words straight after a prefix, whether or not a space parts them.
      const prefix = runs[at - 1]?.find(({ end }) => end === start - 1 && this.#isSeam(end));
      const heads = run
        .filter(({ end }) => !this.#isSeam(end))
        .map(({ end }) => ({ start: prefix?.start ?? start, end }));
      const opening = this.#shortest(heads, OPENING_BYTES, 0);
      if (!opening) continue;
      return {
        prefix: prefix && this.#textOf(prefix),
        start: this.#textOf({ ...opening, start }),
        end: closing(opening),
      };
    }
    return this.#byNeighbours(runs[0]);
  }

  /** Tells words that are repeated whole from their earlier copies, by the words before or after them. */
  #byNeighbours(run: Run): Quote {
    const { text } = this.#page;
    const own = { start: run[0].start, end: run.at(-1)!.end };
    const before = this.#runsIn({ start: text.lastIndexOf('\n', own.start - 2) + 1, end: own.start }).at(-1) ?? [];
    const after = this.#runsIn({ start: own.end, end: text.indexOf('\n', own.end + 2) })[0] ?? [];
    const prefixes = before.map(({ start }) => ({ start, end: before.at(-1)!.end })).toReversed();
    const suffixes = after.map(({ end }) => ({ start: after[0].start, end }));
    const choices = [
      ...prefixes.map((prefix) => ({ prefix, suffix: undefined, gap: text.slice(prefix.end, own.start) })),
      ...suffixes.map((suffix) => ({ prefix: undefined, suffix, gap: text.slice(own.end, suffix.start) })),
    ];
    // Between two blocks a page may have something that we left out, so a neighbour in the same block is surer.
    const chosen = choices
      .filter(({ gap }) => /^[\s|]*$/.test(gap))
      .toSorted((a, b) => Number(a.gap.includes('\n')) - Number(b.gap.includes('\n')))
      .find(({ prefix = own, suffix = own }) => this.#isFirst({ start: prefix.start, end: suffix.end }, 0));
    const { prefix, suffix } = chosen ?? {};
    return { prefix: prefix && this.#textOf(prefix), start: this.#textOf(own), suffix: suffix && this.#textOf(suffix) };
  }

  /** Of ever longer spans, the first that is long enough and that a search from `from` finds in its own place. */
  #shortest(spans: Span[], bytes: number, from: number): Span | undefined {
    if (spans.length === 0 || !this.#isFirst(spans.at(-1)!, from)) return undefined;
    const isLong = (span: Span): boolean => Buffer.byteLength(this.#textOf(span)) >= bytes;
    return spans.find((span) => isLong(span) && this.#isFirst(span, from)) ?? spans.at(-1);
  }

  #isFirst({ start, end }: Span, from: number): boolean {
    return this.#folded.indexOf(this.#folded.slice(start, end), from) === start;
  }

  #runsIn({ start, end }: Span): Run[] {
    const { text } = this.#page;
    const edits = this.#page.edits.filter((edit) => edit.end >= start && edit.start <= end);
    const runs: Run[] = [];
    let from = start;
    for (const edit of [...edits, { start: end, end }]) {
      let last: Span | undefined;
      for (const match of text.slice(from, Math.max(from, edit.start)).matchAll(WORD)) {
        const word = { start: from + match.index, end: from + match.index + match[0].length };
        if (this.#joins(word.start, 0, edits) || this.#joins(word.end, -1, edits)) continue;
        if (!last || !/^ ?$/.test(text.slice(last.end, word.start))) runs.push([]);
        runs.at(-1)!.push((last = word));
      }
      from = Math.max(from, edit.end);
    }
    return runs;
  }

  /** Whether a word's edge may be none in the page, as in "tide" with a footnote's "1" after it. */
  #joins(edge: number, inside: 0 | -1, edits: Span[]): boolean {
    const { text } = this.#page;
    if (!LETTER.test(text[edge + inside])) return false;
    const outside = edge - 1 - inside;
    // It may have been a narrow no-break space, as before a French "?", at which a browser ends no word.
    if (this.#addedSpaces.has(outside) && !this.#isSeam(outside)) return true;
    return LETTER.test(text[outside] ?? '') || edits.some(({ start, end }) => start === edge && end === edge);
  }

  /** Whether this is a space of ours between two words. Where only a margin parts them, a browser has one word. */
  #isSeam(at: number): boolean {
    const { text } = this.#page;
    return this.#addedSpaces.has(at) && LETTER.test(text[at - 1]) && LETTER.test(text[at + 1]);
  }

  #textOf({ start, end }: Span): string {
    return this.#page.text.slice(start, end);
  }
}
