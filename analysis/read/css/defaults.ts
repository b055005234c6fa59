import { KNOWN_TAGS } from '../html/tags.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';
import type { Element } from '../types.ts';
import { Declarations, firstFamily, parseDeclarations } from './declarations.ts';

const BROWSER_STYLES: Record<string, string> = {
  h1: 'font-size:2em;font-weight:bold',
  h2: 'font-size:1.5em;font-weight:bold',
  h3: 'font-size:1.17em;font-weight:bold',
  h4: 'font-weight:bold',
  h5: 'font-size:.83em;font-weight:bold',
  h6: 'font-size:.67em;font-weight:bold',
  'b strong': 'font-weight:bold',
  th: 'font-weight:bold;text-align:center',
  'address cite dfn em i var': 'font-style:italic',
  u: 'text-decoration:underline',
  'del s strike': 'text-decoration:line-through',
  big: 'font-size:larger',
  'small sub': 'font-size:smaller',
  sup: 'font-size:smaller;vertical-align:super',
  center: 'text-align:center',
  table: 'text-align:start',
  'code kbd samp tt': 'font-family:monospace',
  'pre xmp': 'font-family:monospace;white-space:pre',
};

/** What a browser does with each tag before the page's own styles. */
export const TAG_DEFAULTS = new Map<string, Declarations>();
for (const [name, { block }] of KNOWN_TAGS) if (block) TAG_DEFAULTS.set(name, parseDeclarations('display:block')!);
for (const [names, css] of Object.entries(BROWSER_STYLES)) {
  for (const name of names.split(' '))
    TAG_DEFAULTS.set(name, parseDeclarations(KNOWN_TAGS.get(name)?.block ? `display:block;${css}` : css)!);
}

const FONT_TAG_PIXELS = [10, 10, 13, 16, 18, 24, 32, 48];

/** The look that older pages give with `<font>`, `align` and `bgcolor`. */
export function presentationalHints({ tag, attributes }: Element): Declarations | undefined {
  const { align, bgcolor } = attributes;
  if (tag !== 'font' && align === undefined && bgcolor === undefined) return undefined;
  const hints = new Declarations();
  if (align && tag !== 'table') hints.centered = /center|middle/i.test(align);
  if (bgcolor) hints.background = bgcolor.slice(0, MAX_NAME_LENGTH).toLowerCase();
  if (tag !== 'font') return hints;
  const { color, face, size = '' } = attributes;
  if (color) hints.color = color.toLowerCase();
  if (face) hints.fontFamily = firstFamily(face);
  const step = Number.parseInt(size) + (/^\s*[+-]/.test(size) ? 3 : 0);
  if (!Number.isNaN(step)) hints.fontSize = FONT_TAG_PIXELS[Math.max(0, Math.min(7, step))];
  return hints;
}

const HIDING_CLASS =
  /(?:^|\s)(?:hidden|hide|d-none|is-hidden|(?:tablesaw|table)-cell-label|enlighter-(?:raw|origin)|skip-(?:link|to-[\w-]+)|(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none|hidden-lg|visible-xs|mobile-only)(?:\s|$)/;
export const FOR_SCREEN_READERS =
  /(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-(?:text|only)|(?:a-)?offscreen)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/;
const BOLD_CLASS = /(?:^|\s)(?:(?:font|fw|font-weight|text)-)?(?:semi|extra)?bold(?:text)?(?:\s|$)/;
const STRUCK_CLASS = /(?:^|\s)(?:(?:text-decoration-)?line-through|(?:text-)?strike-?through)(?:\s|$)/;
const SIZE_CLASS = /(?:^|\s)text-(xs|sm|lg|[2-6]?xl)(?:\s|$)/;
const CLASS_PIXELS: Record<string, number> = { xs: 12, sm: 14, lg: 18, xl: 20, '2xl': 24, '3xl': 30 };
const ANY_CONVENTION = /hid|none|only|bold|through|text|skip-|visible-|screen|cell-label|enlighter-/;

/** What class names that the common CSS frameworks share would do. They stand in for linked sheets, which are not fetched. */
export function conventionalStyle(classes: string): Declarations | undefined {
  if (!ANY_CONVENTION.test(classes)) return undefined;
  const style = new Declarations();
  style.unseen = FOR_SCREEN_READERS.test(classes);
  if ((style.unseen || HIDING_CLASS.test(classes)) && !SHOWN_WHEN_WIDE.test(classes)) style.display = 'none';
  else {
    const size = SIZE_CLASS.exec(classes)?.[1];
    if (size) style.fontSize = CLASS_PIXELS[size] ?? 36;
    if (BOLD_CLASS.test(classes)) style.bold = true;
    if (STRUCK_CLASS.test(classes)) style.struck = true;
    if (!size && !style.bold && !style.struck) return undefined;
  }
  return style;
}
