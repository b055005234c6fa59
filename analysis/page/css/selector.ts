import { compile, type Options } from 'css-select';
import type { Element, TextNode } from '../types.ts';

type Node = Element | TextNode;
export type Matcher = (element: Element) => boolean;

/** What a plain selector asks of one element. */
interface Step {
  tag: string | undefined;
  id: string | undefined;
  classes: string[];
  /** The step to its left, which is for its parent if `isChild` and else for any ancestor. */
  outer: Step | undefined;
  isChild: boolean;
}

const PLAIN_STEP = /^(?=.)([a-z][\w-]*)?(?:#([\w-]+))?((?:\.[\w-]+)*)$/;

const adapter = {
  isTag: (node: Node): node is Element => node.tag !== undefined,
  getName: (element: Element) => element.tag,
  getParent: (element: Element) => element.parent ?? null,
  getAttributeValue: (element: Element, name: string) => element.attributes[name],
  hasAttrib: (element: Element, name: string) => element.attributes[name] !== undefined,
  // The selectors that we support need no more of the interface than this.
} as NonNullable<Options<Node, Element>['adapter']>;

/**
 * Most selectors are only tags, ids and classes, and are tried on few elements. css-select would spend far longer on
 * compiling a regular expression for each class than on matching, so it gets only the others.
 */
export function compileSelector(selector: string): Matcher {
  const last = stepsOf(selector);
  if (last) return (element) => matchFrom(last, element) === 'yes';
  try {
    return compile<Node, Element>(selector, { adapter, relativeSelector: false });
  } catch {
    // Browsers, too, ignore a selector that they cannot read.
    return () => false;
  }
}

/** The last step of a plain selector, or nothing for any other. */
function stepsOf(selector: string): Step | undefined {
  const parts = selector.split(/(\s*>\s*|\s+)/);
  let step: Step | undefined;
  for (let i = 0; i < parts.length; i += 2) {
    const names = PLAIN_STEP.exec(parts[i]);
    if (!names) return undefined;
    const isChild = i > 0 && parts[i - 1].includes('>');
    step = { tag: names[1], id: names[2], classes: names[3].split('.').slice(1), outer: step, isChild };
  }
  return step;
}

/** 'never' says that no element further up can match either, which keeps the search from trying every combination. */
function matchFrom(step: Step, element: Element): 'yes' | 'no' | 'never' {
  const { tag, id, classes, outer, isChild } = step;
  if ((tag !== undefined && tag !== element.tag) || (id !== undefined && id !== element.attributes.id)) return 'no';
  for (let i = 0; i < classes.length; i++) if (!hasClass(element.attributes.class ?? '', classes[i])) return 'no';
  if (!outer) return 'yes';
  for (let above = element.parent; above; above = above.parent) {
    const result = matchFrom(outer, above);
    if (result !== 'no' || isChild) return result;
  }
  return 'never';
}

function hasClass(list: string, name: string): boolean {
  for (let at = list.indexOf(name); at >= 0; at = list.indexOf(name, at + 1)) {
    const end = at + name.length;
    if ((at === 0 || list[at - 1] <= ' ') && (end === list.length || list[end] <= ' ')) return true;
  }
  return false;
}
