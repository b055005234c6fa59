import { appendBlock } from './blocks.ts';
import {
  codeIn,
  hasLines,
  isCodeBox,
  isGutter,
  isListing,
  isNumberColumn,
  isProse,
  signatureIn,
  type Styles,
} from './code.ts';
import { DEFAULT_LOOK, parseDeclarations } from './css/declarations.ts';
import { findInside, remembered, textOf } from './elements.ts';
import { type Cell, Grid } from './grid.ts';
import { type Hint, hintIn } from './hints.ts';
import { emojiIn, iconIn, signOfItem } from './icons.ts';
import { MAX_ADDED_CELLS, MAX_LINES, MAX_NAME_LENGTH } from './limits.ts';
import { formulaIn, formulaInImage, isTexScript } from './maths.ts';
import { isMark, isNoteMark, isSidenote, overlined, startOfNote, subscript, superscript } from './notes.ts';
import { cellsOf, giveTableRoles, isHeadCell, isSample, isTable, RowJudge, rowsOfFlatGrid } from './tables.ts';
import { Tabs } from './tabs.ts';
import type { BlockType, Element, Page, Style, StyleOf, TextNode, Unit } from './types.ts';
import { UnitWriter, type Context } from './unit-writer.ts';
import { awaitsScript, holdsFormula, holdsState, isDivider, isOrnament, isPanel, NEVER_TEXT } from './visibility.ts';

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

const BOLD = parseDeclarations('font-weight:bold')!;

const TOP: Context = {
  look: DEFAULT_LOOK,
  block: 'paragraph',
  headingTag: 0,
  link: undefined,
  listDepth: 0,
  collapsed: false,
  noSnippet: false,
  struck: false,
};

/** Walks a page's tree once and gives its text units. `elements` is in document order, the root first. */
export function makeUnits(elements: Element[], styleOf: StyleOf, isCut: boolean): Pick<Page, 'units' | 'truncated'> {
  let walk = new Walk(elements, styleOf, false);
  let units = walk.read();
  if (walk.metHidden && proseLength(units) < NEARLY_EMPTY) {
    const revealing = new Walk(elements, styleOf, true);
    const revealed = revealing.read();
    if (proseLength(revealed) > 3 * proseLength(units) + NEARLY_EMPTY / 2) [walk, units] = [revealing, revealed];
  }
  return { units, truncated: isCut || walk.isFull };
}

/** How much text there is outside links. */
export function proseLength(units: Unit[]): number {
  return units.reduce((length, unit) => length + unit.text.length * (1 - unit.linkShare), 0);
}

class Walk implements Styles {
  readonly styleOf: StyleOf;
  metHidden = false;
  readonly #elements: Element[];
  readonly #revealHidden: boolean;
  readonly #writer = new UnitWriter();
  readonly #hintIn = remembered(hintIn);
  readonly #tabs: Tabs;
  readonly #allowance = { cells: MAX_ADDED_CELLS };
  #table = { judge: new RowJudge(), grid: new Grid(this.#allowance) };
  /** Units that turned out not to be lines of their own. */
  readonly #spare = new Set<Unit>();
  /** Notes from within the open block, to be read after it. */
  readonly #sidenotes: [Element, Context][] = [];
  /** Code from within the open row, to be read after it. */
  readonly #samples: [Element, Context][] = [];
  /** The row of the last table, if it had only heads. Pages split a table so that its heads stay in view. */
  #loneHeads: Unit | undefined;
  #hasTexScripts: boolean | undefined;
  /** That of the last element that was not inside a heading. */
  #outerId: string | undefined;
  /** The next item's number, in a numbered list. */
  #nextOrdinal: number | undefined;

  constructor(elements: Element[], styleOf: StyleOf, revealHidden: boolean) {
    this.styleOf = styleOf;
    this.#elements = elements;
    this.#revealHidden = revealHidden;
    this.#tabs = new Tabs(elements, this.hintOf);
  }

