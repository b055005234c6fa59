import { DEFAULT_LOOK } from './css/declarations.ts';
import { textOf } from './elements.ts';
import { MAX_LINES, MAX_NAME_LENGTH } from './limits.ts';
import { formulaInImage, raisedDigits, signsAround } from './maths.ts';
import { cellsOf, TableReader } from './tables.ts';
import type { BlockType, Element, Look, Page, StyleOf, TextNode, Unit } from './types.ts';
import { UnitWriter, type Context } from './unit-writer.ts';
import { awaitsScript, holdsFormula, isOrnament, isPanel, NEVER_TEXT } from './visibility.ts';

const BLOCK_TYPES = new Map<string, BlockType>([
  ['li', 'list-item'],
  ['blockquote', 'quote'],
  ['figcaption', 'caption'],
  ['caption', 'caption'],
  ['dt', 'term'],
  ['summary', 'term'],
  ['dd', 'definition'],
]);

/** Inline elements that stand apart from their neighbours, as buttons do. */
const SPACED_ROLES = new Set(['cell', 'gridcell', 'columnheader', 'rowheader', 'tab']);

/** A page with less text than this outside links shows next to nothing, so its hidden text may be the real page. */
const NEARLY_EMPTY = 400;

const TOP: Context = {
  look: DEFAULT_LOOK,
  block: 'paragraph',
  headingTag: 0,
  link: undefined,
  listDepth: 0,
  collapsed: false,
  noSnippet: false,
};

/** Walks a page's tree once and gives its text units. `elements` is in document order, the root first. */
export function makeUnits(elements: Element[], styleOf: StyleOf, isCut: boolean): Pick<Page, 'units' | 'truncated'> {
  const units = shownUnits(elements[0], styleOf);
  return { units, truncated: isCut || units.length >= MAX_LINES };
}

function shownUnits(root: Element, styleOf: StyleOf): Unit[] {
  const shown = new Walk(styleOf, false).read(root);
  if (proseLength(shown) >= NEARLY_EMPTY) return shown;
  const revealed = new Walk(styleOf, true).read(root);
  return proseLength(revealed) > 3 * proseLength(shown) + NEARLY_EMPTY / 2 ? revealed : shown;
}

function proseLength(units: Unit[]): number {
  return units.reduce((length, unit) => length + unit.text.length * (1 - unit.linkShare), 0);
}

class Walk {
  readonly #writer = new UnitWriter();
  readonly #styleOf: StyleOf;
  readonly #revealHidden: boolean;
  #table = new TableReader();
  /** The next item's number, in a numbered list. */
  #nextOrdinal: number | undefined;

  constructor(styleOf: StyleOf, revealHidden: boolean) {
    this.#styleOf = styleOf;
    this.#revealHidden = revealHidden;
  }

  read(root: Element): Unit[] {
    this.#children(root, TOP);
    this.#writer.finishUnit();
    return this.#writer.units;
  }

  #children(element: Element, context: Context): void {
    const { children } = element;
    const { units } = this.#writer;
    for (let i = 0; i < children.length && units.length < MAX_LINES; i++) {
      const child = children[i];
      if (child.tag !== undefined) this.#element(child, context);
      else if (context.look.preformatted && !this.#writer.joining) this.#lines(child, element, context);
      else if (child.text.length === 1 && child.text <= ' ' && this.#writer.joining !== 'code')
        this.#writer.addBlank(child.text);
      else this.#writer.addText(child.text, element, context, child.box);
    }
  }

  #lines({ text, box }: TextNode, parent: Element, context: Context): void {
    // Prose in <pre> is wrapped by hand, so only its blank lines end a paragraph.
    const isWrapped = context.look.fontFamily === 'monospace';
    const lines = text.split(isWrapped ? /\n[^\S\n]*\n/ : '\n');
    for (let i = 0; i < lines.length && this.#writer.units.length < MAX_LINES; i++) {
      if (i > 0) this.#writer.addBreak(isWrapped ? 'blank-line' : 'line');
      this.#writer.addText(lines[i], parent, context, box);
    }
  }

  #element(element: Element, outer: Context): void {
    const { tag, attributes } = element;
    const writer = this.#writer;
    if (tag === 'br') return writer.addBreak('line');
    if (tag === 'hr') return writer.addBreak('rule');
    if (tag === 'img') return this.#image(element, outer);
    if (NEVER_TEXT.has(tag)) return;

