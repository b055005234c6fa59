import { KNOWN_TAGS } from '../html/tags.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';
import type { Element, Look } from '../types.ts';
import { firstFamily, parseDeclarations, type Declarations } from './declarations.ts';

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
  big: 'font-size:larger',
  'small sub sup': 'font-size:smaller',
  center: 'text-align:center',
  table: 'text-align:start',
  'code kbd samp tt': 'font-family:monospace',
  'pre xmp': 'font-family:monospace;white-space:pre',
};

/** What a browser does with each tag before the page's own styles. */
export const TAG_DEFAULTS = new Map<string, Declarations>();
for (const [name, { block }] of KNOWN_TAGS) if (block) TAG_DEFAULTS.set(name, { display: 'block' });
for (const [names, css] of Object.entries(BROWSER_STYLES)) {
  for (const name of names.split(' ')) TAG_DEFAULTS.set(name, { ...TAG_DEFAULTS.get(name), ...parseDeclarations(css) });
}

const FONT_TAG_PIXELS = [10, 10, 13, 16, 18, 24, 32, 48];

/** The look that older pages give with `<font>`, `align` and `bgcolor`. */
export function presentationalHints({ tag, attributes }: Element): Declarations | undefined {
  const { align, bgcolor } = attributes;
  if (tag !== 'font' && align === undefined && bgcolor === undefined) return undefined;
  const look: Partial<Look> = {};
  if (align && tag !== 'table') look.centered = /center|middle/i.test(align);
  if (bgcolor) look.background = bgcolor.slice(0, MAX_NAME_LENGTH).toLowerCase();
  if (tag !== 'font') return { look };
  const { color, face, size = '' } = attributes;
  if (color) look.color = color.toLowerCase();
  if (face) look.fontFamily = firstFamily(face);
  const step = Number.parseInt(size) + (/^\s*[+-]/.test(size) ? 3 : 0);
  return { look, pixels: FONT_TAG_PIXELS[Math.max(0, Math.min(7, step))] };
}

const HIDING_CLASS =
  /(?:^|\s)(?:hidden|hide|d-none|is-hidden|sr-only|visually-?hidden|screen-reader-(?:text|only)|skip-(?:link|to-[\w-]+)|(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none|hidden-lg|visible-xs|mobile-only)(?:\s|$)/;
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table)/;
const BOLD_CLASS = /(?:^|\s)(?:(?:font|fw|font-weight|text)-)?(?:semi|extra)?bold(?:text)?(?:\s|$)/;
const SIZE_CLASS = /(?:^|\s)text-(xs|sm|lg|[2-6]?xl)(?:\s|$)/;
const CLASS_PIXELS: Record<string, number> = { xs: 12, sm: 14, lg: 18, xl: 20, '2xl': 24, '3xl': 30 };
const ANY_CONVENTION = /hid|none|only|bold|text|skip-|visible-/;

/** What class names that the common CSS frameworks share would do. They stand in for linked sheets, which are not fetched. */
export function conventionalStyle(classes: string): Declarations | undefined {
  if (!ANY_CONVENTION.test(classes)) return undefined;
  if (HIDING_CLASS.test(classes) && !SHOWN_WHEN_WIDE.test(classes)) return { display: 'none' };
  const size = SIZE_CLASS.exec(classes)?.[1];
  const look = BOLD_CLASS.test(classes) ? { bold: true } : undefined;
  return size || look ? { look, pixels: size ? (CLASS_PIXELS[size] ?? 36) : undefined } : undefined;
}
