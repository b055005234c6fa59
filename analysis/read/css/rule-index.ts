import { scratch } from '../../scratch.ts';
import { withItem } from '../elements.ts';
import { MAX_RULES_PER_KEY, MAX_SELECTOR_LENGTH } from '../limits.ts';
import { formulaInImage } from '../maths.ts';
import type { Element } from '../types.ts';
import { MAY_UNDO, SIGN_OF_CAMOUFLAGE } from './camouflage.ts';
import { Declarations, parseDeclarations } from './declarations.ts';
import { compileSelector, isValid, type Matcher } from './selector.ts';
import { forEachRule, type Sheet } from './sheet.ts';

export interface Rule {
  /** Importance, being outside any `@layer`, specificity and order in one number: the higher wins. */
  rank: number;
  declarations: Declarations;
  selector: string;
  body: string;
  mayCamouflage: boolean;
  /** The bits of the names that it needs on the element or around it. */
  needs: number;
  /** Compiled when first needed. */
  matches: Matcher | undefined;
}

/** The rules that end in one tag, class or id. A name that some rule needs on an ancestor also has one of 32 bits. */
interface Bucket {
  rules: Rule[];
  bit: number;
}

const NO_BUCKETS: Bucket[] = [];
const MAY_MATTER =
  /display|font|color|text-|background|visib|white-|clip|super|opacity:\s*0|scale\(0\)|:\s*-\d{3}|ht:\s*0/i;
