import type { Unit } from '../read/types.ts';

const BYLINE =
  /^(?:(?:[Ee]dited |[Ww]ritten |[Pp]osted )?[Bb]y:? \p{Lu}[\p{L}.]* \p{Lu}|(?:Author|Posted|Published|Updated|LAST UPDATED): ?\S|Last (?:[Uu]pdated|[Mm]odified|[Rr]evised)\b)|\b\d+ min(?:ute)?s? read\b/u;
const DATE = /^(?:\w+day,? )?(?:[a-z]{3,9}\.? \d\d?|\d\d?[ -][a-z]{3,9})[,. -]+\d{4}$/i;
const PRICE = /^[$€£¥] ?\d[\d.,]*(?: ?(?:\/|per ).{1,20})?$/;
/** "Figure 4.7", in any language. */
const NUMBERED_PICTURE = /^\p{L}{1,10}\.? \d+\.\d/u;
const LEAST_MENU_LINKS = 3;
const COMMAND = /^[$#>] |^\S+ +--?\w/;
const LABEL =
  /^(?:(?:figure|fig\.) \d|(?:note|tip|warning|caution|important|todo|for immediate release)[:.]?$|dear \S.*[,:]$)/i;

/** A picture's caption, a note's label or a letter's greeting. */
export function isLabel(text: string): boolean {
  return LABEL.test(text);
}

export function isByline(text: string): boolean {
  return BYLINE.test(text);
}

export function isDate(text: string): boolean {
  return DATE.test(text);
}

/** A row of links with bars between them. */
export function isMenu({ links = [], linkShare, text }: Unit): boolean {
  return links.length >= LEAST_MENU_LINKS && linkShare > 0.7 && /[|·•]/.test(text);
}

export function isPrice(text: string): boolean {
  return PRICE.test(text);
}

/**
 * Whether a line only stands out as a heading does. In a series of lines that look alike, "By Product Type" and a
 * diary's dates are headings after all.
 */
export function onlyLooksLikeHeading(unit: Unit, inSeries: boolean): boolean {
  const { text, headingTag, look, images } = unit;
  if (isPrice(text)) return true;
  if (headingTag > 0) return !inSeries && isByline(text);
  if (isMenu(unit)) return true;
  const isCaption = images > 0 && NUMBERED_PICTURE.test(text);
  const isCommand = look.fontFamily === 'monospace' && COMMAND.test(text);
  return isByline(text) || isLabel(text) || isCaption || isCommand || (!inSeries && DATE.test(text));
}
