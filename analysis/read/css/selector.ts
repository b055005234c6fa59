import { createRequire } from 'node:module';
import type { AttributeSelector, PseudoSelector, Selector } from 'css-what';
import type { Element } from '../types.ts';

// Importing a CommonJS package would make Node scan it for its exports first.
const { parse } = createRequire(import.meta.url)('css-what') as typeof import('css-what');

export type Matcher = (element: Element) => boolean;

/** A test of the element at hand, or a move to the elements around it. */
type Step = Matcher | 'child' | 'descendant';

const NEVER: Matcher = () => false;

/** Attributes whose values match in any letter case, as in ALIGN=CENTER. */
const CASELESS = /^(?:align|bgcolor|color|face|lang|rel|type)$/;

const COMPARISONS: Record<string, ((own: string, wanted: string) => boolean) | undefined> = {
  exists: () => true,
  equals: (own, wanted) => own === wanted,
  element: hasWord,
  start: (own, wanted) => own.startsWith(wanted),
  end: (own, wanted) => own.endsWith(wanted),
  any: (own, wanted) => own.includes(wanted),
  hyphen: (own, wanted) => `${own}-`.startsWith(`${wanted}-`),
};

/**
 * Knows tags, ids, classes, attributes, children, descendants, `:not`, `:is`, `:where` and `:link`. A rule is tried on
 * few elements, so css-select, which compiles a regular expression for each class, would cost more than all the matches.
 */
export function compileSelector(selector: string): Matcher {
  try {
    return anyOf(parse(selector));
  } catch {
    // Browsers, too, ignore a selector that they cannot read.
    return NEVER;
  }
}

const ESCAPES_AND_STRINGS = /\\[\da-f]{1,6} ?|\\.|\[[^[\]]*\]|"[^"]*"/gi;
const MISSPELT = /[;&<{}!@$%/?=\]]|[.#](?![\w\u0080-\uffff-])|[.#]-?\d|(?:^|[,>+~])\s*(?:[,>+~]|$)/;
const PSEUDO = /:([\w-]+)/g;
const KNOWN_PSEUDO =
  /^(?:-webkit-|(?:first|last|only|nth|focus|read|user|placeholder|host|view-transition)\b|(?:not|is|where|has|link|any-link|visited|hover|active|target|root|scope|empty|before|after|checked|disabled|enabled|required|optional|valid|invalid|default|defined|indeterminate|in-range|out-of-range|lang|dir|open|modal|popover-open|fullscreen|autofill|marker|selection|backdrop|part|slotted|file-selector-button|details-content)$)/i;

/** A browser drops a whole rule if it cannot read one selector of its list, such as one meant for another browser. */
export function isValid(selectors: string): boolean {
  const plain = selectors.replace(ESCAPES_AND_STRINGS, 'x').replace(/\([^()]*\)/g, '');
  return !MISSPELT.test(plain) && (plain.match(PSEUDO) ?? []).every((name) => KNOWN_PSEUDO.test(name.slice(1)));
}

function anyOf(selectors: Selector[][]): Matcher {
  const matchers = selectors.map((tokens): Matcher => {
    const steps = tokens.map(stepOf);
    return (element) => matchFrom(steps, steps.length - 1, element) === 'yes';
  });
  return matchers.length === 1 ? matchers[0] : (element) => matchers.some((matches) => matches(element));
}

/** Reads from right to left. 'never' says that no element further up can match, so not every combination is tried. */
function matchFrom(steps: Step[], at: number, element: Element): 'yes' | 'no' | 'never' {
  for (; at >= 0; at--) {
    const step = steps[at];
    if (typeof step === 'string') {
      for (let above = element.parent; above?.parent && at > 0; above = above.parent) {
        const verdict = matchFrom(steps, at - 1, above);
        if (verdict !== 'no' || step === 'child') return verdict;
      }
      return 'never';
    }
    if (!step(element)) return 'no';
  }
  return 'yes';
}

function stepOf(token: Selector): Step {
  if (token.type === 'child') return 'child';
  if (token.type === 'descendant') return 'descendant';
  if (token.type === 'attribute') return attributeTest(token);
  if (token.type === 'pseudo') return pseudoClassTest(token);
  if (token.type !== 'tag') return token.type === 'universal' ? () => true : NEVER;
  const tag = token.name.toLowerCase();
  return (element) => element.tag === tag;
}

function attributeTest({ name, action, value, ignoreCase }: AttributeSelector): Matcher {
  const compare = COMPARISONS[action];
  if (!compare || (value === '' && action !== 'exists' && action !== 'equals')) return NEVER;
  const key = name.toLowerCase();
  const isCaseless = ignoreCase === true || (ignoreCase === null && CASELESS.test(key));
  const wanted = isCaseless ? value.toLowerCase() : value;
  return ({ attributes }) => {
    const own = attributes[key];
    return typeof own === 'string' && compare(isCaseless ? own.toLowerCase() : own, wanted);
  };
}

function hasWord(list: string, word: string): boolean {
  for (let at = list.indexOf(word); at >= 0; at = list.indexOf(word, at + 1)) {
    const end = at + word.length;
    if ((at === 0 || list[at - 1] <= ' ') && (end === list.length || list[end] <= ' ')) return true;
  }
  return false;
}

function pseudoClassTest({ name, data }: PseudoSelector): Matcher {
  if (name === 'link') return ({ tag, attributes }) => tag === 'a' && attributes.href !== undefined;
  if (!Array.isArray(data) || !/^(?:not|is|where)$/.test(name)) return NEVER;
  const matches = anyOf(data);
  // Without these, each level of nesting would multiply the work by the page's depth.
  const verdicts = new Map<Element, boolean>();
  return (element) => {
    if (!verdicts.has(element)) verdicts.set(element, matches(element));
    return verdicts.get(element) !== (name === 'not');
  };
}
