import { isAscii } from 'node:buffer';
import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { listElements } from '../elements.ts';
import type { Element, Span, TextNode } from '../types.ts';
import { KEPT_ATTRIBUTES, NO_ATTRIBUTES, SYNONYMS, withAttribute } from './attributes.ts';
import { addDrawing } from './drawings.ts';
import { NameTable } from './name-table.ts';
import { attachShadowRoot } from './shadow.ts';
import { describeTag, KNOWN_TAGS, type Tag } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

const tags = new NameTable(KNOWN_TAGS);
const attributeNames = new NameTable([
  ...KEPT_ATTRIBUTES.map((name) => [name, name] as const),
  ...Object.entries(SYNONYMS).flatMap(([name, others]) => others.map((other) => [other, name] as const)),
]);
const END_TAG = Buffer.from('</');
/** A drawing is left at the first sign that it is nested or was never closed. */
const DRAWING_ENDS = new Set(['svg', 'p', 'div', 'script']);
const LONGEST_END_TAG = '</script>'.length;
/** The page becomes strings a piece at a time, since the tokenizer reads those faster than a slice of the whole. */
const PIECE_BYTES = 2048;
const CDATA = '<![CDATA[';
const SPACE: TextNode = { text: ' ' };
const NEWLINE: TextNode = { text: '\n' };

/** An inline script, which may hold data. Few are ever decoded. */
export interface Script {
  type: string;
  code: () => string;
}

/**
 * A page's elements in document order. It uses cheerio's tokenizer without cheerio's tree, which alone would take
 * longer than all the rest of the analysis. Comments, scripts' code and the insides of `<svg>` are not in the tree.
 */
export function parseHtml(utf8: Buffer): { elements: Element[]; scripts: Script[]; isCut: boolean } {
  const reader = new TokenReader(utf8);
  const { root, shadowRoots, isFull } = reader.read();
  for (const template of shadowRoots) attachShadowRoot(template);
  return { elements: listElements(root), scripts: reader.scripts, isCut: isFull };
}

/**
 * A piece ends with a "<", and so never in the middle of a text, a character or an entity. It stops short of a long
 * stretch without one, which would otherwise be copied again after each skip.
 */
function endOfPiece(markup: Buffer, start: number): number {
  const reach = start + PIECE_BYTES;
  if (reach >= markup.length) return markup.length;
  const last = markup.lastIndexOf(0x3c, reach);
  return (last >= start ? last : markup.indexOf(0x3c, reach)) + 1 || markup.length;
}

/** The known tag whose name starts here and ends soon. */
function tagStartingAt(utf8: Buffer, start: number): string | undefined {
  for (let end = start; end < start + LONGEST_END_TAG && end < utf8.length; end++)
    if (utf8[end] <= 0x20 || utf8[end] === 0x2f || utf8[end] === 0x3e) return tags.get(utf8, start, end)?.name;
  return undefined;
}

/** Where the inside of a script, a style or a drawing ends. */
function endOfRawText(utf8: Buffer, name: string, start: number): number {
  const sought = name === 'svg' ? 0x3c : END_TAG;
  for (let at = utf8.indexOf(sought, start); at >= 0; at = utf8.indexOf(sought, at + 1)) {
    const isEndTag = utf8[at + 1] === 0x2f;
    const found = tagStartingAt(utf8, at + (isEndTag ? 2 : 1)) ?? '';
    if (isEndTag ? found === name : DRAWING_ENDS.has(found)) return at;
  }
  return utf8.length;
}

const newTokenizer = (reader: TokenReader): Tokenizer => new Tokenizer({ decodeEntities: false }, reader);

class TokenReader implements TokenizerCallbacks {
  readonly scripts: Script[] = [];
  readonly #utf8: Buffer;
  /** What the tokenizer gets: the page, until CDATA has to be hidden from it. */
  #markup: Buffer;
  /** The piece being read, with one character for each byte. Markup is ASCII, so only what is kept needs decoding. */
  #piece = '';
  #pieceStart = 0;
  readonly #tree = new TreeBuilder();
  readonly #classLists = new Map<number, Span & { text: string }>();
  readonly #unknownTags = new Map<string, Tag>();
  #tag = KNOWN_TAGS.get('html')!;
  #attributes = NO_ATTRIBUTES;
  #attributeName: string | undefined;
  #attributeValue = '';
  #tokenizer = newTokenizer(this);
  /** Where in the page the tokenizer started. The places that it reports count from there. */
  #offset = 0;
  #next = 0;
  #isAtEnd = false;
  #svgDepth = 0;
  #preDepth = 0;