    const { display, look } = this.#styleOf(element, outer.look);
    const isHidden = display === 'none' || tag === 'noscript' || (tag === 'dialog' && attributes.open === undefined);
    const isFormula = isHidden && holdsFormula(element);
    const collapsed = isHidden && !isFormula && !awaitsScript(element);
    if (collapsed && !this.#revealHidden && !isPanel(element)) return;
    const isBlock = display === 'block' || (isHidden && !isFormula && tag !== 'span');
    if (isBlock) writer.addBreak('block');
    const anchor = attributes.id ?? (tag === 'a' ? attributes.name : undefined);
    if (anchor && anchor.length < MAX_NAME_LENGTH) writer.anchor = anchor;
    if (element.children.length === 0 || isOrnament(element, outer.headingTag > 0)) return;

    const context = contextOf(element, look, collapsed, outer);
    const exponent = writer.followsDigit ? raisedDigits(element) : undefined;
    const signs = signsAround(element);
    if (signs) writer.addText(signs[0], element, context);
    if (exponent) writer.addText(exponent, element, context, element.box);
    else if (isBlock) {
      this.#block(element, context);
      writer.addBreak('block');
    } else if (tag === 'button' || tag === 'label' || (attributes.role && SPACED_ROLES.has(attributes.role))) {
      writer.addSpace();
      this.#children(element, context);
      writer.addSpace();
    } else {
      this.#children(element, context);
      if (outer.look.fontFamily !== 'monospace') writer.addSeam();
    }
    if (signs) writer.addText(signs[1], element, context);
  }

  #image(image: Element, context: Context): void {
    const formula = formulaInImage(image);
    if (formula) this.#writer.addText(formula, image.parent!, context, image.box);
    else this.#writer.images++;
  }

  #block(element: Element, context: Context): void {
    const { tag, attributes } = element;
    if (this.#writer.joining) return this.#children(element, context);
    if (tag === 'tr') return this.#row(element, context);
    if ((tag === 'pre' || tag === 'xmp') && !isProse(element)) {
      this.#writer.joining = 'code';
      this.#children(element, { ...context, block: 'code' });
      this.#writer.joining = undefined;
    } else if (tag === 'table') {
      const outerTable = this.#table;
      this.#table = new TableReader();
      this.#children(element, context);
      this.#table = outerTable;
    } else if (tag === 'ol' || tag === 'ul') {
      const outerOrdinal = this.#nextOrdinal;
      this.#nextOrdinal = tag === 'ol' ? Number.parseInt(attributes.start ?? '') || 1 : undefined;
      this.#children(element, { ...context, listDepth: context.listDepth + 1 });
      this.#nextOrdinal = outerOrdinal;
    } else {
      if (tag === 'li' && this.#nextOrdinal !== undefined) this.#writer.ordinal = this.#nextOrdinal++;
      this.#children(element, context);
      if (tag === 'li') this.#writer.ordinal = undefined;
    }
  }

  #row(row: Element, context: Context): void {
    const cells = cellsOf(row);
    const isLoose = row.children.some(
      (child) =>
        child.tag !== 'td' &&
        child.tag !== 'th' &&
        (child.tag === undefined ? child.text.trim() !== '' : child.children.length > 0),
    );
    if (isLoose || !this.#table.isDataRow(cells)) return this.#children(row, context);
    const writer = this.#writer;
    writer.joining = 'row';
    const ends = cells.map((cell) => {
      this.#element(cell, { ...context, block: 'table-row' });
      return writer.offset;
    });
    writer.joining = undefined;
    const unit = writer.finishUnit();
    if (!unit) return;
    const texts = ends.map((end, i) => unit.text.slice(ends[i - 1] ?? 0, end).trim());
    const filled = texts.filter(Boolean);
    unit.labels = this.#table.labelsFor(cells, texts);
    // Older pages set lists as tables, with a bullet or a number in the first cell.
    if (!unit.labels && filled.length === 2 && /^(?:\W|\(?\w{1,2}[.)])$/.test(filled[0])) unit.block = 'list-item';
    else [unit.text, unit.cells, unit.leadLength, unit.links] = [filled.join(' | '), texts, 0, undefined];
  }
}

function contextOf(element: Element, look: Look, collapsed: boolean, outer: Context): Context {
  const { tag, attributes } = element;
  const headingTag = headingLevel(tag, attributes);
  const block =
    outer.block === 'code' || outer.block === 'table-row' ? undefined : headingTag ? 'heading' : BLOCK_TYPES.get(tag);
  const href = tag === 'a' ? attributes.href : undefined;
  const noSnippet = attributes['data-nosnippet'] !== undefined;
  if (look === outer.look && !block && href === undefined && !collapsed && !noSnippet) return outer;
  return {
    look,
    block: block ?? outer.block,
    headingTag: headingTag || outer.headingTag,
    link: href === undefined ? outer.link : element,
    listDepth: outer.listDepth,
    collapsed: collapsed || outer.collapsed,
    noSnippet: noSnippet || outer.noSnippet,
  };
}

function headingLevel(tag: string, attributes: Element['attributes']): number {
  if (tag.length === 2 && tag[0] === 'h' && tag[1] >= '1' && tag[1] <= '6') return Number(tag[1]);
  if (attributes.role !== 'heading') return 0;
  return Math.min(6, Math.max(1, Number.parseInt(attributes['aria-level'] ?? '') || 2));
}

/** Mail archives and older documents put whole articles in `<pre>`. */
function isProse(pre: Element): boolean {
  if (pre.attributes.class || pre.children.some((child) => child.tag === 'code' || child.tag === 'span')) return false;
  const text = textOf(pre);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length > 600 && count(/[{}=;$|<]/g) < text.length / 200 && count(/\p{Ll}[.?!]\s/gu) > text.length / 600;
}
