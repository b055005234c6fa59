import { addChild, addElement } from '../elements.ts';
import { MAX_DEPTH, MAX_NAME_LENGTH, MAX_NODES } from '../limits.ts';
import type { Element, TextNode } from '../types.ts';
import { NO_ATTRIBUTES } from './attributes.ts';
import { describeTag, type Tag } from './tags.ts';

const MAX_CARRIED_OVER = 6;
const NOT_OPEN = -1;
const ROW = describeTag('tr');
const ROOT: Tag = Object.assign(describeTag('#root'), { boundary: true, block: true });

interface Open {
  tag: Tag;
  element: Element;
}

const cut = (value: string): string => value.slice(0, MAX_NAME_LENGTH);
const isCell = (name: string): boolean => name === 'td' || name === 'th';
const isRowGroup = (name: string): boolean => name === 'tbody' || name === 'thead' || name === 'tfoot';
const isRubyPart = (name: string): boolean => name === 'rb' || name === 'rt' || name === 'rp';
const isTablePart = (name: string): boolean => name === 'table' || name === 'tr' || isCell(name) || isRowGroup(name);

/** Builds a tree from tags, mending tag soup as a browser does wherever that decides a text's lines or look. */
export class TreeBuilder {
  readonly root: Element = addElement(undefined, '#root', NO_ATTRIBUTES);
  /** The `<template>` elements that are shadow roots, in document order. */
  readonly shadowRoots: Element[] = [];
  readonly #open: Open[] = [{ tag: ROOT, element: this.root }];
  /** Formatting that the end of a block cut off, to be opened again around the next text. */
  #carriedOver: Open[] = [];
  #seenBody = false;
  #nodes = 0;

  get isFull(): boolean {
    return this.#nodes >= MAX_NODES;
  }

  get current(): Element {
    return this.#open[this.#open.length - 1].element;
  }

  /** Whether a table's cell is at most a few wrappers up. */
  get isInCell(): boolean {
    for (let at = this.#open.length - 1; at > 0 && at >= this.#open.length - 9; at--) {
      const { tag, attributes } = this.#open[at].element;
      if (isCell(tag) || attributes.role?.endsWith('cell')) return true;
    }
    return false;
  }

  addText(node: TextNode, isBlank: boolean): void {
    if (!isBlank) this.#reopenFormatting();
    this.#nodes++;
    addChild(this.current, node);
  }

