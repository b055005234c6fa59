import { childElements, collapseSpace, findInside, firstChildElement, textOf } from './elements.ts';
import type { Hint } from './hints.ts';
import { cellsOf } from './tables.ts';
import type { Element, Look, StyleOf } from './types.ts';
import { holdsCode, NEVER_TEXT } from './visibility.ts';

const NUMBERS = /^[\d\s.:|]*$/;
const LINE_NUMBER = /^\s*\d{1,6}[.:]?\s*$/;
const CODE_CELL = /(?:^|[\s_-])(?:code|line-content)(?:[\s_-]|$)/;
const NOT_CODE = /popup|popover|tooltip|copy-?(?:button|btn)/i;
/** What the utility classes of CSS frameworks say of a listing's layout. */
const LINE_CLASS = /(?:^|\s)(?:block|table-row|d-block)(?:\s|$)/;
const STACK_CLASS = /(?:^|\s)(?:grid|flex-col|flex-column)(?:\s|$)/;
const CHANGED_LINE =
  /(?:^|\s)(?:(?:diff|line)-)?(?:(del(?:eted)?|removed?)|ins(?:erted)?|add(?:ed)?)(?:-line)?(?:\s|$)/;
const UNSELECTABLE = /select-none|no-?select|user-select: ?none/;

/** What a reader of code needs to know of the page around it. */
export interface Styles {
  styleOf: StyleOf;
  hintOf: (element: Element) => Hint | undefined;
}

/** Mail archives and older documents put whole articles in `<pre>`. */
export function isProse(pre: Element): boolean {
  if (pre.attributes.class || pre.children.some((child) => child.tag === 'code' || child.tag === 'span')) return false;
  const text = textOf(pre);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return text.length > 600 && count(/[{}=;$|<]/g) < text.length / 200 && count(/\p{Ll}[.?!]\s/gu) > text.length / 600;
}

export function isGutter(element: Element, hint: Hint | undefined): boolean {
  // Some highlighters give the whole line the class that makes a style sheet number it.
  return hint === 'gutter' && !/(?:^|\s)code-line\s/.test(element.attributes.class!) && NUMBERS.test(textOf(element));
}

/** Whether a `<pre>` only counts the lines of the one after it. */
export function isNumberColumn(pre: Element): boolean {
  const { children } = pre.parent!;
  if (children.length > 5) return false;
  const next = children.find((child) => child.tag !== undefined && child.position === pre.position + 1);
  if (next?.tag !== 'pre' || !/^\s*1\s+2\s/.test(textOf(pre))) return false;
  const numbers = textOf(pre).trim().split(/\s+/);
  return (
    numbers.every((number, i) => Number(number) === i + 1) && numbers.length === textOf(next).trim().split('\n').length
  );
}

/** Whether a `<code>` outside a `<pre>` is a listing rather than a word in a sentence. */
export function hasLines(code: Element, look: Look): boolean {
  if (look.preformatted) return textOf(code).trim().includes('\n');
  return code.parent!.children.length === 1 && code.children.some(({ tag }) => tag === 'br');
}

/** Whether an element is a listing without a `<pre>`. */
export function isCodeBox(element: Element, hint: Hint | undefined, look: Look, { hintOf }: Styles): boolean {
  if (hint === 'editor') return true;
  const isTyped =
    look.preformatted && /mono|consol|courier|menlo|monaco/.test(look.fontFamily) && element.tag === 'div';
  if (!isTyped && hint !== 'code-box') return false;
  // Lines that are indented by no-break spaces.
  if (element.children.some((child, i, all) => child.tag === 'br' && /^\n?\u00a0/.test(textOf(all[i + 1] ?? child))))
    return /code/i.test(element.attributes.class ?? '');
  const first = firstChildElement(element);
  const lines = childElements(first?.tag === 'ol' && element.children.length < 4 ? first : element);
  if (lines.length < 2 || !lines.every(({ tag }) => tag === 'div' || tag === 'li')) return false;
  const [line] = lines;
  const isLine =
    isTyped ||
    hintOf(line) === 'code-line' ||
    line.attributes.class === 'li1' ||
    lines.every((each, i) => textOf(firstChildElement(each) ?? each).trim() === String(i + 1));
  return isLine && !findInside(element, ({ tag }) => /^(?:pre|p|h\d|table)$/.test(tag));
}

