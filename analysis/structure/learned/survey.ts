import { pageFromParagraphs } from '../../read/paragraphs.ts';
import type { BlockType, Look, Page, Unit } from '../../read/types.ts';
import { scratch } from '../../scratch.ts';
import { Numbering } from '../../text/numbering.ts';
import { titleOf } from '../titles.ts';
import { Lexicon, mix, SCORE_STEP } from './lexicon.ts';
import { declaredPurposes, pagePurposes, PURPOSES } from './purposes.ts';
import { findRegions, linkLengthOf, proseOf, WITHIN, worthiest, type Region } from './regions.ts';
import { MAX_TEXT_WORDS, readWording, type Wording } from './wording.ts';

/** Ordered from the least to the most like a heading, so that one split of a tree can part them. */
export const BLOCK_RANKS: Record<BlockType, number> = {
  code: 0,
  'table-row': 1,
  caption: 2,
  quote: 3,
  'list-item': 4,
  definition: 5,
  paragraph: 6,
  term: 7,
  heading: 8,
};

/** Units that have something in common. */
export class Group {
  first: number;
  units = 0;
  length = 0;
  linkLength = 0;
  prose = 0;
  likelyLength = 0;
  /** The last of them that is likely content, and their likely length with early ones counted most. */
  lastLikely = -1;
  earlyLength = 0;

  constructor(first: number) {
    this.first = first;
  }
}

/** What is known about a page before any model has judged it. */
export interface Survey {
  page: Page;
  wordings: Wording[];
  regions: Region[];
  regionOf: Region[];
  /** For each unit, those with its text, its look, and its place in the template. */
  sameText: Group[];
  sameLook: Group[];
  sameKind: Group[];
  /** The look of most of the prose. */
  bodyLook: Look;
  /** The region with the most prose and the fewest links, and the prose that no name marks as clutter. */
  densest: Region;
  cleanProse: number;
  /** For each unit, the clean prose before it, and the nearest heading-like unit at or before it. */
  proseBefore: Float32Array;
  headingAbove: Int32Array;
  /** The lowest score among the headings since the prose began: after "Related stories", little is content. */
  worstHeading: Float32Array;
  /** The first unit that looks like the page's headline, or -1. */
  titleUnit: number;
  /** For each unit, how many of its first words the title has. */
  titleWords: Uint8Array;
  /** What its JSON-LD says that it is. */
  declared: number;
  /** How many of its regions are tables' cells or fonts, as on pages of the early web. */
  oldMarkup: number;
  /** What the page's address and body are named for, and its prose in comments, posts and products. */
  purposes: number;
  proseIn: { comments: number; posts: number; products: number };
}

const TITLE_SLOTS = 2048;
const PROSE_BEGUN = 600;
const slots = new Int32Array(MAX_TEXT_WORDS);

/** The page must have a unit. */
export function surveyPage(page: Page, lexicon: Lexicon): Survey {
  const { units } = page;
  const { wordings, titleWords } = readWordings(page, lexicon);
  const { regions, regionOf } = findRegions(page, wordings, lexicon);
  const groupBy = (keyOf: (unit: number) => number): Group[] => groupsOf(units, wordings, keyOf);
  const sameLook = groupBy((i) => lookHash(units[i].look));
  const prose = followProse(units, wordings, regionOf, sameLook);
  return {
    page,
    wordings,
    regions,
    regionOf,
    sameText: groupBy((i) => wordings[i].hash),
    sameLook,
    sameKind: groupBy((i) => regionOf[i].kind),
    bodyLook: prose.bodyLook,
    densest: worthiest(regions, prose.worthBefore),
    cleanProse: prose.cleanProse,
    proseBefore: prose.proseBefore,
    headingAbove: prose.headingAbove,
    worstHeading: prose.worstHeading,
    titleUnit: findTitleUnit(page),
    titleWords,
    declared: declaredPurposes(page),
    purposes: pagePurposes(page),
    proseIn: prose.proseIn,
    oldMarkup: regions.filter(({ element }) => element.tag === 'font' || element.tag === 'td').length,
  };
}

function readWordings(page: Page, lexicon: Lexicon): Pick<Survey, 'wordings' | 'titleWords'> {
  const { units } = page;
  // Filled by push: `map` gives another kind of array once it is optimised, and all that reads it is compiled again.
  const wordings: Wording[] = [];
  const titleWords = scratch.bytes(units.length);
  const inTitle = wordsOfTitle(page, lexicon);
  for (let i = 0; i < units.length; i++) {
    wordings.push(readWording(units[i].text, lexicon, slots));
    for (let n = 0; n < wordings[i].words; n++) titleWords[i] += inTitle[slots[n] % TITLE_SLOTS];
  }
  return { wordings, titleWords };
}

