import { compile, type Options } from 'css-select';
import { textOf } from '../elements.ts';
import { MAX_RULES_PER_KEY, MAX_SELECTOR_LENGTH } from '../limits.ts';
import type { Element, TextNode } from '../types.ts';
import { parseDeclarations, type Declarations } from './declarations.ts';
import { forEachRule, mediaApplies } from './sheet.ts';

export interface Rule {
  /** Importance, specificity and order in one number: the higher wins. */
  rank: number;
  declarations: Declarations;
  selector: string;
  /** Compiled when first needed. */
  matches: ((element: Element) => boolean) | undefined;
}

type Node = Element | TextNode;

const ALWAYS = (): boolean => true;
const NEVER = (): boolean => false;
const NAME = /[.#](?:[\w\u0080-\uffff-]|\\.)+/g;
/** States such as `:hover` never hold, and searches among siblings would make the cascade quadratic. */
const UNSUPPORTED = /(?<!\\)(?:[~+]|:(?!not\(|is\(|where\(|link\b))|:not\(\[/;

/** A page's own style rules, filed under the tag, class or id that their selectors end in. */
export class RuleIndex {
  /** Has an entry for each class and id in the page, so that the many rules for other pages are dropped unread. */
  readonly #byName = { '.': new Map<string, Rule[]>(), '#': new Map<string, Rule[]>() };
  readonly #byTag = new Map<string, Rule[]>();
  readonly #byClassAttribute = new Map<string, Rule[][]>();
  #count = 0;

  constructor(elements: Element[]) {
    const sheets = elements.filter(
      ({ tag, attributes, parent }) =>
        tag === 'style' && parent?.tag !== 'template' && mediaApplies(attributes.media ?? ''),
    );
    if (sheets.length === 0) return;
    for (const element of elements) this.#noteNames(element);
    for (const sheet of sheets) forEachRule(textOf(sheet), (selectors, body) => this.#add(selectors, body));
  }

  /** The rules that match an element, weakest first. */
  rulesFor(element: Element): Rule[] | undefined {
    if (this.#count === 0) return undefined;
    const { id, class: classes } = element.attributes;
    let found = matching(element, this.#byTag.get(element.tag), undefined);
    if (id) found = matching(element, this.#byName['#'].get(id), found);
    if (classes) for (const rules of this.#byClassAttribute.get(classes)!) found = matching(element, rules, found);
    return found && found.length > 1 ? found.sort((a, b) => a.rank - b.rank) : found;
  }

  #noteNames({ attributes: { id, class: classes } }: Element): void {
    if (id) listIn(this.#byName['#'], id);
    if (!classes || this.#byClassAttribute.has(classes)) return;
    this.#byClassAttribute.set(
      classes,
      classes.split(/\s+/).map((name) => listIn(this.#byName['.'], name)),
    );
  }

  #add(selectors: string, body: string): void {
    let declarations: Declarations | undefined;
    for (const part of splitSelectors(selectors)) {
      const selector = part.trim();
      if (selector.length > MAX_SELECTOR_LENGTH) continue;
      const place = this.#placeOf(selector);
      if (!place || UNSUPPORTED.test(selector)) continue;
      declarations ??= parseDeclarations(body);
      if (!declarations) return;
      const importance = /display\s*:[^;]*!important/.test(body) ? 1e6 : 0;
      const rank = (importance + place.specificity) * 1e7 + this.#count++;
      const matches = /^[.#]?[\w-]+$/.test(selector) ? ALWAYS : undefined;
      if (place.rules.push({ rank, declarations, selector, matches }) > MAX_RULES_PER_KEY) place.rules.shift();
    }
  }

  /** The list that a selector belongs in, unless it needs a class or an id that the page lacks. */
  #placeOf(selector: string): { rules: Rule[]; specificity: number } | undefined {
    const plain = /[([]/.test(selector)
      ? selector.replace(/(?<!\\)(?:(?::[\w-]+)?\([^]*\)|\[[^\]]*\])/g, '')
      : selector;
    let specificity = 0;
    let last: Rule[] | undefined;
    let lastAt = -1;
    NAME.lastIndex = 0;
    for (let match; (match = NAME.exec(plain));) {
      const sign = match[0][0] as '.' | '#';
      const name = match[0].slice(1);
      last = this.#byName[sign].get(name.includes('\\') ? name.replaceAll('\\', '') : name);
      if (!last) return undefined;
      lastAt = match.index;
      specificity += sign === '#' ? 1e4 : 100;
    }
    specificity += plain.match(/(?:^|[\s>])[a-z]/gi)?.length ?? 0;
    const subjectAt = Math.max(plain.lastIndexOf(' '), plain.lastIndexOf('>'), plain.lastIndexOf('\n')) + 1;
    if (last && lastAt >= subjectAt) return { rules: last, specificity };
    const tag = /^[a-z][\w-]*/i.exec(plain.slice(subjectAt))?.[0];
    return tag ? { rules: listIn(this.#byTag, tag.toLowerCase()), specificity } : undefined;
  }
}

/** Splits at the commas that are outside brackets. */
function splitSelectors(selectors: string): string[] {
  if (!selectors.includes(',')) return [selectors];
  return selectors.includes('(') ? (selectors.match(/(?:\([^()]*\)|[^,])+/g) ?? []) : selectors.split(',');
}

function listIn(lists: Map<string, Rule[]>, key: string): Rule[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

function matching(element: Element, rules: Rule[] | undefined, found: Rule[] | undefined): Rule[] | undefined {
  if (rules === undefined) return found;
  for (const rule of rules) {
    rule.matches ??= compileSelector(rule.selector);
    if (rule.matches(element)) (found ??= []).push(rule);
  }
  return found;
}

const adapter = {
  isTag: (node: Node): node is Element => node.tag !== undefined,
  getName: (element: Element) => element.tag,
  getParent: (element: Element) => element.parent ?? null,
  getAttributeValue: (element: Element, name: string) => element.attributes[name],
  hasAttrib: (element: Element, name: string) => element.attributes[name] !== undefined,
  // The selectors that we support need no more of the interface than this.
} as NonNullable<Options<Node, Element>['adapter']>;

function compileSelector(selector: string): (element: Element) => boolean {
  try {
    return compile<Node, Element>(selector, { adapter, relativeSelector: false });
  } catch {
    // Browsers, too, ignore a selector that they cannot read.
    return NEVER;
  }
}