  readonly hintOf = ({ attributes }: Element): Hint | undefined =>
    attributes.class ? this.#hintIn(attributes.class) : undefined;

  get isFull(): boolean {
    return this.#writer.units.length >= MAX_LINES;
  }

  read(): Unit[] {
    this.#children(this.#elements[0], TOP);
    this.#endBlock();
    this.#endTable();
    const { units } = this.#writer;
    return this.#spare.size > 0 ? units.filter((unit) => !this.#spare.has(unit)) : units;
  }

  #children(element: Element, context: Context, from = 0): void {
    const { children } = element;
    const { units } = this.#writer;
    for (let i = from; i < children.length && units.length < MAX_LINES; i++) {
      const child = children[i];
      if (child.tag !== undefined) this.#element(child, context);
      else if (context.look.preformatted && !this.#writer.inRow) this.#lines(child, element, context);
      else if (child.text.length === 1 && child.text <= ' ') this.#writer.addBlank(child.text);
      else this.#writer.addText(child.text, element, context, child.box);
    }
  }

  #lines({ text, box }: TextNode, parent: Element, context: Context): void {
    // Prose in <pre> is wrapped by hand, so only its blank lines end a paragraph.
    const isWrapped = context.look.fontFamily === 'monospace';
    const lines = text.split(isWrapped ? /\n[^\S\n]*\n/ : '\n');
    for (let i = 0; i < lines.length && !this.isFull; i++) {
      if (i > 0) this.#writer.addBreak(isWrapped ? 'blank-line' : 'line');
      this.#writer.addText(lines[i], parent, context, box);
    }
  }

  /** Decides whether an element is read, and as a block or within the line. */
  #element(element: Element, outer: Context): void {
    const { tag, attributes } = element;
    const writer = this.#writer;
    if (tag === 'br') return writer.addBreak('line');
    if (tag === 'hr') return writer.addBreak('rule');
    if (tag === 'img') return this.#image(element, outer);
    if (tag === 'select') return this.#tabs.look(element, undefined);
    if (NEVER_TEXT.has(tag)) return isTexScript(element) ? this.#texScript(element, outer) : undefined;
    const hasTabs = this.#tabs.labelOf.size > 0;
    if (hasTabs && this.#tabs.moved.has(element)) return;
    const tabLabel = hasTabs ? this.#tabs.labelOf.get(element) : undefined;

    const style = this.styleOf(element, outer.look);
    const { display, look, raised, unseen, setAs } = style;
    const isHidden = display === 'none' || tag === 'noscript' || (tag === 'dialog' && attributes.open === undefined);
    const isFormula = isHidden && holdsFormula(element);
    // Heads that only screen readers get still say what their columns are.
    const isHead = unseen && (tag === 'thead' || tag === 'th');
    const collapsed = isHidden && !isFormula && !isHead && !awaitsScript(element);
    if (collapsed && !this.#revealHidden && !tabLabel && !isPanel(element)) return this.#hidden(element, outer);
    const isBlock =
      display === 'block' ||
      (isHidden && !isFormula && tag !== 'span') ||
      tabLabel !== undefined ||
      attributes.role === 'row';
    // Empty elements are icons and spacers, and all that they can be is an anchor or a break.
    const hint = element.children.length === 0 ? undefined : this.hintOf(element);
    if (writer.isInLine && isSidenote(element, hint, writer.before) && !isMark(textOf(element))) {
      this.#sidenotes.push([
        element,
        contextWith(contextOf(element, style, collapsed, outer), {
          block: 'paragraph',
          headingTag: 0,
          link: undefined,
        }),
      ]);
      return writer.leaveOut();
    }
    if (isBlock) writer.addBreak('block');
    if (!isBlock && isNoteMark(element, hint, writer.before)) return writer.leaveOut();
    const anchor = attributes.id ?? (tag === 'a' ? attributes.name : undefined);
    // The ids within a heading that has its own are those of its buttons and icons.
    if (outer.headingTag === 0) this.#outerId = anchor;
    const isOverruled = outer.headingTag > 0 && this.#outerId;
    if (anchor && anchor.length < MAX_NAME_LENGTH && !isOverruled) writer.anchor = anchor;
    if (element.children.length === 0) return isDivider(element) ? writer.addWedge() : undefined;
    if (isOrnament(element, outer.headingTag > 0) || (isGutter(element, hint) && tag !== 'td'))
      return writer.leaveOut();

    const context = contextOf(element, style, collapsed, outer);
    if (isBlock && (setAs === 'table' || hint === 'table') && !isTable(element))
      giveTableRoles(element, (row) => this.styleOf(row, look).setAs === 'table-row');
    const isGrid = isBlock && (setAs === 'grid' || hint === 'grid' || hint === 'table') && !isTable(element);
    const rows = isGrid && !writer.inRow && rowsOfFlatGrid(element, (cell) => this.styleOf(cell, look));
    if (tabLabel) this.#tabLabel(tabLabel, element, context);
    if (tag === 'math' || tag === 'mjx-math' || hint === 'katex') this.#formula(element, context);
    else if (hint === 'mathjax' && tag !== 'mjx-container') this.#mathJaxPicture(element, context);
    else if (rows) this.#readTable(() => rows.forEach((row) => this.#flatRow(row, context)));
    else if (isBlock) this.#block(element, hint, context);
    else if (tag === 'code' && !outer.look.preformatted && !writer.isInLine && !writer.inRow && hasLines(element, look))
      this.#code(element, context);
    else this.#inline(element, raised || hint === 'raised' || tag === 'sup', hint, context, outer);
    if (isBlock) this.#endBlock();
  }

  #inline(element: Element, isRaised: boolean, hint: Hint | undefined, context: Context, outer: Context): void {
    const { tag, attributes } = element;
    const writer = this.#writer;
    const script = isRaised
      ? superscript(element, writer.before)
      : tag === 'sub'
        ? subscript(element, writer.before)
        : overlined(element);
    if (hint === 'badge' && /[\p{L}\d]$/u.test(writer.before.slice(-1))) writer.addSpace();
    // A style sheet draws the point before cents, and the bar of a fraction.
    if ((hint === 'cents' || hint === 'denominator') && !script && /\d$/.test(writer.before.slice(-1))) {
      const text = textOf(element);
      if (hint === 'denominator' ? /^\d/.test(text) : /^\d\d$/.test(text))
        writer.addOwnText(hint === 'cents' ? '.' : '/', element, context);
    }
    if (script === '') writer.leaveOut();
    else if (script) writer.addOwnText(script, element, context, element.box);
    else if (tag === 'button' || tag === 'label' || (attributes.role && SPACED_ROLES.has(attributes.role))) {
      writer.addSpace();
      this.#children(element, context);
      writer.addSpace();
    } else {
      if (hint === 'tabs' || attributes.role === 'tablist' || tag.includes('-tab')) this.#tabs.look(element, 'tabs');
      this.#children(element, context);
      if (outer.look.fontFamily !== 'monospace') writer.addSeam();
    }
  }

  /** A sign that only screen readers get, as in a fraction or a price, is all that keeps two numbers apart. */
  #hidden(element: Element, context: Context): void {
    const [only] = element.children;
    const isSign = element.children.length === 1 && only.tag === undefined && /^[+/.,]$/.test(only.text);
    if (isSign && /\d$/.test(this.#writer.before.slice(-1)))
      this.#writer.addText(only.text === '+' ? ' ' : only.text, element, context);
    this.#writer.leaveOut();
    this.metHidden = true;
  }

  #image(image: Element, context: Context): void {
    const text = formulaInImage(image) ?? (this.#writer.isInLine ? emojiIn(image) : undefined);
    if (text) return this.#writer.addOwnText(text, image.parent!, context, image.box);
    this.#writer.images++;
    this.#writer.addWedge();
    this.#writer.leaveOut();
  }

  #formula(formula: Element, context: Context): void {
    const text = formulaIn(formula);
    if (/^\d\d/.test(this.#writer.before.slice(-1) + text)) this.#writer.addSpace();
    this.#writer.addOwnText(text, formula, context, formula.box);
  }

  #texScript(script: Element, context: Context): void {
    if (script.attributes.type!.includes('display')) this.#writer.addSpace();
    this.#writer.addOwnText(textOf(script), script.parent!, context);
  }

  /** The spans of MathJax 2 are in no order that can be read, so its script or its MathML is read in their place. */
  #mathJaxPicture(picture: Element, context: Context): void {
    if ((this.#hasTexScripts ??= this.#elements.some(isTexScript))) return;
    const math = findInside(picture, ({ tag }) => tag === 'math');
    if (math) this.#formula(math, context);
    else this.#children(picture, context);
  }

  #tabLabel(label: string, panel: Element, context: Context): void {
    const opening = findInside(panel, ({ tag }) => /^h[1-6]$/.test(tag));
    if (this.#writer.inRow || (opening && textOf(opening).trim() === label)) return;
    this.#writer.addOwnText(label, panel, contextWith(context, { block: 'term', look: BOLD.restyle(context.look, 0) }));
    const unit = this.#writer.finishUnit();
    if (unit) unit.opensPanel = true;
    this.#writer.addBreak('block');
  }

  #block(element: Element, hint: Hint | undefined, context: Context): void {
    const { tag, attributes } = element;
    if (this.#writer.inRow)
      return isSample(element) ? void this.#samples.push([element, context]) : this.#children(element, context);
    if (tag === 'pre' ? isNumberColumn(element) : holdsState(element, context.look)) return;
    if (tag === 'tr' || attributes.role === 'row') return this.#row(element, context);
    const isCode =
      tag === 'pre' || tag === 'xmp'
        ? !isProse(element)
        : isCodeBox(element, hint, context.look, this) || (tag === 'code' && !context.look.centered);
    if (isCode || (tag === 'table' && isListing(element, this))) return this.#code(element, context);
    const signature = tag === 'table' ? signatureIn(element) : undefined;
    if (signature) return this.#code(element, context, { text: signature, linkShare: 0 });
    this.#tabs.look(element, hint);
    if (isTable(element)) this.#readTable(() => this.#children(element, context));
    else if (tag === 'ol' || tag === 'ul') {
      const outerOrdinal = this.#nextOrdinal;
      this.#nextOrdinal = tag === 'ol' ? Number.parseInt(attributes.start ?? '') || 1 : undefined;
      this.#children(element, contextWith(context, { listDepth: context.listDepth + 1 }));
      this.#nextOrdinal = outerOrdinal;
    } else {
      if (tag === 'li' && this.#nextOrdinal !== undefined) this.#writer.ordinal = this.#nextOrdinal++;
      const sign = signOfItem(element);
      this.#writer.sign ??= sign;
      this.#children(element, context);
      if (tag === 'li') this.#writer.ordinal = undefined;
      if (sign) this.#writer.sign = undefined;
    }
  }

  #endBlock(): void {
    const writer = this.#writer;
    writer.addBreak('block');
    if (this.#sidenotes.length === 0 || writer.inRow) return;
    for (const [note, context] of this.#sidenotes.splice(0)) {
      const first = writer.units.length;
      this.#children(note, context, startOfNote(note));
      this.#endBlock();
      for (const unit of writer.units.slice(first)) unit.edits ??= [{ start: 0, end: 0 }];
    }
  }

  #code(element: Element, context: Context, { text, linkShare } = codeIn(element, context.look, this)): void {
    if (text === '') return;
    this.#writer.addBreak('block');
    const unit = this.#writer.addCode(text, element, contextWith(context, { block: 'code', headingTag: 0 }));
    unit.linkShare ||= linkShare;
    this.#writer.addBreak('block');
  }

  #readTable(readRows: () => void): void {
    const outerTable = this.#table;
    this.#table = { judge: new RowJudge(), grid: new Grid(this.#allowance) };
    if (this.#loneHeads && this.#loneHeads === this.#writer.units.at(-1))
      this.#table.grid.headsAbove = this.#loneHeads.cells;
    readRows();
    this.#endTable();
    this.#table = outerTable;
  }

  #flatRow(row: Element, context: Context): void {
    if (this.isFull) return;
    this.#row(row, context);
    this.#endBlock();
  }

  #row(row: Element, context: Context): void {
    const writer = this.#writer;
    const { judge, grid } = this.#table;
    const elements = cellsOf(row);
    if (!judge.isData(row, elements)) {
      grid.add(
        row,
        elements.map((element) => ({ element, text: '', links: undefined, edits: undefined })),
      );
      return this.#children(row, context);
    }
    const inRow = contextWith(context, { block: 'table-row' });
    const cells: Cell[] = [];
    writer.inRow = true;
    for (const element of elements) {
      writer.inHead = isHeadCell(element);
      this.#element(element, inRow);
      let content = writer.takeCell();
      if (content.text === '') {
        const { display, unseen } = this.styleOf(element, context.look);
        if (display === 'none' && !unseen) continue;
      }
      const icon = iconIn(element, judge.hasHeads, content.text);
      if (icon) {
        const remark = content;
        writer.addOwnText(icon, element, inRow, element.box);
        content = writer.takeCell();
        if (remark.text.startsWith('(')) appendBlock(content, ' ', remark);
      }
      cells.push({ element, text: content.text, links: content.links, edits: content.edits });
    }
    writer.inRow = false;
    const unit = writer.finishUnit();
    if (unit?.boldShare === 1) judge.noteBoldRow();
    grid.add(row, cells, unit);
    for (const [sample, around] of this.#samples.splice(0)) this.#code(sample, around);
  }

  #endTable(): void {
    for (const unit of this.#table.grid.finish()) this.#spare.add(unit);
    this.#loneHeads = this.#table.grid.loneHeads;
  }
}

