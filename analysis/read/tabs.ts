import { childElements, collapseSpace, commonAncestor, findInside, firstChildElement, textOf } from './elements.ts';
import type { Hint } from './hints.ts';
import type { Element, TextNode } from './types.ts';
import { holdsCode, NEVER_TEXT, NOT_PANEL_NAME } from './visibility.ts';

const MAX_TABS = 30;
const MAX_LABEL_LENGTH = 80;
/** How many wrappers there may be around the labels, and around the panels. */
const MAX_WRAPPERS = 4;
const PANEL_NAME = /tab(?!le)/i;
/** Carousels borrow the roles of tabs. */
const SLIDE = /slide|carousel|swiper|^\d+ (?:of|\/) \d+/i;

/** Pairs the labels of tabs, which pages list first, with their panels. */
export class Tabs {
  /** The label to write at the head of each panel. */
  readonly labelOf = new Map<Element, string>();
  /** The labels, which are not read where they stand. */
  readonly moved = new Set<Element>();
  readonly #elements: Element[];
  readonly #hintOf: (element: Element) => Hint | undefined;
  #byId: Map<string | undefined, Element> | undefined;

  constructor(elements: Element[], hintOf: (element: Element) => Hint | undefined) {
    this.#elements = elements;
    this.#hintOf = hintOf;
    const tabs: Element[] = [];
    const panels: Element[] = [];
    for (const element of elements) {
      const { role, 'data-title': title } = element.attributes;
      if (role === 'tab') tabs.push(element);
      else if (role === 'tabpanel' || (title && PANEL_NAME.test(`${element.tag} ${element.attributes.class}`)))
        panels.push(element);
    }
    if (panels.length > 0) this.#pairDeclared(tabs, panels);
  }

