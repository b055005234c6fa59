import { required } from '../dom.ts';

/** The frame's text and our lines differ in white space, and in the bars that join a row's cells. */
const IGNORED = /[\s|\u00ad\u200b-\u200d\u2060\ufeff]/g;
/** A short line that is first found this far on may well be missing, and must not take the others along. */
const SHORT_LINE = 24;
const FAR = 3000;
/** Desktop pages are laid out at no less than this width, and scaled to the frame. */
const PAGE_WIDTH = 1000;

const COLOURS = {
  clutter: 'color: #6f6f6f; background: #e4e4e4; text-decoration: line-through',
  heading: 'color: #0c3a27; background: #bfe8d0',
  picked: 'color: #332b00; background: #fdeea0',
  selected: 'color: #fff; background: #17509e',
};
export type Mark = keyof typeof COLOURS;

/** Offsets in the page's text without what is ignored. */
export type Place = { start: number; end: number };

const bare = (text: string): string => text.replace(IGNORED, '');

/** The page in the frame, which runs no script of its own: finds our lines in it, colours them and hears clicks. */
export class ShownPage {
  readonly #window: Window & typeof globalThis;
  readonly #nodes: { node: Text; start: number }[] = [];
  readonly #lines: string[];
  readonly #places: (Place | undefined)[];

  static async of(lines: string[]): Promise<ShownPage> {
    if (document.readyState !== 'complete') await new Promise((resolve) => addEventListener('load', resolve));
    return new ShownPage(required<HTMLIFrameElement>('.shown-page iframe'), lines);
  }

  private constructor(frame: HTMLIFrameElement, lines: string[]) {
    this.#window = frame.contentWindow as Window & typeof globalThis;
    this.#lines = lines.map(bare);
    const page = this.#window.document;
    let text = '';
    const walker = page.createTreeWalker(page.body ?? page, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode() as Text | null);) {
      if (!bare(node.data) || node.parentElement?.closest('style, title, option, textarea')) continue;
      this.#nodes.push({ node, start: text.length });
      text += bare(node.data);
    }
    let from = 0;
    this.#places = this.#lines.map((line) => {
      const start = line ? text.indexOf(line, from) : -1;
      if (start < 0) return undefined;
      if (line.length >= SHORT_LINE || start - from < FAR) from = start + line.length;
      return { start, end: start + line.length };
    });

    const rules = Object.entries(COLOURS).map(([mark, css]) => `::highlight(${mark}) { ${css} }`);
    page.head.append(Object.assign(page.createElement('style'), { textContent: rules.join('\n') }));
    // A link in the copy leads nowhere.
    page.addEventListener('click', (event) => (event.target as Element).closest('a, area') && event.preventDefault());
    new ResizeObserver(([{ contentRect }]) => {
      const scale = contentRect.width < PAGE_WIDTH / 2 ? 1 : Math.min(1, contentRect.width / PAGE_WIDTH);
      frame.style.setProperty('--scale', String(scale));
    }).observe(frame.parentElement!);
  }

  /** Where a line is, or a part of it. */
  placeOf(line: number, part?: string): Place | undefined {
    const place = this.#places[line];
    const offset = place && part ? this.#lines[line].indexOf(bare(part)) : -1;
    return offset < 0 ? place : { start: place!.start + offset, end: place!.start + offset + bare(part!).length };
  }

  /** Gives a mark to these places and to no others. */
  mark(mark: Mark, places: (Place | undefined)[]): void {
    if (!this.#window.Highlight) return;
    const highlight = new this.#window.Highlight();
    highlight.priority = Object.keys(COLOURS).indexOf(mark);
    for (const place of places) if (place) highlight.add(new this.#window.StaticRange(this.#ends(place)));
    this.#window.CSS.highlights.set(mark, highlight);
  }

  /** Scrolls the frame, and only the frame, to a place that is out of sight. */
  reveal(place: Place | undefined): void {
    if (!place) return;
    const { startContainer, startOffset, endContainer, endOffset } = this.#ends(place);
    const range = this.#window.document.createRange();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    const { top, bottom, height } = range.getBoundingClientRect();
    const { innerHeight } = this.#window;
    if (height > 0 && (top < 0 || bottom > innerHeight)) {
      this.#window.scrollBy({ top: top - innerHeight / 3, behavior: 'instant' });
    }
  }

  onClick(listener: (line: number, event: MouseEvent) => void): void {
    const page = this.#window.document;
    page.addEventListener('click', (event) => {
      const clicked = page.caretPositionFromPoint?.(event.clientX, event.clientY);
      const entry = this.#nodes.find(({ node }) => node === clicked?.offsetNode);
      if (!entry) return;
      const before = bare(entry.node.data.slice(0, clicked!.offset)).length;
      const offset = entry.start + Math.min(before, bare(entry.node.data).length - 1);
      const line = this.#places.findIndex((place) => place && place.start <= offset && offset < place.end);
      if (line >= 0) listener(line, event);
    });
  }

  #ends({ start, end }: Place): StaticRangeInit {
    const [startContainer, startOffset] = this.#characterAt(start);
    const [endContainer, lastOffset] = this.#characterAt(end - 1);
    return { startContainer, startOffset, endContainer, endOffset: lastOffset + 1 };
  }

  #characterAt(offset: number): [Text, number] {
    let [low, high] = [0, this.#nodes.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#nodes[middle].start <= offset) low = middle;
      else high = middle - 1;
    }
    const { node, start } = this.#nodes[low];
    let index = offset - start;
    for (const ignored of node.data.matchAll(IGNORED)) {
      if (ignored.index > index) break;
      index++;
    }
    return [node, index];
  }
}