  openTag(tag: Tag, attributes: Element['attributes']): void {
    const { name } = tag;
    if (name === 'head' || (name === 'html' && this.#open.length > 1)) return;
    if (name === 'body') {
      if (this.#seenBody) return;
      this.#seenBody = true;
    }
    if (attributes.class && attributes.class.length > MAX_NAME_LENGTH) attributes.class = cut(attributes.class);
    // These are copied into each block that they span.
    if (tag.formatting && attributes !== NO_ATTRIBUTES)
      for (const key in attributes) {
        const value = attributes[key];
        if (value && value.length > MAX_NAME_LENGTH) attributes[key] = cut(value);
      }
    if (tag.block) this.#closeBeforeBlock(tag);
    else if (name === 'a' || name === 'option' || name === 'button') this.closeTag(tag);
    else if (tag.formatting) this.#reopenFormatting();
    else if (isRubyPart(name) && isRubyPart(this.current.tag)) this.#open.pop();
    if (isCell(name) && (this.current.tag === 'table' || isRowGroup(this.current.tag))) this.#push(ROW, NO_ATTRIBUTES);
    if (tag.empty) this.#addElement(this.current, name, attributes);
    else this.#push(tag, attributes);
    if (name === 'template' && attributes.shadowrootmode) this.shadowRoots.push(this.current);
  }

  closeTag(tag: Tag): void {
    const { name } = tag;
    if (name === 'body' || name === 'html') return;
    if (tag.formatting && this.#carriedOver.length > 0) {
      const carried = this.#carriedOver.findLastIndex((open) => open.tag === tag);
      if (carried >= 0) return void this.#carriedOver.splice(carried, 1);
    }
    if (this.current.tag === name && !tag.boundary) return void this.#open.pop();
    const at = this.#find(tag);
    if (at === NOT_OPEN) {
      // Browsers read a stray </p> or </br> as a break.
      if (name === 'p' || name === 'br') this.#addElement(this.current, name, NO_ATTRIBUTES);
    } else if (tag.formatting || name === 'a') this.#closeAcrossBlocks(at);
    else this.#closeFrom(at);
  }

  #addElement(parent: Element, name: string, attributes: Element['attributes']): Element {
    this.#nodes++;
    return addElement(parent, name, attributes);
  }

  #push(tag: Tag, attributes: Element['attributes']): void {
    if (this.#open.length > MAX_DEPTH) this.#open.pop();
    this.#open.push({ tag, element: this.#addElement(this.current, tag.name, attributes) });
  }

  /** Where the element that an end tag names is open, if the tag can reach it. */
  #find(tag: Tag): number {
    const crossesCells = isTablePart(tag.name);
    const crossesBlocks = tag.name !== 'span';
    for (let at = this.#open.length - 1; at > 0; at--) {
      const open = this.#open[at].tag;
      if (open.name === tag.name || (open.heading > 0 && tag.heading > 0)) return at;
      if (crossesCells ? open.name === 'table' : open.boundary || (open.block && !crossesBlocks)) break;
    }
    return NOT_OPEN;
  }

  #closeBeforeBlock(tag: Tag): void {
    const { name } = tag;
    if (name !== 'table' && isTablePart(name)) return this.#closeUpToTablePart(name);
    const isItem = name === 'li' || name === 'dd' || name === 'dt';
    for (let at = this.#open.length - 1; at > 0; at--) {
      const open = this.#open[at].tag;
      if (open.name === 'template') return;
      if (!open.block) continue;
      const isSibling = isItem && (name === 'li' ? open.name === 'li' : open.name === 'dd' || open.name === 'dt');
      if (open.name === 'p' || isSibling || (open.heading > 0 && tag.heading > 0)) this.#closeFrom(at);
      if (!isItem || (open.name !== 'p' && open.name !== 'div')) return;
    }
  }

  #closeUpToTablePart(name: string): void {
    for (let at = this.#open.length - 1; at > 0; at--) {
      const open = this.#open[at].tag.name;
      if (open === 'table' || (isRowGroup(open) && !isRowGroup(name)) || (open === 'tr' && isCell(name))) {
        this.#open.length = at + 1;
        this.#carriedOver = [];
        return;
      }
    }
  }

  #closeFrom(at: number): void {
    const closed = this.#open.splice(at);
    if (closed[0].tag.boundary || isTablePart(closed[0].tag.name)) this.#carriedOver = [];
    else if (closed.length > 1) {
      const cutOff = closed.slice(1).filter((open) => open.tag.formatting);
      this.#carriedOver = [...cutOff, ...this.#carriedOver].slice(-MAX_CARRIED_OVER);
    }
  }

  /** In `<b><p>one</b> two`, the paragraph stays open: it moves out of the `<b>` and gets one of its own around "one". */
  #closeAcrossBlocks(at: number): void {
    for (let inner = at + 1; inner < this.#open.length; inner++) {
      const block = this.#open[inner];
      if (!block.tag.block) continue;
      const { tag, element } = this.#open[at];
      block.element.parent!.children.pop();
      block.element.parent = this.#open[at - 1].element;
      block.element.parent.children.push(block.element);
      const content = block.element.children.splice(0);
      const copy = this.#addElement(block.element, tag.name, element.attributes);
      copy.children = content;
      for (const child of content) if (child.tag !== undefined) child.parent = copy;
      this.#open.splice(at, inner - at + 1, block, { tag, element: copy });
      inner = ++at;
    }
    this.#closeFrom(at);
  }

  #reopenFormatting(): void {
    if (this.#carriedOver.length === 0) return;
    for (const { tag, element } of this.#carriedOver.splice(0)) this.#push(tag, element.attributes);
  }
}
