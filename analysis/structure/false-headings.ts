import type { Unit } from '../page/types.ts';

const BYLINE =
  /^(?:(?:[Ee]dited |[Ww]ritten |[Pp]osted )?[Bb]y:? \p{Lu}[\p{L}.]* \p{Lu}|(?:Author|Posted|Published|Updated|LAST UPDATED): ?\S|Last (?:[Uu]pdated|[Mm]odified|[Rr]evised)\b)|\b\d+ min(?:ute)?s? read\b/u;
/** With a heading tag, each of these may well name a section, as a date does in a changelog. */
const UNTAGGED_LABELS = [
  /^(?:figure|fig\.) \d/i,
  /^(?:note|tip|warning|caution|important|todo|for immediate release):?$/i,
  /^dear \S.*[,:]$/i,
  /^(?:\w+day,? )?(?:[a-z]{3,9}\.? \d\d?|\d\d?[ -][a-z]{3,9})[,. -]+\d{4}$/i,
];

/** A byline, a date, a picture's caption, a note's label or a letter's greeting: each stands out as a heading does. */
export function onlyLooksLikeHeading({ text, headingTag }: Unit): boolean {
  return BYLINE.test(text) || (headingTag === 0 && UNTAGGED_LABELS.some((label) => label.test(text)));
}
