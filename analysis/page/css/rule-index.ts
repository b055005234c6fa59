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
  /** The bits of the names that it needs on the element or around it. */
  needs: number;
  /** Compiled when first needed. */
  matches: ((element: Element) => boolean) | undefined;
}

/** The rules that end in one tag, class or id. A name that some rule needs on an ancestor also has one of 32 bits. */
interface Bucket {
  rules: Rule[];
  bit: number;
}

type Node = Element | TextNode;

const NO_BUCKETS: Bucket[] = [];
const MAY_MATTER = /display|font|color|text-|background|visib|white-|clip|left:\s*-/i;
const ALWAYS = (): boolean => true;
const NEVER = (): boolean => false;
const NAME = /[.#](?:[\w\u0080-\uffff-]|\\.)+/g;
/** States such as `:hover` never hold, and searches among siblings would make the cascade quadratic. */
const UNSUPPORTED = /(?<!\\)(?:[~+]|:(?!not\(|is\(|where\(|link\b))|:not\(\[/;

/** A page's own style rules, filed under the tag, class or id that their selectors end in. */
export class RuleIndex {
  /** Has an entry for each class and id in the page, so that the many rules for other pages are dropped unread. */
  readonly #byName = { '.': new Map<string, Bucket>(), '#': new Map<string, Bucket>() };
  readonly #byTag = new Map<string, Bucket>();
  readonly #byClassAttribute = new Map<string, Bucket[]>();
  /** For each element, the bits of its own and its ancestors' names. They rule out most selectors without a match. */
  readonly #bits: Int32Array;
  readonly #holdsText: Uint8Array;
  #bitsGiven = 0;
  #count = 0;

  constructor(elements: Element[]) {
    this.#bits = new Int32Array(elements.length);
    this.#holdsText = new Uint8Array(elements.length);
    const sheets = elements.filter(
      ({ tag, attributes, parent }) =>
        tag === 'style' && parent?.tag !== 'template' && mediaApplies(attributes.media ?? ''),
    );
    if (sheets.length === 0) return;
    // Icons, pictures and their wrappers are a third of a page's elements, and need no style.
    for (let i = elements.length - 1; i > 0; i--) {
      const element = elements[i];
      if (
        !this.#holdsText[i] &&
        !element.children.some((child) => child.tag === undefined && (child.text.length > 1 || child.text > ' '))
      )
        continue;
      this.#holdsText[i] = this.#holdsText[element.parent!.index] = 1;
      this.#noteNames(element);
    }
    for (const sheet of sheets) forEachRule(textOf(sheet), (selectors, body) => this.#add(selectors, body));
  }

  /** The rules that match an element, weakest first. Its parent must have been asked about before. */
  rulesFor(element: Element): Rule[] | undefined {
    if (this.#count === 0 || !this.#holdsText[element.index]) return undefined;
    const { id, class: classes } = element.attributes;
    const ofId = id ? this.#byName['#'].get(id) : undefined;
    const ofClasses = classes ? this.#byClassAttribute.get(classes)! : NO_BUCKETS;
    let bits = this.#bits[element.parent!.index] | (ofId?.bit ?? 0);
    for (const { bit } of ofClasses) bits |= bit;
    this.#bits[element.index] = bits;

    let found = matching(element, bits, this.#byTag.get(element.tag), undefined);
    found = matching(element, bits, ofId, found);
    for (const bucket of ofClasses) found = matching(element, bits, bucket, found);
    return found && found.length > 1 ? found.sort((a, b) => a.rank - b.rank) : found;
  }

  #noteNames({ attributes: { id, class: classes } }: Element): void {
    if (id) bucketIn(this.#byName['#'], id);
    if (!classes || this.#byClassAttribute.has(classes)) return;
    this.#byClassAttribute.set(
      classes,
      classes.split(/\s+/).map((name) => bucketIn(this.#byName['.'], name)),
    );
  }

  #add(selectors: string, body: string): void {
    if (!MAY_MATTER.test(body)) return;
    let declarations: Declarations | undefined;
    let importance: number | undefined;
    for (const part of splitSelectors(selectors)) {
      const selector = part.trim();
      if (selector.length > MAX_SELECTOR_LENGTH) continue;
      const place = this.#placeOf(selector);
      if (!place || UNSUPPORTED.test(selector)) continue;
      declarations ??= parseDeclarations(body);
      if (!declarations) return;
      importance ??= /display\s*:[^;:]{0,40}!important/.test(body) ? 1e6 : 0;
      const rank = (importance + place.specificity) * 1e7 + this.#count++;
      const matches = /^[.#]?[\w-]+$/.test(selector) ? ALWAYS : undefined;
      let needs = 0;
      for (const bucket of place.others) needs |= bucket.bit ||= 1 << this.#bitsGiven++;
      const { rules } = place.own;
      if (rules.push({ rank, declarations, selector, needs, matches }) > MAX_RULES_PER_KEY) rules.shift();
    }
  }

  /** The bucket that a selector belongs in and those of its other names, unless it needs a class or an id that the page lacks. */
  #placeOf(selector: string): { own: Bucket; others: Bucket[]; specificity: number } | undefined {
    const plain = /[([]/.test(selector)
      ? selector.replace(/(?<!\\)(?:(?::[\w-]+)?\([^]*\)|\[[^\]]*\])/g, '')
      : selector;
    let specificity = 0;
    const named: Bucket[] = [];
    let lastAt = -1;
    NAME.lastIndex = 0;
    for (let match; (match = NAME.exec(plain));) {
      const sign = match[0][0] as '.' | '#';
      const name = match[0].slice(1);
      const bucket = this.#byName[sign].get(name.includes('\\') ? name.replaceAll('\\', '') : name);
      if (!bucket) return undefined;
      named.push(bucket);
      lastAt = match.index;
      specificity += sign === '#' ? 1e4 : 100;
    }
    specificity += plain.match(/(?:^|[\s>])[a-z]/gi)?.length ?? 0;
    const subjectAt = Math.max(plain.lastIndexOf(' '), plain.lastIndexOf('>'), plain.lastIndexOf('\n')) + 1;
    if (lastAt >= subjectAt) return { own: named.pop()!, others: named, specificity };
    const tag = /^[a-z][\w-]*/i.exec(plain.slice(subjectAt))?.[0];
    return tag ? { own: bucketIn(this.#byTag, tag.toLowerCase()), others: named, specificity } : undefined;
  }
}

/** Splits at the commas that are outside brackets. */
function splitSelectors(selectors: string): string[] {
  if (!selectors.includes(',')) return [selectors];
  return selectors.includes('(') ? (selectors.match(/(?:\([^()]*\)|[^,])+/g) ?? []) : selectors.split(',');
}

function bucketIn(buckets: Map<string, Bucket>, key: string): Bucket {
  let bucket = buckets.get(key);
  if (!bucket) buckets.set(key, (bucket = { rules: [], bit: 0 }));
  return bucket;
}

function matching(
  element: Element,
  bits: number,
  bucket: Bucket | undefined,
  found: Rule[] | undefined,
): Rule[] | undefined {
  if (bucket === undefined) return found;
  for (const rule of bucket.rules) {
    if (rule.needs & ~bits) continue;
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
