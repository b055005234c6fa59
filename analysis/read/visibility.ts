import { firstChildElement, textOf } from './elements.ts';
import type { Element, Look, TextNode } from './types.ts';

/** Elements whose content is never text of the page. */
export const NEVER_TEXT: ReadonlySet<string> = new Set(
  `annotation annotation-xml audio canvas datalist head iframe map noembed noframes rp rt script select style svg template
  textarea title video`.split(/\s+/),
);

const PANEL_NAME =
  /accordion|collaps|\btab(?:s|\b|[_-]?(?:pane|content|item))|answer|faq|toggle|expand|spoiler|read-?more|panel/i;
export const NOT_PANEL_NAME = /nav|menu|modal|cookie|consent|search|dropdown/i;
const TOGGLE_DEPTH = 3;

/** Whether a hidden element is content that the page shows on request: a tab, or an accordion's answer. */
export function isPanel(element: Element): boolean {
  const { attributes, parent } = element;
  if (attributes.hidden === 'until-found' || attributes.role === 'tabpanel' || attributes.role === 'region')
    return true;
  const names = `${attributes.class ?? ''} ${attributes.id ?? ''} ${attributes['data-testid'] ?? ''} ${parent?.attributes.class ?? ''}`;
  if (NOT_PANEL_NAME.test(names)) return false;
  return element.tag === 'dd' || PANEL_NAME.test(names) || followsToggle(element) || isCodeVariant(element);
}

/** The same sample in another language, hidden beside the one that is shown. */
function isCodeVariant(element: Element): boolean {
  const { children } = element.parent!;
  const isSample = (node: Element | TextNode): boolean => node.tag === element.tag && holdsCode(node as Element);
  return (
    children.length < 40 &&
    isSample(element) &&
    children.some((other) => other !== element && isSample(other) && textOf(other) !== textOf(element))
  );
}

/** Whether there is a `<pre>` just inside an element. */
export function holdsCode(element: Element, levels = 4): boolean {
  if (element.tag === 'pre') return true;
  return levels > 0 && element.children.some((child) => child.tag !== undefined && holdsCode(child, levels - 1));
}

/** Some frameworks write each element's style sheet just before it. */
function isShown(node: Element | TextNode): node is Element {
  return node.tag !== undefined && !NEVER_TEXT.has(node.tag);
}

function followsToggle(element: Element): boolean {
  // Toggle and panel are a pair, so a long list of siblings is not searched.
  if (element.position === 0 || element.position > 40) return false;
  const { children } = element.parent!;
  const { id } = element.attributes;
  // A toggle may be wrapped, or lie in a heading.
  const wrapped: Element[] = [];
  let at = children.slice(0, children.indexOf(element)).findLast(isShown);
  for (; at && wrapped.length < TOGGLE_DEPTH; at = at.children.find(isShown)) wrapped.push(at);
  const isButton = wrapped.some(({ tag, attributes }) => tag === 'button' || attributes.role === 'button');
  return wrapped.some(
    ({ tag, attributes }) =>
      attributes['aria-expanded'] !== undefined ||
      (id !== undefined && attributes['aria-controls'] === id) ||
      (isButton && /^h[2-6]$/.test(tag)),
  );
}

/** Whether an element is hidden only until a script runs: a streamed part of the page, or all of it. */
export function awaitsScript({ tag, attributes }: Element): boolean {
  return tag === 'body' || tag === 'html' || tag === 'main' || /^S:[\da-f]+$/.test(attributes.id ?? '');
}

/** Whether a box holds only JSON for the page's scripts, which a linked style sheet hides. */
export function holdsState({ tag, children }: Element, look: Look): boolean {
  if (tag !== 'div' || children.length !== 1 || children[0].tag !== undefined) return false;
  const { text } = children[0];
  return text.length > 100 && look.fontFamily !== 'monospace' && !look.preformatted && /^\s*\[?\{"[^"]+":\S/.test(text);
}

/** Typeset formulas come twice: as MathML, hidden from the eye, and as a picture in spans. We read the MathML. */
export function holdsFormula(element: Element): boolean {
  return firstChildElement(element)?.tag === 'math';
}

/** Whether an empty element is drawn, as an icon or a bar. Anchors, and the spacers of converted PDFs, stand within words. */
export function isDivider({ tag, attributes: { id, class: classes } }: Element): boolean {
  return classes !== undefined && id === undefined && (tag === 'span' || tag === 'i') && /[a-z]{2}/i.test(classes);
}

const HEADING_ORNAMENT = /^[\s#¶§∞◆🔗⚓\u200b\ue000-\uf8ff]*$|^\s*\[[^\]]{2,30}\]\s*$/u;
const TOOLTIP_NAME =
  /(?:^|\s)(?:tooltip|popover|rollover|hover-?card)(?!-inline)[\w-]{0,12}(?:text|content|body|block)(?:\s|$)/;

/** Marks that are no part of the text around them: icons, tooltips, and a heading's link to itself or its Copy button. */
export function isOrnament(element: Element, inHeading: boolean): boolean {
  const { tag, attributes, parent } = element;
  if (attributes['aria-hidden'] === 'true' && (tag === 'span' || tag === 'i' || tag === 'mjx-math')) {
    return (
      /icon|symbol/.test(attributes.class ?? '') ||
      (inHeading && !/[\p{L}\p{N}]/u.test(textOf(element))) ||
      (parent!.children.length < 6 && parent!.children.some((child) => child.tag !== undefined && holdsFormula(child)))
    );
  }
  if (tag === 'span' && attributes.role === 'tooltip') return true;
  if (tag === 'span' && attributes.class) {
    // A tooltip shares a wrapper with the words that it explains.
    const isBesideWords = (parent!.tag === 'span' || parent!.tag === 'a') && parent!.children.length > 1;
    if (attributes.class.includes('editsection') || (isBesideWords && TOOLTIP_NAME.test(attributes.class))) return true;
  }
  if (tag !== 'a' && tag !== 'button') return false;
  if (inHeading) {
    const text = textOf(element);
    return (
      HEADING_ORNAMENT.test(text) ||
      (tag === 'button' && /^\s*Copy\b/.test(text) && text.trim() !== textOf(parent!).trim())
    );
  }
  const only = element.children.length === 1 ? element.children[0] : undefined;
  if (tag !== 'a' || !only || only.tag !== undefined) return false;
  return only.text === '¶' || (only.text === '§' && attributes.href === `#${parent!.attributes.id}`);
}
