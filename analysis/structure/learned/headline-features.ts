import { TitleMatcher, type TitleMatch } from '../titles.ts';
import { exampleSearch, type HeadingSearch } from './heading-features.ts';
import { SCORE_STEP } from './lexicon.ts';
import { nameHint } from './purposes.ts';
import { branchFrom, WITHIN } from './regions.ts';
import { FeatureSet, type RowWriter } from './rows.ts';
import { BLOCK_RANKS } from './survey.ts';
import { ENDINGS } from './wording.ts';

const MAX_HEADLINE_LENGTH = 300;
/** The headline is among so many units before the content, or in the content's opening. */
const REACH = 40;
const OPENING_LENGTH = 500;
const MAX_CANDIDATES = 30;

export interface HeadlineSearch {
  search: HeadingSearch;
  units: number[];
  /** How each of them compares with the page's titles. */
  matches: Map<number, TitleMatch>;
  /** The first unit that is likely content, and the first such that is running text. */
  opening: number;
  firstProse: number;
  topEmphasis: number;
  topHeadings: number[];
}

export function searchForHeadline(search: HeadingSearch): HeadlineSearch {
  const { survey, contentScores, contentBefore, emphasis } = search;
  const { page, wordings, titleUnit } = survey;
  const opening = Math.max(
    0,
    contentScores.findIndex((score) => score > 0.5),
  );
  const firstProse = Math.max(
    opening,
    contentScores.findIndex((score, i) => score > 0.5 && wordings[i].length > 120),
  );
  const openingLength = contentBefore[opening] + Math.max(OPENING_LENGTH, contentBefore[wordings.length] / 20);
  const units: number[] = [];
  const topHeadings: number[] = [];
  page.units.forEach(({ text, headingTag, linkShare, block }, i) => {
    if (headingTag === 1) topHeadings.push(i);
    if (wordings[i].length > MAX_HEADLINE_LENGTH || block === 'code' || units.length >= MAX_CANDIDATES) return;
    const isNear = i >= opening - REACH && contentBefore[i] <= openingLength;
    const standsOut =
      headingTag > 0 ||
      emphasis[i] >= 1 ||
      (isNear && linkShare < 0.5 && nameHint(survey.regionOf[i]) > 0) ||
      (contentScores[i] > 0.1 &&
        linkShare < 0.5 &&
        wordings[i].length < 120 &&
        wordings[i].ending > ENDINGS.comma &&
        i < wordings.length - 1);
    if (
      i === titleUnit ||
      (headingTag > 0 && i < firstProse && wordings[i].length > 3 && page.meta.title.startsWith(text)) ||
      (isNear && linkShare < 0.5 && wordings[i].length > 3 && page.meta.title.includes(text)) ||
      (headingTag === 1 && topHeadings.length <= 3) ||
      (isNear && standsOut && (linkShare < 0.5 || i >= opening - 8))
    )
      units.push(i);
  });
  const topEmphasis = Math.max(0, ...units.map((i) => emphasis[i]));
  const titles = new TitleMatcher(page);
  const matches = new Map(units.map((i) => [i, titles.match(page.units[i].text)]));
  return { search, units, matches, opening, firstProse, topEmphasis, topHeadings };
}

export const HEADLINE_FEATURES = new FeatureSet<HeadlineSearch>(
  (row, known, i) => {
    describeCandidate(row, known, i);
    describeRivals(row, known, i);
  },
  () => searchForHeadline(exampleSearch()),
);