  /** Pairs the panels that name their labels, or have them in an attribute. */
  #pairDeclared(tabs: Element[], panels: Element[]): void {
    const byOwnId = new Map(tabs.map((tab) => [tab.attributes.id, tab]));
    const byTarget = new Map<string | undefined, Element[]>();
    for (const tab of tabs) if (!byTarget.get(targetOf(tab))?.push(tab)) byTarget.set(targetOf(tab), [tab]);
    /** A radio button with a spoken label stands just before its panel. */
    const byNext = new Map(tabs.filter(({ tag }) => tag === 'input').map((tab) => [tab.index + 1, tab]));
    const seen = new Set<string>();
    const unused = new Set(tabs);
    const panelCounts = new Map<Element | undefined, number>();
    for (const { parent } of panels) panelCounts.set(parent, (panelCounts.get(parent) ?? 0) + 1);
    for (const panel of panels) {
      const { id = '', 'aria-labelledby': labelId = '', 'aria-label': spoken, 'data-title': title } = panel.attributes;
      const named = byOwnId.get(labelId) ?? byNext.get(panel.index);
      // A label heads one panel, however many name it.
      if (named && !unused.delete(named)) continue;
      const labels = byTarget.get(id) ?? (named ? [named] : []);
      // A page that uses one id in several sets of tabs is read by their order instead.
      if (id && seen.size === seen.add(id).size) return void (this.labelOf.clear(), this.moved.clear());
      const label = collapseSpace(
        labels[0] ? wordsOf(labels[0]).trim() || (labels[0].attributes['aria-label'] ?? '') : (title ?? spoken ?? ''),
      );
      const isTooMuch = label.length > MAX_LABEL_LENGTH || (labels[0] && findInside(labels[0], isHeading));
      if (!/\p{L}|\d\D*\d/u.test(label) || isTooMuch || SLIDE.test(`${label} ${panel.attributes.class}`)) continue;
      if (NOT_PANEL_NAME.test(panel.attributes.class ?? '') || !hasText(panel)) continue;
      if (labels.length === 0 && (panelCounts.get(panel.parent)! < 2 || /[_:]/.test(label))) continue;
      if (labels.some((one) => commonAncestor(one, panel) === one)) continue;
      this.labelOf.set(panel, label);
      for (const one of labels) this.moved.add(one);
    }
  }

  /** Notes the tabs if this element's children are their labels. */
  look(strip: Element, hint: Hint | undefined): void {
    const { tag, attributes, children, parent } = strip;
    if (children.length < 2 || children.length > 6 * MAX_TABS) return;
    const first = firstChildElement(strip);
    if (!first) return;
    const isNamed =
      attributes.role === 'tablist' ||
      first.attributes.role === 'tab' ||
      (first.tag === 'span' && this.#hintOf(first) === 'tabs') ||
      hint === 'tabs' ||
      (tag === 'ul' && (this.#hintOf(parent!) === 'tabs' || parent!.attributes.id === 'tabs'));
    const isControl =
      first.tag === 'button' ||
      first.tag === 'option' ||
      first.attributes.type === 'radio' ||
      first.attributes.href === '#' ||
      first.attributes['data-tab'] !== undefined;
    if (!isNamed && !isControl) return;

    const items = partsOf(strip);
    if (items.length < 2) return;
    const labels = items.filter(isLabel);
    if (labels.length < 2 || labels.length > MAX_TABS || this.moved.has(labels[0])) return;
    if (labels.some((label) => label.tag !== labels[0].tag || findInside(label, (inner) => this.moved.has(inner))))
      return;
    const rest = items.filter((item) => !labels.includes(item));
    const fits = (panels: Element[]): boolean =>
      arePanels(panels, labels.length, isNamed) && (tag !== 'select' || areChosenAmong(panels));
    const panels =
      this.#targetsOf(labels, isNamed) ??
      panelsAmong(rest, fits) ??
      panelsAfter(strip, fits) ??
      onlyPanel(strip, labels);
    if (!panels || panels.some((panel) => NOT_PANEL_NAME.test(panel?.attributes.class ?? ''))) return;
    labels.forEach((label, i) => {
      const panel = panels[i];
      if (panel && hasText(panel)) this.labelOf.set(panel, collapseSpace(wordsOf(label)));
    });
    // A label whose panel was not sent would seem to head the next one.
    if (panels.some((panel) => panel && this.labelOf.has(panel))) for (const label of labels) this.moved.add(label);
  }

  /** The panels that the labels name by their ids. A list of links to headings is a table of contents. */
  #targetsOf(labels: Element[], isNamed: boolean): (Element | undefined)[] | undefined {
    const ids = labels.map(
      (label) => targetOf(label) ?? targetOf(findInside(label, (inner) => !!targetOf(inner)) ?? label),
    );
    // Plain buttons also name the menus and dialogs that they open.
    if (ids.includes(undefined) || !(isNamed || (labels[0].tag !== 'button' && labels[0].attributes['data-tab'])))
      return undefined;
    this.#byId ??= new Map(
      this.#elements.filter(({ attributes }) => attributes.id).map((one) => [one.attributes.id, one]),
    );
    const panels = ids.map((id) => this.#byId!.get(id));
    const found = panels.filter((panel) => panel !== undefined);
    const isPanel = ({ tag, index, parent }: Element): boolean =>
      index > labels.at(-1)!.index && parent === found[0].parent && !/^(?:h\d|a|span|p)$/.test(tag);
    return found.length > (isNamed ? 0 : 1) && new Set(found).size === found.length && found.every(isPanel)
      ? panels
      : undefined;
  }
}

function targetOf({ attributes }: Element): string | undefined {
  return (
    attributes['aria-controls'] ?? attributes['data-tab']?.replace('#', '') ?? /#(.+)/.exec(attributes.href ?? '')?.[1]
  );
}

/** A label's text. Its lines and badges are words of their own, as in "Reviews 12". */
function wordsOf(node: Element | TextNode): string {
  if (node.tag === undefined) return node.text;
  const text = node.children.map(wordsOf).join('');
  return /^(?:div|p|br)$/.test(node.tag) || node.attributes.class ? ` ${text} ` : text;
}

const isHeading = ({ tag }: Element): boolean => /^h[1-6]$/.test(tag);

function hasText({ children }: Element): boolean {
  return children.some((child) => (child.tag === undefined ? child.text.trim() !== '' : hasText(child)));
}

function partsOf(element: Element): Element[] {
  return childElements(element).filter(({ tag }) => tag !== 'input' && tag !== 'br' && !NEVER_TEXT.has(tag));
}

/** A link to another page is part of a menu, however much it looks like a tab. */
function isLabel(item: Element): boolean {
  const { tag, attributes } = item;
  const isTab = attributes.role === 'tab';
  const isControl =
    /^(?:button|label|li|a|span|option)$|-tab$/.test(tag) || isTab || /tab/i.test(attributes.class ?? '');
  const isMore = ({ tag: inner, attributes: { href } }: Element): boolean =>
    inner === 'pre' || inner === 'ul' || (inner === 'a' && !isTab && !/#|^(?:javascript:|$)/.test(href ?? ''));
  if (!isControl || isMore(item) || findInside(item, isMore)) return false;
  const names = `${tag} ${attributes.class}`.replace(/(?:justify|align)-content|content-\S+/g, '');
  if (attributes.role === 'tabpanel' || (!isTab && /pane|content/i.test(names))) return false;
  const { length } = collapseSpace(textOf(item));
  return length > 0 && length <= MAX_LABEL_LENGTH;
}

function isHidden({ attributes }: Element): boolean {
  return attributes.hidden !== undefined || /\bhidden\b|\bnone\b/.test(`${attributes.class} ${attributes.style}`);
}

/** A menu may choose a language, a theme or a part of a form, so it labels only samples of which one shows. */
function areChosenAmong(panels: Element[]): boolean {
  return panels.every((panel) => holdsCode(panel)) && panels.filter(isHidden).length === panels.length - 1;
}

/** Plain buttons may do anything, so their panels must look the part. */
function arePanels(panels: Element[], count: number, isNamed: boolean): boolean {
  if (
    panels.length !== count ||
    panels.some(({ tag }) => tag !== panels[0].tag || /^(?:p|h\d|a|span|button|label|details|dialog)$/.test(tag))
  )
    return false;
  if (panels[0].tag === 'li')
    return isNamed && /switcher|tabs?-?content|pane/i.test(panels[0].parent!.attributes.class ?? '');
  const namesOf = ({ tag, attributes }: Element): string =>
    `${tag} ${attributes.role} ${attributes.class} ${attributes.id}`;
  if (panels.every((panel) => /tab(?!le)|pane/i.test(namesOf(panel)) || holdsCode(panel))) return true;
  return (
    panels.filter(isHidden).length === count - 1 || (isNamed && /tab(?!le)|pane/i.test(namesOf(panels[0].parent!)))
  );
}

/** These elements, those of them that say they are panels, or the children of a wrapper among them. */
function panelsAmong(
  elements: Element[],
  fits: (panels: Element[]) => boolean,
  levels = MAX_WRAPPERS,
): Element[] | undefined {
  const declared = elements.filter(({ attributes }) => attributes.role === 'tabpanel');
  if (declared.length > 0) return fits(declared) ? declared : undefined;
  if (fits(elements)) return elements;
  const wrapper = elements.find((element) => firstChildElement(element) && element.tag !== 'button');
  return wrapper && levels > 0 ? panelsAmong(partsOf(wrapper), fits, levels - 1) : undefined;
}

function panelsAfter(strip: Element, fits: (panels: Element[]) => boolean): Element[] | undefined {
  for (let level = 0, around = strip; level < MAX_WRAPPERS && around.parent; level++, around = around.parent) {
    if (around.parent.children.length > 6 * MAX_TABS) break;
    const after = partsOf(around.parent).filter(({ index }) => index > around.index);
    const panels = panelsAmong(after, fits);
    if (panels || after.some((element) => holdsCode(element) || element.tag === 'p')) return panels;
  }
  return undefined;
}

/** Some pages send only the open panel. */
function onlyPanel(strip: Element, labels: Element[]): (Element | undefined)[] | undefined {
  const open = labels.find(({ attributes }) => attributes['aria-selected'] === 'true');
  const [panel] =
    (open && panelsAfter(strip, (found) => found.length === 1 && found[0].attributes.role === 'tabpanel')) ?? [];
  return panel && labels.map((label) => (label === open ? panel : undefined));
}
