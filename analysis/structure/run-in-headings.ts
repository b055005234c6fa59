import type { Page, Unit } from '../read/types.ts';
import { isByline, isLabel } from './false-headings.ts';
import { numberingOf } from './numbering.ts';
import type { Role } from './types.ts';

const LEAD_LENGTH = { least: 3, most: 90 };
const LEAST_REST = 30;
/** An author who uses run-in headings uses them throughout. */
const LEAST_LEADS = 3;
const LEGAL_TITLE =
  /\b(?:privacy|(?:cookie|use) polic|terms (?:of (?:use|service|sale|business|hire)|(?:and|&) conditions)|terms(?:$| [-–|])|conditions of|legal(?:$| [-–|]| notice)|(?:user|service|licen[cs]e) agreement|bylaws|datenschutz|agb\b)/im;

/**
 * The paragraphs whose emphasised opening words are a heading. Contracts and policies name their clauses so. Elsewhere
 * such words only stress a point, or name who speaks.
 */
export function findRunInHeadings(page: Page, roles: Role[]): number[] {
  const { units } = page;
  const leads: number[] = [];
  for (let i = 0; i < units.length; i++) if (roles[i] === 'text' && opensWithName(units[i])) leads.push(i);
  if (leads.length < LEAST_LEADS) return [];
  if (hasLegalTitle(page, roles.indexOf('headline'))) return leads;
  const clauses = leads.filter((i) => (numberingOf(units[i].text)?.depth ?? 0) > 1);
  return clauses.length < LEAST_LEADS ? [] : clauses;
}

export function hasLegalTitle({ units, meta }: Page, headline: number): boolean {
  return LEGAL_TITLE.test(`${meta.title}\n${units[headline]?.text}`);
}

function opensWithName({ text, leadLength, block, listDepth }: Unit): boolean {
  if (leadLength < LEAD_LENGTH.least || leadLength > LEAD_LENGTH.most || text.length < leadLength + LEAST_REST)
    return false;
  const lead = text.slice(0, leadLength);
  // The mark after the words may be on either side of the emphasis.
  const isSetOff = /[.:–—]| -/.test(text.slice(leadLength - 1, leadLength + 2));
  return (
    isSetOff && block === 'paragraph' && listDepth === 0 && /\p{L}{3}/u.test(lead) && !isLabel(lead) && !isByline(text)
  );
}
