import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { listElements } from '../elements.ts';
import type { Element, TextNode } from '../types.ts';
import { NameTable } from './name-table.ts';
import { describeTag, KEPT_ATTRIBUTES, KNOWN_TAGS, type Tag } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';

const tags = new NameTable(KNOWN_TAGS);
const attributeNames = new NameTable([...KEPT_ATTRIBUTES].map((name) => [name, name]));
/** A drawing is left at the first sign that it is nested or was never closed. */
const RAW_TEXT_ENDS = {
  script: /<\/script[\s/>]/gi,
  style: /<\/style[\s/>]/gi,
  svg: /<(?:\/?svg|p|div|script)[\s/>]/gi,
};
const SPACE: TextNode = { text: ' ' };
const NEWLINE: TextNode = { text: '\n' };

/**
 * A page's elements in document order. It uses cheerio's tokenizer without cheerio's tree, which alone would take
 * longer than all the rest of the analysis. Comments, scripts' code and the insides of `<svg>` are left out.
 */
export function parseHtml(html: string): Element[] {
  // To a browser this opens a comment that ends at the next ">". The tokenizer would wait for a "]]>" that may never come.
  return listElements(new TokenReader().read(html.replaceAll('<![CDATA[', '<!CDATA[')));
}

class TokenReader implements TokenizerCallbacks {
  readonly #tree = new TreeBuilder();
  #tokenizer!: Tokenizer;
  /** What the tokenizer is reading, and what it is to read next if it was stopped. */
  #html = '';
  #rest: string | undefined;
  #tag: Tag = describeTag('');
  #attributes: Element['attributes'] = {};
  #attributeName: string | undefined;
  #attributeValue = '';
  #svgDepth = 0;
  #preDepth = 0;

  read(html: string): Element {
    for (this.#rest = html; this.#rest !== undefined;) {
      [this.#html, this.#rest] = [this.#rest, undefined];
      this.#tokenizer = new Tokenizer({ decodeEntities: false }, this);
      this.#tokenizer.write(this.#html);
    }
    this.#tokenizer.end();
    return this.#tree.root;
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#tagAt(start, end);
    // An <svg> that was never closed ends at the next block, as in browsers.
    if (this.#tag.block) this.#svgDepth = 0;
    // The attributes read from every element come first, so that most of these objects have one shape.
    this.#attributes = { id: undefined, class: undefined, style: undefined, role: undefined, href: undefined };
  }

  onattribname(start: number, end: number): void {
    this.#attributeName = this.#svgDepth > 0 ? undefined : attributeNames.get(this.#html, start, end);
    this.#attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.#attributeName !== undefined) this.#attributeValue = this.#html.slice(start, end);
  }

  onattribend(): void {
    const name = this.#attributeName;
    if (name === undefined) return;
    const value = this.#attributeValue;
    const isAddress = name === 'href' || name === 'src';
    // Addresses are many and full of "&", and only the one in <base> is ever followed.
    const needsDecoding = (!isAddress || this.#tag.name === 'base') && value.includes('&');
    this.#attributes[name] ??= needsDecoding ? decodeHTMLAttribute(value) : value;
  }

  onopentagend(end: number): void {
    this.#open();
    const { name } = this.#tag;
    if (name === 'script' || name === 'style' || name === 'svg') this.#jumpOver(name, end + 1);
  }

  /** Scripts, styles and drawings are half of a page's bytes, and the tokenizer would step through each. */
  #jumpOver(name: keyof typeof RAW_TEXT_ENDS, start: number): void {
    const endTag = RAW_TEXT_ENDS[name];
    endTag.lastIndex = start;
    const end = endTag.exec(this.#html)?.index ?? this.#html.length;
    if (name === 'style' && this.#svgDepth === 0)
      this.#tree.current.children.push({ text: this.#html.slice(start, end) });
    this.#rest = this.#html.slice(end);
    this.#tokenizer.pause();
  }

  #open(): void {
    const { name } = this.#tag;
    if (name === 'svg') this.#svgDepth++;
    if (this.#svgDepth > 0) return;
    if (name === 'pre') this.#preDepth++;
    this.#tree.openTag(this.#tag, this.#attributes);
  }

  onselfclosingtag(): void {
    this.#open();
    // Browsers leave <a name="x"/> open, but its author meant it closed.
    if (!this.#tag.empty) this.#close(this.#tag);
  }

  onclosetag(start: number, end: number): void {
    this.#close(this.#tagAt(start, end));
  }

  ontext(start: number, end: number): void {
    if (this.#svgDepth > 0) return;
    const html = this.#html;
    let at = start;
    while (at < end && html.charCodeAt(at) <= 0x20) at++;
    if (at === end && this.#preDepth === 0) {
      return this.#tree.addText(html.charCodeAt(start) === 0x0a ? NEWLINE : SPACE, true);
    }
    const text = html.slice(start, end);
    this.#tree.addText({ text: text.includes('&') ? decodeHTML(text) : text }, false);
  }

  #close(tag: Tag): void {
    if (this.#svgDepth > 0 && !tag.block) {
      if (tag.name === 'svg') this.#svgDepth--;
      return;
    }
    this.#svgDepth = 0;
    if (tag.name === 'pre' && this.#preDepth > 0) this.#preDepth--;
    this.#tree.closeTag(tag);
  }

  #tagAt(start: number, end: number): Tag {
    return tags.get(this.#html, start, end) ?? describeTag(this.#html.slice(start, end).toLowerCase());
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}
