import type { Unit } from '../../read/types.ts';
import { isByline, isDate, isPrice, onlyLooksLikeHeading } from '../false-headings.ts';
import { opensAnswer } from '../heading-rules.ts';
import { SHORT_LINE } from './content-roles.ts';
import type { HeadingSearch } from './heading-features.ts';
import { labelsCallout } from './purposes.ts';
import { ENDINGS } from './wording.ts';

// Kinds of line that are too rare in the labels for the trees to learn, and that need no score.

/** The trees take a line of digits for a date or a price, but under a heading tag these head a changelog's entries. */
const RELEASE_NAME = /^\[?(?:v|version |release )?\d+\.\d+(?:\.\d|\]?$|\]? [-–(] ?\d)|^\d{4}-\d\d-\d\d\b/i;
/** More than bold alone gives. */
const LARGE_EMPHASIS = 2;
const STANDFIRST_NAME = /standfirst|sub-?(?:title|headline)|\b(?:dek|deck|lede|tagline)\b/i;

/**
 * Whether a line with content after it is a heading: a link to itself, a release, a diary's date, a FAQ's question, or a plan's name
 * above its price.
 */
export function isRuledIn(search: HeadingSearch, i: number, isContent: boolean): boolean {
  const [unit, next] = [search.survey.page.units[i], search.survey.page.units[i + 1]];
  const isLink = unit.linkShare - unit.innerLinkShare >= 0.5;
  if (linksToItself(unit) && next.text.length > SHORT_LINE) return !isRuledOut(search, i);
  if (!isContent) return false;
  if (unit.headingTag > 0 && RELEASE_NAME.test(unit.text)) return isLink || search.candidates[i].peers.members > 1;
  const isLarge = search.emphasis[i] >= LARGE_EMPHASIS && search.emphasis[i + 1] < 1;
  if (isLarge && search.candidates[i].peers.members > 2 && isDate(unit.text)) return next.text.length > SHORT_LINE;
  return !isLink && (opensAnswer(unit, next) || (unit.headingTag > 0 && next.headingTag > 0 && isPrice(next.text)));
}

function linksToItself({ text, innerLinkShare, links, anchor, block }: Unit): boolean {
  return (
    innerLinkShare > 0.9 && block === 'paragraph' && links?.[0].href === `#${anchor}` && /^\p{L}{2}\D*$/u.test(text)
  );
}

export function isRuledOut(search: HeadingSearch, i: number): boolean {
  const { survey, candidates, emphasis } = search;
  const unit = survey.page.units[i];
  // A blog's dates are a series too, but each has a post's title under it.
  const inSeries = candidates[i].peers.members > 1 && (unit.headingTag > 0 || emphasis[i + 1] < 1);
  return (
    onlyLooksLikeHeading(unit, inSeries) ||
    isStandfirst(search, i, inSeries) ||
    labelsCallout(survey.regionOf[i], i, unit)
  );
}

/** Prose above the text sums the page up, whatever its tag. With siblings, it must be a long sentence. */
function isStandfirst(search: HeadingSearch, i: number, inSeries: boolean): boolean {
  const { survey, headline, candidates, proseLinesBefore } = search;
  if (candidates[i].numbering || proseLinesBefore[i] > proseLinesBefore[headline + 1]) return false;
  const { length, ending } = survey.wordings[i];
  const isSentence = ending === ENDINGS.sentence;
  if (headline < 0 || i !== headline + 1) return !inSeries && isSentence && length > SHORT_LINE / 2;
  const isLong = length > SHORT_LINE && ending !== ENDINGS.question;
  const isNamed = STANDFIRST_NAME.test(survey.regionOf[i].element.attributes.class ?? '');
  const isOverByline = isByline(survey.page.units[i + 1]?.text ?? '');
  return isNamed || (inSeries ? isSentence && isLong : isSentence || isLong || isOverByline);
}
