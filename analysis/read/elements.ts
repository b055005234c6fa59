import { NO_ATTRIBUTES } from './html/attributes.ts';
import { MAX_DEPTH } from './limits.ts';
import type { Element, TextNode } from './types.ts';
import { UNTIDY_SPACE } from './white-space.ts';

/** Makes an element as the last child of `parent`. Its numbers are set by `listElements` once the tree is whole. */
export function addElement(
  parent: Element | undefined,
  tag: string,
  attributes: Element['attributes'] = NO_ATTRIBUTES,
): Element {
  const element: Element = { tag, attributes, parent, children: [], index: 0, position: 0, depth: 0, box: undefined };
  if (parent) addChild(parent, element);
  return element;
}

export function addChild(parent: Element, child: Element | TextNode): void {
  parent.children = withItem(parent.children, child);
}

/** Adds to a list, in place unless it is empty. Most lists get one item, and a first push would make room for seventeen. */
export function withItem<T>(list: T[] | undefined, item: T): T[] {
  if (list === undefined || list.length === 0) return [item];
  list.push(item);
  return list;
}

/** Numbers a finished tree's elements and gives them in document order. */
export function listElements(root: Element): Element[] {
  const elements: Element[] = [];
  listFrom(root, elements);
  return elements;
}

function listFrom(element: Element, elements: Element[]): void {
  // Only slots within slots can nest deeper than the parser allows.
  if (element.depth > 2 * MAX_DEPTH) element.children = [];
  const { children } = element;
  element.index = elements.push(element) - 1;
  for (let i = 0, position = 0; i < children.length; i++) {
    const child = children[i];
    if (child.tag === undefined) continue;
    child.position = position++;
    child.depth = element.depth + 1;
    listFrom(child, elements);
  }
}

/** All the text below a node, hidden or not, with its white space as it is. */
export function textOf(node: Element | TextNode): string {
  if (node.tag === undefined) return node.text;
  let text = '';
  for (const child of node.children) text += textOf(child);
  return text;
}

export function childElements(element: Element): Element[] {
  return element.children.filter((child) => child.tag !== undefined);
}

/** The first element below this one, in document order, that passes a test. */
export function findInside(element: Element, test: (inner: Element) => boolean): Element | undefined {
  for (const child of element.children) {
    const found = child.tag === undefined ? undefined : test(child) ? child : findInside(child, test);
    if (found) return found;
  }
  return undefined;
}

export function firstChildElement(element: Element): Element | undefined {
  const { children } = element;
  for (let i = 0; i < children.length; i++) if (children[i].tag !== undefined) return children[i] as Element;
  return undefined;
}

/** The innermost element that holds both. */
export function commonAncestor(first: Element, second: Element): Element {
  while (first !== second) {
    if (first.depth >= second.depth) first = first.parent!;
    else second = second.parent!;
  }
  return first;
}

export function collapseSpace(text: string): string {
  return text.replace(UNTIDY_SPACE, ' ').trim();
}

/** The element itself or the nearest one around it that has this tag. */
export function closest(element: Element | undefined, tag: string): Element | undefined {
  while (element && element.tag !== tag) element = element.parent;
  return element;
}

/** Reads each distinct text once, since a page repeats its class lists and styles many times over. */
export function remembered<T>(read: (text: string) => T | undefined): (text: string) => T | undefined {
  const known = new Map<string, T | null>();
  return (text) => {
    let result = known.get(text);
    if (result === undefined) known.set(text, (result = read(text) ?? null));
    return result ?? undefined;
  };
}