/** Whether a table only sets line numbers beside code, in one row or in a row for each line. */
export function isListing(table: Element, { hintOf }: Styles): boolean {
  const first = firstChildElement(table);
  const row = first?.tag === 'tbody' ? firstChildElement(first) : first;
  const cells = row ? cellsOf(row) : [];
  if (cells.length < 2 || cells.length > 3 || cells[0].tag !== 'td') return false;
  const [numbers, code] = [cells[0], cells.at(-1)!];
  if (hintOf(table) === 'code-box' && textOf(numbers).trim() === '1') return true;
  if (/white-space: ?pre/.test((firstChildElement(code) ?? code).attributes.style ?? ''))
    return textOf(numbers).trim() === '1';
  if (!CODE_CELL.test(code.attributes.class ?? '') && !holdsCode(code)) return false;
  return NUMBERS.test(textOf(numbers)) && (hintOf(numbers) === 'gutter' || holdsCode(numbers) || isLineAnchor(numbers));
}

function isLineAnchor({ attributes }: Element): boolean {
  return /^L\d+$/.test(attributes.id ?? '') || /num/.test(attributes.class ?? '');
}

/** A function's signature, if a table only lines up its parameters: its first row opens their bracket, and its last ends it. */
export function signatureIn(table: Element): string | undefined {
  const first = firstChildElement(table);
  const rows = childElements(first?.tag === 'tbody' ? first : table);
  const [name, next] = rows.length > 0 ? cellsOf(rows[0]) : [];
  const isPlain = (cell: Element): boolean => !findInside(cell, ({ tag }) => /^(?:table|div|p|br|pre)$/.test(tag));
  if (!next || name.tag === 'th' || !isPlain(name) || !isPlain(next)) return undefined;
  if (textOf(next).trim() !== '(' && !/\w ?\($/.test(textOf(name).trimEnd().slice(-3))) return undefined;
  // The parameters stand to the right of the name.
  if (rows.slice(1).some((row) => textOf(cellsOf(row)[0] ?? row).trim() !== '')) return undefined;
  const cells = rows.map((row) => cellsOf(row).map(textOf).join(' '));
  const text = collapseSpace(cells.join(' ')).replace(/(?<=\() | (?=[,)])|(?<=\w) (?=\()/g, '');
  return cells.at(-1)!.includes(')') ? text : undefined;
}

/** The code in an element, line by line as a browser shows it, without line numbers. */
export function codeIn(element: Element, look: Look, styles: Styles): { text: string; linkShare: number } {
  const reader = new CodeReader(styles);
  reader.readChildren(element, look, false, false);
  const text = reader
    .text()
    .replace(/\r\n?/g, '\n')
    .replace(/^\u00a0$/gm, '')
    .replaceAll('\u00a0', ' ')
    .replace(/^\s*\n/, '')
    .trimEnd();
  return { text, linkShare: Math.min(1, reader.linked / (text.length || 1)) };
}

class CodeReader {
  /** How many characters are in links. */
  linked = 0;
  readonly #styles: Styles;
  readonly #pieces: string[] = [];
  /** The pieces that are a number in an element of its own at the start of a line. */
  readonly #numbers: number[] = [];
  /** 'numbered' is a line with only such a number so far. 'ended' is one whose element is over, though no newline came. */
  #line: 'empty' | 'numbered' | 'open' | 'ended' = 'empty';
  #followsText = false;

  constructor(styles: Styles) {
    this.#styles = styles;
  }

  /** Numbers are a gutter if they count up, and would run into the code somewhere. Those in a column of data do not. */
  text(): string {
    const [pieces, numbers] = [this.#pieces, this.#numbers];
    const isGutter =
      numbers.length > 1 &&
      numbers.every((at, i) => Number.parseInt(pieces[at]) === Number.parseInt(pieces[numbers[0]]) + i) &&
      numbers.some((at) => /\s$/.test(pieces[at]) || /^[\p{L}_<#/$@{}]/u.test(pieces[at + 1] ?? ''));
    if (isGutter) for (const at of numbers) pieces[at] = '';
    return pieces.join('');
  }

  readChildren(parent: Element, look: Look, areLines: boolean, inLink: boolean): void {
    // White space between rows, or between the lines of a grid, only lays out the markup.
    const keepsBlanks = !areLines && parent.tag !== 'tr' && parent.tag !== 'tbody' && parent.tag !== 'table';
    let followsBreak = false;
    for (const child of parent.children) {
      if (child.tag !== undefined) this.#readElement(child, look, areLines, inLink);
      else if ((keepsBlanks && (look.preformatted || child.text !== '\n')) || child.text.trim() !== '') {
        this.#add(followsBreak && !look.preformatted ? child.text.replace(/^\r?\n */, '') : child.text);
        this.#followsText = true;
        if (inLink) this.linked += child.text.length;
      }
      followsBreak = child.tag === 'br';
    }
  }

  #readElement(element: Element, outer: Look, amongLines: boolean, inLink: boolean): void {
    const { tag, attributes, children, parent } = element;
    if (tag === 'br') return this.#add('\n');
    if (tag === 'button' || NEVER_TEXT.has(tag)) return;
    const hint = this.#styles.hintOf(element);
    if (isGutter(element, hint) || (hint !== 'code-line' && NOT_CODE.test(attributes.class ?? ''))) return;
    if (tag === 'td' && children.length > 0 && element.position === 0 && NUMBERS.test(textOf(element))) return;
    const { display, look, stacks = false } = this.#styles.styleOf(element, outer);
    if (display === 'none') return;
    const { class: classes = '', style = '' } = attributes;
    // A "line" that starts after other code on its line only marks some words.
    const isNamedLine = hint === 'code-line' && tag !== 'a' && !(this.#line === 'open' && this.#followsText);
    const isLine = amongLines || attributes['data-line'] !== undefined || isNamedLine || LINE_CLASS.test(classes);
    const isBlock = isLine || (display === 'block' && tag !== 'td');
    const startsLine = this.#line === 'empty' || this.#line === 'ended';
    if (startsLine && !isLine && children.length === 1 && children[0].tag === undefined) {
      const { text } = children[0];
      const isDecoration = attributes['aria-hidden'] === 'true' || UNSELECTABLE.test(classes + style);
      if (isDecoration && LINE_NUMBER.test(text)) return;
      if (LINE_NUMBER.test(text) && (!isBlock || parent!.children.length === 2)) {
        this.#add(text);
        this.#numbers.push(this.#pieces.length - 1);
        this.#line = 'numbered';
        return;
      }
    }
    this.#followsText = false;
    if (isBlock && (this.#line === 'open' || this.#line === 'ended')) this.#add('\n');
    const before = this.#pieces.length;
    if (isBlock && classes) this.#addChange(element, classes);
    // A grid that is itself one line holds that line's number and its code.
    this.readChildren(
      element,
      look,
      (stacks || STACK_CLASS.test(classes)) && !isLine,
      inLink || (tag === 'a' && attributes.href !== undefined),
    );
    this.#followsText = false;
    const isBlankLine = (isLine || tag === 'tr' || tag === 'li') && this.#pieces.length === before;
    if (isBlock && (this.#line !== 'empty' || isBlankLine)) this.#line = 'ended';
  }

  /** A diff may show by colour alone which lines go and which come. */
  #addChange(line: Element, classes: string): void {
    const change = CHANGED_LINE.exec(classes);
    if (change && !/^\s*[+-]/.test(textOf(line))) this.#pieces.push(change[1] ? '- ' : '+ ');
  }

  #add(text: string): void {
    if (this.#line === 'ended' && !/^\r?\n/.test(text)) this.#pieces.push('\n');
    this.#pieces.push(text);
    this.#line = text.endsWith('\n') ? 'empty' : 'open';
  }
}