  constructor(utf8: Buffer) {
    this.#utf8 = utf8;
    this.#markup = utf8;
  }

  read(): TreeBuilder {
    while (this.#next < this.#markup.length && !this.#tree.isFull) {
      const tokenizer = this.#tokenizer;
      const start = (this.#pieceStart = this.#next);
      this.#next = endOfPiece(this.#markup, start);
      this.#piece = this.#markup.toString('latin1', start, this.#next);
      tokenizer.write(this.#piece);
      this.#isAtEnd = this.#next === this.#markup.length;
      if (this.#isAtEnd) tokenizer.end();
      this.#isAtEnd = false;
      if (!tokenizer.running) {
        this.#tokenizer = newTokenizer(this);
        this.#offset = this.#next;
      }
    }
    return this.#tree;
  }

  /** A tokenizer cannot skip, so this one stops and a new one starts further on. */
  #skipTo(position: number): void {
    this.#next = position;
    this.#tokenizer.pause();
  }

  onopentagname(start: number, end: number): void {
    if (this.#tree.isFull) return this.#tokenizer.pause();
    this.#tag = this.#tagAt(this.#offset + start, this.#offset + end);
    // An <svg> that was never closed ends at the next block, as in browsers.
    if (this.#tag.block) this.#svgDepth = 0;
    this.#attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    this.#attributeName =
      this.#svgDepth > 0 ? undefined : attributeNames.get(this.#utf8, this.#offset + start, this.#offset + end);
    this.#attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    const name = this.#attributeName;
    if (name === undefined) return;
    if (name === 'class')
      return void (this.#attributeValue += this.#classListAt(this.#offset + start, this.#offset + end));
    // Addresses are many and full of "&", and only the one in <base> is ever followed.
    const isAddress = (name === 'href' || name === 'src') && this.#tag.name !== 'base';
    this.#attributeValue += this.#textAt(
      this.#offset + start,
      this.#offset + end,
      isAddress ? undefined : decodeHTMLAttribute,
    );
  }

  onattribend(): void {
    const name = this.#attributeName;
    if (name === undefined) return;
    const value = this.#attributeValue;
    this.#attributes = withAttribute(this.#attributes, name, value);
  }

  onopentagend(end: number): void {
    const { name } = this.#tag;
    // MathJax 2 may keep MathML in a script, which is then read as markup.
    if (name === 'script' && this.#attributes.type === 'math/mml') return this.#skipTo(this.#offset + end + 1);
    this.#open();
    if (name === 'script' || name === 'style' || name === 'svg') this.#jumpOver(name, this.#offset + end + 1);
  }

  /** Scripts, styles and drawings are half of a page's bytes, and the tokenizer would step through each. */
  #jumpOver(name: string, start: number): void {
    const end = endOfRawText(this.#utf8, name, start);
    if (name === 'style' && this.#svgDepth === 0)
      this.#tree.addText({ text: this.#slice(start, end, isAscii(this.#utf8.subarray(start, end))) }, true);
    if (name === 'script' && end > start) this.#addScript(() => this.#utf8.toString('utf8', start, end));
    if (name === 'svg' && this.#svgDepth === 1)
      addDrawing(this.#tree, this.#attributes, () => this.#textAt(start, end, decodeHTML));
    this.#skipTo(end);
  }

  #addScript(code: () => string): void {
    const { type = '' } = this.#attributes;
    if (type.startsWith('math/')) this.#tree.addText({ text: code().replace(/%? ?<!\[CDATA\[|%?\]\]>/g, '') }, true);
    else this.scripts.push({ type, code });
  }

  #open(): void {
    const { name } = this.#tag;
    if (name === 'svg') this.#svgDepth++;
    if (this.#svgDepth > 0) return;
    // Inertia keeps a page's data in an attribute.
    const data = name === 'div' ? this.#attributes['data-page'] : undefined;
    if (data?.startsWith('{')) this.scripts.push({ type: 'application/json', code: () => data });
    if (name === 'pre' || name === 'code') this.#preDepth++;
    this.#tree.openTag(this.#tag, this.#attributes);
  }

  onselfclosingtag(): void {
    this.#open();
    // Browsers leave <a name="x"/> open, but its author meant it closed.
    if (!this.#tag.empty) this.#close(this.#tag);
  }

  onclosetag(start: number, end: number): void {
    if (this.#tree.isFull) return this.#tokenizer.pause();
    this.#close(this.#tagAt(this.#offset + start, this.#offset + end));
  }

  ontext(from: number, to: number): void {
    if (this.#tree.isFull) return this.#tokenizer.pause();
    // What is left at the end is a tag that was cut short.
    if (this.#svgDepth > 0 || this.#isAtEnd) return;
    const utf8 = this.#utf8;
    const start = this.#offset + from;
    const end = this.#offset + to;
    let at = start;
    let blank = SPACE;
    for (; at < end && utf8[at] <= 0x20; at++) if (utf8[at] === 0x0a) blank = NEWLINE;
    // A run of spaces may be the indent of code that is not in a <pre>.
    if (at === end && this.#preDepth === 0 && (blank === NEWLINE || end - start === 1))
      return this.#tree.addText(blank, true);
    this.#tree.addText({ text: this.#textAt(start, end, decodeHTML) }, at === end && this.#preDepth === 0);
  }

  /** To a browser "<![CDATA[" opens a comment that ends at the next ">", and not at a "]]>" that may never come. */
  oncdata(start: number): void {
    this.#markup = Buffer.from(this.#markup.toString('latin1').replaceAll(CDATA, '<! CDATA['), 'latin1');
    this.#skipTo(this.#offset + start - CDATA.length);
  }

  /** A page repeats its class lists many times over. As one string each, they are much quicker to look up later. */
  #classListAt(start: number, end: number): string {
    const utf8 = this.#utf8;
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + utf8[at]) & 0x3fffffff;
    const known = this.#classLists.get(hash);
    if (known !== undefined && known.end - known.start === end - start) {
      let at = start;
      for (let other = known.start; at < end && utf8[at] === utf8[other]; other++) at++;
      if (at === end) return known.text;
    }
    const text = this.#textAt(start, end, decodeHTMLAttribute);
    this.#classLists.set(hash, { start, end, text });
    return text;
  }

  #textAt(start: number, end: number, decodeEntities?: (text: string) => string): string {
    const utf8 = this.#utf8;
    let allBits = 0;
    let hasAmpersand = false;
    for (let at = start; at < end; at++) {
      allBits |= utf8[at];
      if (utf8[at] === 0x26) hasAmpersand = true;
    }
    const text = this.#slice(start, end, allBits < 0x80);
    return hasAmpersand && decodeEntities ? decodeEntities(text) : text;
  }

  #slice(start: number, end: number, ascii: boolean): string {
    const from = start - this.#pieceStart;
    const to = end - this.#pieceStart;
    if (ascii && from >= 0 && to <= this.#piece.length) return this.#piece.slice(from, to);
    return this.#utf8.toString(ascii ? 'latin1' : 'utf8', start, end);
  }

  #close(tag: Tag): void {
    if (this.#svgDepth > 0 && !tag.block) {
      if (tag.name === 'svg') this.#svgDepth--;
      return;
    }
    this.#svgDepth = 0;
    if ((tag.name === 'pre' || tag.name === 'code') && this.#preDepth > 0) this.#preDepth--;
    this.#tree.closeTag(tag);
  }

  #tagAt(start: number, end: number): Tag {
    return (
      tags.get(this.#utf8, start, end) ??
      this.#unknownTag(
        this.#textAt(start, end)
          .toLowerCase()
          .replace(/^(?:mml|m):/, ''),
      )
    );
  }

  #unknownTag(name: string): Tag {
    let tag = this.#unknownTags.get(name);
    if (!tag) this.#unknownTags.set(name, (tag = describeTag(name)));
    return tag;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}