function describeCandidate(
  row: RowWriter,
  { search, matches, opening, firstProse, topEmphasis, topHeadings }: HeadlineSearch,
  i: number,
): void {
  const { survey, contentScores, contentBefore, emphasis } = search;
  const { page, wordings, regionOf, sameText, sameLook, titleUnit } = survey;
  const unit = page.units[i];
  const match = matches.get(i)!;
  const last = wordings.length - 1;
  row.put('share of the title that it is', match.share);
  row.flag('is the title without the site', match.isOwnTitle);
  row.flag("is the site's name", match.isSiteName);
  row.put('share of its words in the title', match.sharedWords);
  row.put('distance from the likeliest title', titleUnit < 0 ? -1e4 : i - titleUnit);
  row.put('heading tag', unit.headingTag || 7);
  row.put('top headings in the page', topHeadings.length);
  row.put('place among the top headings', topHeadings.indexOf(i));
  row.put('emphasis', emphasis[i]);
  row.put('emphasis below the most', topEmphasis - emphasis[i]);
  row.put('emphasis over the unit before', emphasis[i] - emphasis[Math.max(0, i - 1)]);
  row.put('emphasis over the unit after', emphasis[i] - emphasis[Math.min(last, i + 1)]);
  row.flag('centred', unit.look.centered);
  row.put('units in its look', sameLook[i].units);
  row.flag('the first in its look', sameLook[i].first === i);
  row.put('class name by its parts', nameHint(regionOf[i]));
  row.put('class name', regionOf[i].headingName * SCORE_STEP);
  row.put('worst class name', regionOf[i].worstName * SCORE_STEP);
  row.flag('in main or an article', (regionOf[i].within & (WITHIN.main | WITHIN.article)) > 0);
  row.put('kind of block', BLOCK_RANKS[unit.block]);
  row.put('share in links', unit.linkShare);
  row.put('length', wordings[i].length);
  row.put('ending', wordings[i].ending);
  row.put('digits', wordings[i].digits);
  row.put('words', wordings[i].headingScore);
  row.put('times its text occurs', sameText[i].units);
  row.flag('repeats an earlier text', sameText[i].first < i);
  row.put('is content', contentScores[i]);
  row.put('content just before', i > 0 ? contentScores[i - 1] : 0);
  row.put('content before', contentBefore[i] - contentBefore[Math.min(i, opening)]);
  row.put('content in the next six units', contentBefore[Math.min(last + 1, i + 7)] - contentBefore[i + 1]);
  row.put('distance from the opening', i - opening);
  row.put('distance from the first prose', i - firstProse);
  row.put('length of the title', page.meta.title.length);
  row.flag('in the look of the unit before', i > 0 && sameLook[i] === sameLook[i - 1]);
  row.put('share of its letters in the address', match.inAddress);
  row.put('its part of the title', match.part);
  row.put('units before it', i);
  row.put('capitalised words', wordings[i].capitalWords);
  row.put('length after', wordings[Math.min(last, i + 1)].length);
  row.put('words after', wordings[Math.min(last, i + 1)].headingScore);
  row.put('old markup', survey.oldMarkup / survey.regions.length);
}

/** A site's name stands out most, but the headline is nearer to the text, with no menu between. */
function describeRivals(row: RowWriter, { search, units, matches, firstProse }: HeadlineSearch, i: number): void {
  const { survey, contentScores, emphasis } = search;
  const { page, regionOf } = survey;
  let [rivals, strongest, shareAfter, shareBefore, clutter] = [0, -1, 0, 0, 0];
  for (const other of units) {
    const { share } = matches.get(other)!;
    if (other < i) shareBefore = Math.max(shareBefore, share);
    if (other <= i || other >= firstProse) continue;
    if (emphasis[other] >= 1) rivals++;
    strongest = Math.max(strongest, emphasis[other]);
    if (page.units[other].text !== page.units[i].text) shareAfter = Math.max(shareAfter, share);
  }
  for (let between = i + 1; between < firstProse; between++) clutter += 1 - contentScores[between];
  row.put('rivals between it and the prose', rivals);
  row.put('emphasis of the strongest of them', strongest);
  row.put('their best share of the title', shareAfter);
  row.put('best share of the title before it', shareBefore);
  row.put('clutter between it and the prose', clutter);
  row.put('units where it meets the prose', branchFrom(regionOf[i], firstProse).parent.units / page.units.length);
}