const ALWAYS = (): boolean => true;
const NAME = /[.#](?:[\w\u0080-\uffff-]|\\.)+/g;
const FIRST_CLASS = /\.[\w-]+(?=[ .:>[]|$)/y;
/** States such as `:hover` never hold, and searches among siblings would make the cascade quadratic. */
const UNSUPPORTED = /(?<!\\)(?:[~+]|:(?!not\(|is\(|where\(|link\b))|:not\(\[/;

/** A page's own style rules, filed under the tag, class or id that their selectors end in. */
export class RuleIndex {
  /** These have an entry for each class and id in the page, so that the many rules for other pages are dropped unread. */
  readonly #byClass = new Map<string, Bucket>();
  readonly #byId = new Map<string, Bucket>();
  readonly #byTag = new Map<string, Bucket>();
  readonly #byClassAttribute = new Map<string, Bucket[]>();
  /** For each element that holds text, the buckets of its classes. */
  readonly #classesOf: (Bucket[] | undefined)[];
  /** For each element, the bits of its own and its ancestors' names. They rule out most selectors without a match. */
  readonly #bits: Int32Array;
  readonly #sheets: Sheet[];
  /** For each class and id, as a selector writes it, the bodies of the rules that name it and may show hidden text. */
  #undoing: Map<string, Set<string>> | undefined;
  #bitsGiven = 0;
  #count = 0;

  constructor(elements: Element[], sheets: Sheet[]) {
    this.#sheets = sheets;
    this.#bits = scratch.integers(elements.length);
    // oxlint-disable-next-line no-new-array -- Array.from takes ten times as long
    this.#classesOf = new Array(elements.length);
    if (!sheets.some(({ css }) => MAY_MATTER.test(css))) return;
    // Icons, pictures and their wrappers are a third of a page's elements, and need no style.
    for (let i = 1; i < elements.length; i++) if (hasOwnText(elements[i])) this.#noteNames(elements[i]);
    for (const { css, host } of sheets)
      forEachRule(css, (selectors, body, inLayer) => this.#add(selectors, body, inLayer, host));
  }

  /** The rules that match an element, weakest first. Its parent must have been asked about before. */
  rulesFor(element: Element): Rule[] | undefined {
    const ofClasses = this.#classesOf[element.index];
    if (this.#count === 0 || ofClasses === undefined) return undefined;
    const { id } = element.attributes;
    const ofId = id ? this.#byId.get(id) : undefined;
    let bits = this.#bits[element.parent!.index] | (ofId?.bit ?? 0);
    for (let i = 0; i < ofClasses.length; i++) bits |= ofClasses[i].bit;
    this.#bits[element.index] = bits;

    let found = matching(element, bits, this.#byTag.get(element.tag), undefined);
    found = matching(element, bits, ofId, found);
    for (let i = 0; i < ofClasses.length; i++) found = matching(element, bits, ofClasses[i], found);
    return found;
  }

  /** Whether another rule than those that match may show an element's text. Few pages ever need to be asked. */
  mayShow({ attributes: { class: classes = '', id } }: Element, matched: Rule[]): boolean {
    if (!this.#undoing) {
      const undoing = (this.#undoing = new Map<string, Set<string>>());
      for (const { css } of this.#sheets)
        forEachRule(css, (selectors, body) => {
          for (const name of (MAY_UNDO.test(body) && selectors.match(NAME)) || [])
            undoing.set(name, (undoing.get(name) ?? new Set<string>()).add(body));
        });
    }
    return [`#${id}`, ...classes.split(/\s+/).map((name) => `.${name}`)].some((name) => {
      const bodies = this.#undoing!.get(name) ?? new Set<string>();
      return bodies.size > matched.length || [...bodies].some((body) => !matched.some((rule) => rule.body === body));
    });
  }

  /** Notes the names of an element and of those around it. */
  #noteNames(element: Element): void {
    for (; element.parent && this.#classesOf[element.index] === undefined; element = element.parent) {
      const { id, class: classes } = element.attributes;
      if (id) bucketIn(this.#byId, id);
      this.#classesOf[element.index] = classes ? this.#bucketsOf(classes) : NO_BUCKETS;
    }
  }

  #bucketsOf(classes: string): Bucket[] {
    let buckets = this.#byClassAttribute.get(classes);
    if (buckets) return buckets;
    this.#byClassAttribute.set(classes, (buckets = []));
    const names = /[\t\n\r]/.test(classes) ? classes.split(/\s+/) : classes.split(' ');
    for (let i = 0; i < names.length; i++) buckets.push(bucketIn(this.#byClass, names[i]));
    return buckets;
  }

  #add(selectors: string, body: string, inLayer: boolean, host: string | undefined): void {
    if ((!selectors.includes(',') && this.#isForOtherPages(selectors)) || !MAY_MATTER.test(body)) return;
    let declarations: Declarations | undefined;
    let mayCamouflage: boolean | undefined;
    let importance: number | undefined;
    const parts = splitSelectors(selectors);
    for (let i = 0; i < parts.length; i++) {
      const selector = host ? `${host} ${parts[i].trim()}` : parts[i].trim();
      if (selector.length > MAX_SELECTOR_LENGTH || (parts.length > 1 && this.#isForOtherPages(selector))) continue;
      const place = UNSUPPORTED.test(selector) ? undefined : this.#placeOf(selector);
      if (!place) continue;
      mayCamouflage ??= SIGN_OF_CAMOUFLAGE.test(body);
      declarations ??= parseDeclarations(body) ?? (mayCamouflage ? new Declarations() : undefined);
      if (!declarations || (importance === undefined && !isValid(selectors))) return;
      importance ??= /display\s*:[^;:]{0,40}!important/.test(body) ? 2e6 : inLayer ? 0 : 1e6;
      const rank = (importance + place.specificity) * 1e7 + this.#count++;
      const matches = /^[.#]?[\w-]+$/.test(selector) ? ALWAYS : undefined;
      let needs = 0;
      for (const bucket of place.others) needs |= bucket.bit ||= 1 << this.#bitsGiven++;
      const { rules } = place.own;
      if (rules.push({ rank, declarations, selector, body, mayCamouflage, needs, matches }) > MAX_RULES_PER_KEY)
        rules.shift();
    }
  }

  /** Most selectors start with a class that the page lacks. They need no closer look. */
  #isForOtherPages(selector: string): boolean {
    FIRST_CLASS.lastIndex = 0;
    return FIRST_CLASS.test(selector) && !this.#byClass.has(selector.slice(1, FIRST_CLASS.lastIndex));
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
      const isId = match[0][0] === '#';
      const name = match[0].slice(1);
      const bucket = (isId ? this.#byId : this.#byClass).get(name.includes('\\') ? name.replaceAll('\\', '') : name);
      if (!bucket) return undefined;
      named.push(bucket);
      lastAt = match.index;
      specificity += isId ? 1e4 : 100;
    }
    specificity += plain.match(/(?:^|[\s>])[a-z]/gi)?.length ?? 0;
    const subjectAt = Math.max(plain.lastIndexOf(' '), plain.lastIndexOf('>'), plain.lastIndexOf('\n')) + 1;
    if (lastAt >= subjectAt) return { own: named.pop()!, others: named, specificity };
    const tag = /^[a-z][\w-]*/i.exec(plain.slice(subjectAt))?.[0];
    return tag ? { own: bucketIn(this.#byTag, tag.toLowerCase()), others: named, specificity } : undefined;
  }
}

function hasOwnText({ children }: Element): boolean {
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (
      child.tag === undefined ? child.text.length > 1 || child.text > ' ' : child.tag === 'img' && formulaInImage(child)
    )
      return true;
  }
  return false;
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
  for (let i = 0; i < bucket.rules.length; i++) {
    const rule = bucket.rules[i];
    if (rule.needs & ~bits) continue;
    rule.matches ??= compileSelector(rule.selector);
    if (!rule.matches(element)) continue;
    found = withItem(found, rule);
    // A few rules are put in order much faster as they come than by `sort`.
    for (let at = found.length - 1; at > 0 && found[at - 1].rank > rule.rank; at--) {
      found[at] = found[at - 1];
      found[at - 1] = rule;
    }
  }
  return found;
}
