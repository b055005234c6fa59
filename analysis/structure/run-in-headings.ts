import type { Page } from '../page/types.ts';
import { onlyLooksLikeHeading } from './false-headings.ts';
import { numberingOf } from './numbering.ts';
import type { Role } from './types.ts';

const LEAD_LENGTH = { least: 3, most: 90 };
const LEAST_REST = 30;
/** An author who uses run-in headings uses them throughout. */
const LEAST_LEADS = 3;
const LEGAL_TITLE = /\b(?:privacy|terms|policy|legal|agreement|licen[cs]e|conditions|bylaws|datenschutz|agb)\b/i;

/**
 * The paragraphs whose emphasised opening words are a heading over the rest of them. Contracts and policies name their
 * clauses so. Elsewhere such words only stress a point.
 */
export function findRunInHeadings({ units, meta }: Page, roles: Role[]): number[] {
  const leads: number[] = [];
  units.forEach(({ text, leadLength, headingTag, block, listDepth }, i) => {
    if (leadLength < LEAD_LENGTH.least || leadLength > LEAD_LENGTH.most || text.length < leadLength + LEAST_REST)
      return;
    // The mark after the words may be on either side of the emphasis.
    const isSetOff = /[.:–—]| -/.test(text.slice(leadLength - 1, leadLength + 2));
    if (
      isSetOff &&
      roles[i] === 'text' &&
      headingTag === 0 &&
      block === 'paragraph' &&
      listDepth === 0 &&
      /\p{L}{3}/u.test(text.slice(0, leadLength)) &&
      !onlyLooksLikeHeading(units[i])
    )
      leads.push(i);
  });
  if (leads.length < LEAST_LEADS) return [];
  if (LEGAL_TITLE.test(`${meta.title} ${units[roles.indexOf('headline')]?.text}`)) return leads;
  const clauses = leads.filter((i) => (numberingOf(units[i].text)?.depth ?? 0) > 1);
  return clauses.length < LEAST_LEADS ? [] : clauses;
}
