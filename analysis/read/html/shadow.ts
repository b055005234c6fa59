import { textOf } from '../elements.ts';
import type { Element, TextNode } from '../types.ts';
import { attributesOf } from './attributes.ts';

/**
 * Shows a declarative shadow root as a browser does: its content takes the place of its host's children, which go into
 * its slots. Its style sheets get the host's tag as their `slot`, which is what they apply within.
 */
export function attachShadowRoot(template: Element): void {
  const host = template.parent!;
  if (host.children.find((child) => child.tag === 'template' && child.attributes.shadowrootmode) !== template) return;
  const bySlot = new Map<string, (Element | TextNode)[]>();
  for (const child of host.children) {
    if (child.tag === 'template') continue;
    const name = child.tag === undefined ? '' : (child.attributes.slot ?? '');
    if (!bySlot.get(name)?.push(child)) bySlot.set(name, [child]);
  }
  const fill = (element: Element): void => {
    const name = element.attributes.name ?? '';
    const given = element.tag === 'slot' ? bySlot.get(name) : undefined;
    if (given?.some((node) => node.tag !== undefined || textOf(node).trim() !== '')) {
      bySlot.delete(name);
      return adopt(element, given);
    }
    if (element.tag === 'style') element.attributes = attributesOf({ ...element.attributes, slot: host.tag });
    // A shadow root within this one has slots of its own.
    for (const child of element.children) if (child.tag !== undefined && child.tag !== 'template') fill(child);
  };
  fill(template);
  adopt(host, template.children);
}

function adopt(parent: Element, children: (Element | TextNode)[]): void {
  parent.children = children;
  for (const child of children) if (child.tag !== undefined) child.parent = parent;
}