/** A spread would give each copy a shape of its own, and V8 reads objects of many shapes slowly. */
function contextWith(
  { look, block, headingTag, link, listDepth, collapsed, noSnippet, struck }: Context,
  changes: Partial<Context>,
): Context {
  return Object.assign({ look, block, headingTag, link, listDepth, collapsed, noSnippet, struck }, changes);
}

function contextOf(element: Element, { look, struck = false }: Style, collapsed: boolean, outer: Context): Context {
  const { tag, attributes } = element;
  const headingTag = outer.block === 'table-row' ? 0 : headingLevel(tag, attributes);
  const block = outer.block === 'table-row' ? undefined : headingTag ? 'heading' : BLOCK_TYPES.get(tag);
  const isLink = tag === 'a' && attributes.href !== undefined;
  const noSnippet = attributes['data-nosnippet'] !== undefined;
  if (look === outer.look && !block && !isLink && !collapsed && !noSnippet && !struck) return outer;
  return {
    look,
    block: block ?? outer.block,
    headingTag: headingTag || outer.headingTag,
    link: isLink ? element : outer.link,
    listDepth: outer.listDepth,
    collapsed: collapsed || outer.collapsed,
    noSnippet: noSnippet || outer.noSnippet,
    struck: struck || outer.struck,
  };
}

function headingLevel(tag: string, attributes: Element['attributes']): number {
  if (tag.length === 2 && tag[0] === 'h' && tag[1] >= '1' && tag[1] <= '6') return Number(tag[1]);
  if (attributes.role !== 'heading') return 0;
  return Math.min(6, Math.max(1, Number.parseInt(attributes['aria-level'] ?? '') || 2));
}
