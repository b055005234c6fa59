import { commonAncestor } from '../read/elements.ts';
import type { Element, Unit } from '../read/types.ts';

const MAX_BOX_UNITS = 30;
/** With less text than this, the box is only the heading's own wrapper. */
const LEAST_BOX_LENGTH = 80;
const INSETS = new Set(['aside', 'blockquote', 'details', 'figure']);
const INSET_NAME = /(?:^|\s)(?:answer|comment|postbody|message-body|cooked|newsletter|promo|related)(?:\s|$)/;

/** Finds where a page's markup ends a section that no later heading does. Each end is the first unit past it. */
export class SectionEnds {
  readonly #units: Unit[];
  readonly #known = new Map<Element, number>();
  readonly #insets = new Map<Element, Element | null>();

  constructor(units: Unit[]) {
    this.#units = units;
  }

  /** A heading in an aside, a quotation or one post of a thread heads nothing outside it. */
  ofInset(heading: number): number {
    const inset = this.#insetAround(this.#units[heading].node);
    if (!inset) return Infinity;
    let end = this.#known.get(inset);
    if (end === undefined) {
      for (end = heading + 1; this.#isIn(inset, end);) end++;
      this.#known.set(inset, end);
    }
    // An inset with nothing but the heading only indents it.
    return end > heading + 1 ? end : Infinity;
  }

  /** The end of the small box of text that a heading stands atop, if it does. */
  ofBox(heading: number): number {
    const units = this.#units;
    if (heading === 0 || heading + 1 === units.length) return Infinity;
    const box = commonAncestor(units[heading].node, units[heading + 1].node);
    // The rest of the heading's own paragraph is only the start of its section.
    if (box.tag === 'p' || this.#isIn(box, heading - 1)) return Infinity;
    let [end, length] = [heading + 1, 0];
    while (this.#isIn(box, end) && end <= heading + MAX_BOX_UNITS) length += units[end++].text.length;
    return length >= LEAST_BOX_LENGTH && !this.#isIn(box, end) ? end : Infinity;
  }

  /** Headings share most of their ancestors, so each is asked once. */
  #insetAround(element: Element): Element | null {
    let inset = this.#insets.get(element);
    if (inset !== undefined) return inset;
    const { tag, attributes, parent } = element;
    if (INSETS.has(tag) || INSET_NAME.test(attributes.class ?? '')) inset = element;
    else inset = parent ? this.#insetAround(parent) : null;
    this.#insets.set(element, inset);
    return inset;
  }

  #isIn(element: Element, unit: number): boolean {
    return unit < this.#units.length && commonAncestor(element, this.#units[unit].node) === element;
  }
}
