import { collapseSpace, textOf } from '../elements.ts';
import { NO_ATTRIBUTES } from '../html/attributes.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';
import type { Element } from '../types.ts';

// Styles that leave text in the page and out of sight, which is how pages speak to language models alone.

/** A rule without any of these can hide text only by a colour that is also its background. */
export const SIGN_OF_CAMOUFLAGE =
  /font-size:\s*[01](?:\.\d+)?p[xt]|(?:font-size|opacity|(?<!line-|min-)height|(?<!er-|min-)width):\s*\.?0(?![.\d]*[1-9])|-\d{4}|scale\(0\)|inset\(|color:\s*(?:transparent|rgba\([\d\s,]{5,20}0\s*\))/i;
const TWO_COLOURS = /^(?=[^]*background)[^]*(?<!-)color/i;

/** Each is tried on declarations without spaces, between semicolons. */
const TRICKS = [
  /;font-size:(?:0*\.?0+[a-z%]*|[01](?:\.\d+)?p[xt]);/,
  /;(?:text-indent|top|margin-left|right):-\d{4}/,
  /;transform:scale\(0\);|;clip-path:inset\((?:50|100)%\);/,
  /^(?=.*;overflow:hidden;).*;(?:max-)?(?:height|width):0[a-z]*;/,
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
 * counts only if these are bare and hold a sentence, as others may set their own size and colour.
 */
export function isCamouflaged(element: Element, rules?: { body: string }[]): boolean {
  const { style = '', class: classes, id } = element.attributes;
  const bySheet = rules !== undefined && !SHOWN_BY_CLASS.test(classes ?? '');
  const isBox = !hasOwnWords(element, bySheet ? SHORTEST_SENTENCE : 1);
  if (isBox && !isBareWithin(element)) return false;
  if (!bySheet && !SIGN_OF_CAMOUFLAGE.test(style) && !TWO_COLOURS.test(style)) return false;
  if (isBox && collapseSpace(textOf(element)).length < SHORTEST_SENTENCE) return false;
  const bodies = [...(bySheet ? rules.map(({ body }) => body) : []), style];
  const css = inForce(bodies.filter(({ length }) => length <= MAX_NAME_LENGTH).join(';'));
  if (isBox && WILL_OPEN.test(css)) return false;
  // A script finds the text that it will fade in by a class or an id, or has wrapped it in a box for that purpose.
  const mayFadeIn = !bySheet && (isBox || Boolean(classes || id));
  return TRICKS.some((trick) => trick.test(css)) || (!mayFadeIn && FADED_OUT.test(css));
}
