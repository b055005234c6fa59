import type { Unit } from '../../read/types.ts';
import { scratch } from '../../scratch.ts';
import { isNumberedAbove, opensPanel, opensSection } from '../heading-rules.ts';
import { SMALL_PAGE, type Verdict } from './content-roles.ts';
import type { HeadingSearch } from './heading-features.ts';
import { isRuledIn, isRuledOut } from './heading-verdicts.ts';
import { nameHint } from './purposes.ts';
import type { Group } from './survey.ts';

/** The least scores of a heading, set by cross-validation. */
const LEAST = {
  usual: 0.42,
  /** For a heading tag that the content goes on under: sound markup is believed. */
  soundTag: 0.3,
  /** For a line that the rules, too, take for a heading, on a page too small to show the trees a pattern. */
  onSmallPage: 0.2,
  amongPeers: 0.15,
  /** For the only line of its look, above all the prose. It is mostly a subtitle or a name, and would head the page. */
  loneAtTop: 0.7,
};
/** However unclear a page is, a heading needs this share of its least score. */
const LEAST_EASE = 0.5;
/** A page of so few lines has no room for a second heading. */
const TINY_PAGE = 10;
const MAX_PEERS = 0.6;
const LEAST_ENTRIES = 3;

/** Marks the lines that score as headings and pass for such. */
export function markHeadings(search: Verdict): void {
  const { survey, emphasis, headline, roles, headingScores: scores } = search;
  const { sameLook } = survey;
  const { units } = survey.page;
  const headings = search.units.filter((i) => isHeading(search, i));
  const inLook = new Map<Group, number>();
  for (const i of headings) if (i !== headline) inLook.set(sameLook[i], (inLook.get(sameLook[i]) ?? 0) + 1);
  for (const i of headings)
    if (scores[i] >= LEAST.loneAtTop || inLook.get(sameLook[i]) !== 1 || !isAtTop(search, i)) roles[i] = 'heading';
  for (const i of headings) if (headsContents(search, i)) roles[i] = 'clutter';
  for (const i of search.units.toReversed()) {
    const mayBeParent = roles[i] === 'text' && roles[i + 1] === 'heading' && emphasis[i] >= emphasis[i + 1];
    if (mayBeParent && isNumberedAbove(units[i], units[i + 1])) roles[i] = 'heading';
  }
}

function isHeading(search: Verdict, i: number): boolean {
  const { roles, clarity, headingScores } = search;
  const { page, regionOf } = search.survey;
  const unit = page.units[i];
  const opensText = roles[i + 1] === 'text' && unit.linkShare - unit.innerLinkShare < 0.5;
  const opensContent = roles[i] === 'text' && opensText;
  if (roles[i + 1] === 'text' && opensPanel(unit, page.units[i + 1])) return true;
  if (roles[i + 1] === 'text' && isRuledIn(search, i, roles[i] === 'text')) return true;
  // A lone character is an icon's glyph or a drop capital, unless it is one of an index's letters.
  if (unit.text.length === 1 && unit.headingTag === 0 && !isInitialOf(unit.text, page.units[i + 1])) return false;
  // An author who has heading tags and uses <dt> means a term.
  if (unit.block === 'term' && unit.node.tag !== 'summary' && search.taggedHeadings >= 1) return false;
  const isBackedByRules =
    opensContent && page.units.length <= SMALL_PAGE && opensSection(unit, page.units[i + 1], false);
  const isSoundTag = unit.headingTag > 0 && (search.body ? opensContent : opensText);
  // Where the trees doubt the content, they doubt its headings too, so less is asked of them, and least of a tag.
  const ease = Math.max(LEAST_EASE, clarity);
  const least = isSoundTag ? LEAST.soundTag * clarity ** 2 : isBackedByRules ? LEAST.onSmallPage : LEAST.usual * ease;
  const score = headingScores[i];
  if (score < least || isRuledOut(search, i)) return false;
  // Too few labelled lines are named "caption" or "byline" for the trees to learn how much that says.
  return score >= 2 * least || nameHint(regionOf[i]) >= 0;
}

/** Whether a line's box holds nothing else but a table of contents that was dropped. */
function headsContents({ survey: { page, regionOf }, roles }: Verdict, i: number): boolean {
  const { first, last } = regionOf[i].wider;
  if (first !== i || last - i < LEAST_ENTRIES) return false;
  for (let entry = i + 1; entry <= last; entry++)
    if (roles[entry] !== 'clutter' || page.units[entry].innerLinkShare < 0.5) return false;
  return true;
}

function isInitialOf(letter: string, next: Unit | undefined): boolean {
  return next?.text.startsWith(letter) || /\p{Lo}|\d/u.test(letter);
}

/** Whether a line stands where a subtitle or a byline would. */
function isAtTop({ survey: { page }, headline, proseLinesBefore }: HeadingSearch, i: number): boolean {
  return (
    page.units.length > TINY_PAGE &&
    (page.units[i].headingTag === 0 || i <= headline + 1) &&
    proseLinesBefore[i] === proseLinesBefore[Math.max(0, headline)]
  );
}

/** A line that opens a text is a heading if most lines of its look are. */
export function followPeers(search: Verdict): void {
  const { candidates, units, roles, headingScores: scores } = search;
  const headings = scratch.integers(roles.length);
  for (const i of units) if (roles[i] === 'heading') headings[candidates[i].peers.first]++;
  for (const i of units) {
    const { first, members } = candidates[i].peers;
    const isMost = headings[first] >= Math.max(2, MAX_PEERS * members);
    const opensText = roles[i] === 'text' && roles[i + 1] === 'text' && candidates[i].nextPeer > i + 1;
    if (isMost && opensText && (roles.length <= SMALL_PAGE || scores[i] >= LEAST.amongPeers) && !isRuledOut(search, i))
      roles[i] = 'heading';
  }
}
