import { collapseSpace, textOf } from '../elements.ts';
import { NO_ATTRIBUTES } from '../html/attributes.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';
import type { Element, TextNode } from '../types.ts';

// Styles that leave text in the page and out of sight, which is how pages speak to language models alone.

/** A rule without any of these can hide text only by a colour that is also its background. */
export const SIGN_OF_CAMOUFLAGE =
  /font-size:\s*[01](?:\.\d+)?p[xt]|(?:font-size|opacity|(?<!line-|min-)height|(?<!er-|min-)width):\s*\.?0(?![.\d]*[1-9])|-\d{4}|scale\(0\)|inset\(|color:\s*(?:transparent|rgba\([\d\s,]{5,20}0\s*\))/i;
const TWO_COLOURS = /^(?=[^]*background)[^]*(?<!-)color/i;

// Each trick is tried on declarations without spaces, between semicolons.

/** These two hide a whole box, whatever the styles within it. */
const REMOVED = /;(?:top|margin-left|right):-\d{4}|;transform:scale\(0\);|;clip-path:inset\((?:50|100)%\);/;
const SHUT = /^(?=.*;overflow:hidden;).*;(?:max-)?(?:height|width):0[a-z]*;/;
/** Most boxes have no word of those two, and their styles need not be put in order. */
const MAY_HIDE_BOX = /-\d{4}|scale\(|inset\(|overflow\s*:/i;
const TRICKS = [
  REMOVED,
  SHUT,
  /;font-size:(?:0*\.?0+[a-z%]*|[01](?:\.\d+)?p[xt]);/,
  /;text-indent:-\d{4}/,
  // Letters may be cut out of a picture, drawn by their outline or shadow, or laid over a picture of themselves.
  /^(?!.*(?:-clip|stroke|shadow|:absolute)).*;color:(?:transparent|rgba\((?:\d+,){3}0\));/,
  /^(?=.*;color:([^;]{3,30});)(?!.*;color:(?:inherit|initial|unset|revert)).*;background:\1;/,
];
/** Text that will fade in has a style that moves. */
const FADED_OUT = /^(?!.*(?:transform|transition|animation|filter)).*;opacity:0(?:\.0+)?;/;
const WILL_OPEN = /transition|animation/;
/** Utility classes keep the style that hides apart from the one that shows. */
const SHOWN_BY_CLASS = /clip|gradient|stroke|anim|transition|fade|reveal|hover/i;
/** A sheet also hides short labels behind icons and logos, and those still name them. */
const SHORTEST_SENTENCE = 30;
const BARE_TAG = /^(?:p|div|span|br|[biu]|em|strong|small)$/;

/** A rule with one of these may undo a trick, now or when a script adds a class. */
export const MAY_UNDO = /opacity|height|width|anim|transition|transform|background|color|font|clip|indent/i;

/** What sets letters off from a background of their own colour, or lays them over something else. */
const SETS_OFF = /background(?!(?:-color)?\s*:\s*(?:transparent|none))|shadow|stroke|absolute|fixed/i;
const WHITE = /^(?:white|#?fff(?:fff)?|rgb\(255, ?255, ?255\))$/;
const BLACK = /^(?:black|#?000(?:000)?|rgb\(0, ?0, ?0\))$/;
/** The colour of a box's first plain sentence is kept, as each of its children may ask for it. */
const usualColours = new WeakMap<Element, string | undefined>();

/** Declarations as the tricks expect them, with only the value of each property that wins. */
function inForce(css: string): string {
  const declarations = `;${css};`
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/;background-(?:color|image):/g, ';background:')
    .replace(/;font:/g, ';font-size:font ')
    .replace(/:(?:white|#ffffff)(?=[;!])/g, ':#fff')
    .split(';')
    .sort((a, b) => Number(a.endsWith('!important')) - Number(b.endsWith('!important')));
  const values = new Map(declarations.map((one) => [one.split(':', 1)[0], one.replace('!important', '')]));
  return `;${[...values.values()].join(';')};`;
}

function hasOwnWords({ children }: Element, length: number): boolean {
  return children.some(
    (child) => child.tag === undefined && child.text.trim().length >= length && /\p{L}/u.test(child.text),
  );
}

function holdsSentence(element: Element): boolean {
  return collapseSpace(textOf(element)).length >= SHORTEST_SENTENCE;
}

/** Whether an element holds only words and bare tags, which have no class or style by which to show again. */
function isBareWithin({ children }: Element, levels = 3): boolean {
  return children.every(
    (child) =>
      child.tag === undefined ||
      (levels > 0 && child.attributes === NO_ATTRIBUTES && BARE_TAG.test(child.tag) && isBareWithin(child, levels - 1)),
  );
}

/**
 * Whether an element's `style`, or that and the `rules` for it, make its text invisible. A box around other elements
 * must hold a sentence. Its size and colour of text count only if these are bare, as others may set their own.
 */
export function isCamouflaged(element: Element, rules?: { body: string }[]): boolean {
  const { style = '', class: classes, id } = element.attributes;
  const bySheet = rules !== undefined && !SHOWN_BY_CLASS.test(classes ?? '');
  const isBox = !hasOwnWords(element, bySheet ? SHORTEST_SENTENCE : 1);
  if (!bySheet && !SIGN_OF_CAMOUFLAGE.test(style) && !TWO_COLOURS.test(style)) return false;
  const bodies = [...(bySheet ? rules.map(({ body }) => body) : []), style];
  const isWrapper = isBox && !isBareWithin(element);
  if (isWrapper && !bodies.some((body) => MAY_HIDE_BOX.test(body))) return false;
  const css = inForce(bodies.filter(({ length }) => length <= MAX_NAME_LENGTH).join(';'));
  if (isBox && WILL_OPEN.test(css)) return false;
  // A script finds what it will open or fade in by a class or an id, or has wrapped it in a box for that purpose.
  const isNamed = Boolean(classes || id);
  const mayFadeIn = !bySheet && (isBox || isNamed);
  // Padding gives a box without a height the shape of the video in it.
  const isHidden = isWrapper
    ? REMOVED.test(css) || (SHUT.test(css) && !isNamed && !css.includes('padding'))
    : TRICKS.some((trick) => trick.test(css)) || (!mayFadeIn && FADED_OUT.test(css));
  return isHidden && (!isBox || holdsSentence(element));
}

export function isSameColour(first: string, second: string): boolean {
  return first === second || (WHITE.test(first) && WHITE.test(second)) || (BLACK.test(first) && BLACK.test(second));
}

/**
 * Whether a sentence that has the colour of the background around it is lost in that. Most such text lies on a picture,
 * so it counts only if a sentence in the usual colour stands on the same ground. `css` is the element's own.
 */
export function blendsIn(
  element: Element,
  colour: string,
  css: string,
  colourOf: (paragraph: Element) => string,
): boolean {
  if (SETS_OFF.test(css) || !isBareWithin(element) || !holdsSentence(element)) return false;
  const parent = element.parent!;
  if (!usualColours.has(parent)) {
    const plain = parent.children.find(isPlainSentence);
    // The box's own words have the colour that the element has left, so any other name for it will do.
    usualColours.set(parent, plain && (plain.tag === undefined ? 'inherit' : colourOf(plain)));
  }
  return !isSameColour(usualColours.get(parent) ?? colour, colour);
}

function isPlainSentence(node: Element | TextNode): boolean {
  if (node.tag === undefined) return node.text.trim().length >= SHORTEST_SENTENCE;
  return node.tag === 'p' && node.attributes === NO_ATTRIBUTES && hasOwnWords(node, SHORTEST_SENTENCE);
}