type Prose = Pick<Survey, 'bodyLook' | 'cleanProse' | 'proseBefore' | 'headingAbove' | 'worstHeading' | 'proseIn'>;

function followProse(
  units: Unit[],
  wordings: Wording[],
  regionOf: Region[],
  sameLook: Group[],
): Prose & { worthBefore: Float64Array } {
  const proseBefore = scratch.floats(units.length);
  const worthBefore = scratch.doubles(units.length + 1);
  const headingAbove = scratch.integers(units.length);
  const worstHeading = scratch.floats(units.length);
  const proseIn = { comments: 0, posts: 0, products: 0 };
  let [cleanProse, above, body] = [0, 0, 0];
  for (let i = 0; i < units.length; i++) {
    const { linkShare, headingTag, boldShare } = units[i];
    const { length } = wordings[i];
    const { worstName, purposes, within } = regionOf[i];
    const ownProse = proseOf(wordings[i], units[i]);
    if (purposes & PURPOSES.comment) proseIn.comments += ownProse;
    if (purposes & PURPOSES.forum) proseIn.posts += ownProse;
    if (purposes & PURPOSES.product) proseIn.products += ownProse;
    const trust =
      purposes & PURPOSES.comment || within & WITHIN.dialog ? 0.1 : Math.min(1, Math.exp(worstName * SCORE_STEP + 1));
    const prose = ownProse * trust;
    proseBefore[i] = cleanProse;
    cleanProse += prose;
    if (headingTag > 0 || (boldShare > 0.9 && length < 60)) above = i;
    headingAbove[i] = above;
    if (proseBefore[i] > PROSE_BEGUN) worstHeading[i] = Math.min(worstHeading[i - 1], wordings[above].contentScore);
    if (sameLook[i].prose > sameLook[body].prose) body = i;
    const worth = prose * earliness(proseBefore[i]) - Math.min(length, 40) * Math.max(linkShare, 1 - trust) - 3;
    worthBefore[i + 1] = worthBefore[i] + worth;
  }
  return { bodyLook: units[body].look, cleanProse, proseBefore, headingAbove, worstHeading, proseIn, worthBefore };
}

/** What comes after a long text is more often comments or other stories than the page's own. */
export function earliness(lengthBefore: number): number {
  return 0.3 + 0.7 / (1 + lengthBefore / 2000);
}

function groupsOf(units: Unit[], wordings: Wording[], keyOf: (unit: number) => number): Group[] {
  const numbering = new Numbering(units.length);
  const groups: Group[] = [];
  const groupOf: Group[] = [];
  for (let i = 0; i < units.length; i++) {
    const number = numbering.numberOf(keyOf(i));
    if (number === groups.length) groups.push(new Group(i));
    const group = groups[number];
    group.units++;
    group.length += wordings[i].length;
    group.linkLength += linkLengthOf(wordings[i], units[i]);
    group.prose += proseOf(wordings[i], units[i]);
    groupOf.push(group);
  }
  return groupOf;
}

function lookHash({ fontSize, bold, italic, underline, centered, color, background, fontFamily }: Look): number {
  let hash = Math.round(fontSize) * 16 + (bold ? 8 : 0) + (italic ? 4 : 0) + (underline ? 2 : 0) + (centered ? 1 : 0);
  for (let at = 0; at < color.length; at++) hash = mix(hash, color.charCodeAt(at));
  return mix(mix(hash, background.length), fontFamily.length) >> 2;
}

function findTitleUnit({ units, meta }: Page): number {
  const titles = `${meta.title.slice(0, 500)} ${meta.socialTitle?.slice(0, 500) ?? ''}`;
  let [best, bestScore] = [-1, 0];
  units.forEach(({ text, headingTag, look, linkShare }, i) => {
    if (headingTag === 0 && !look.bold && look.fontSize <= 16) return;
    const score =
      (headingTag === 1 ? 20 : 0) + (text.length > 10 && titles.includes(text) ? text.length : 0) - 15 * linkShare;
    if (score > bestScore) [best, bestScore] = [i, score];
  });
  return best;
}

/** A small table of hashes, with 1 for each word of the page's title. */
function wordsOfTitle({ meta }: Page, lexicon: Lexicon): Uint8Array {
  const inTitle = scratch.bytes(TITLE_SLOTS);
  const { words } = readWording(titleOf(meta) || ' ', lexicon, slots);
  for (let n = 0; n < words; n++) inTitle[slots[n] % TITLE_SLOTS] = 1;
  return inTitle;
}

let example: Survey | undefined;

/** Of a page with one unit, from which feature sets learn their names. */
export function exampleSurvey(): Survey {
  return (example ??= surveyPage(pageFromParagraphs([{ text: 'Example', tag: 'h1' }]), new Lexicon([])));
}
