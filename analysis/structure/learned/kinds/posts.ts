import type { Element, Page } from '../../../read/types.ts';
import { scratch } from '../../../scratch.ts';
import { mix } from '../lexicon.ts';
import { PURPOSES } from '../purposes.ts';
import { isWrapper, proseOf, WITHIN, type Region } from '../regions.ts';
import type { Survey } from '../survey.ts';
import { ENDINGS } from '../wording.ts';
import { dateIn } from './post-facts.ts';

// Finds the series of boxes that are a page's posts, by their repeated shape: each has a date or a name, and some text.

/** A longer line with a date in it is a sentence. */
const MAX_STAMP_LENGTH = 110;
/** In a series, so large a share of the boxes has each trait that is asked of it. */
const MOST = 0.7;
const MAX_STAMPS_A_POST = 8;
const MAX_CELLS = 3;
const LEAST_TITLE_LENGTH = 20;

/** As the last word of a name: "comment" and "topic-post" are posts, and "comment-count" is not. */
const REPLY_NAME = /(?:^|[\s_-])(?:comment|answer|reply)(?:[_-]?(?:item|\d+))?(?:\s|$)|\/(?:Comment|Answer)\b/i;
const POST_NAME =
  /(?:post|message|msg|comment|answer|reply|review)(?:[_-]{0,2}(?:bit|item|layout|container|wrapper|row|\d+))?(?:\s|$)/i;
const QUESTION_NAME = /\squestion\s/i;
const QUESTION_OR_ANSWER_NAME = /\s(?:question|answers?)\s/i;
const REMARK_NAME = /\scomment(?:[_-]?(?:item|\d+))?\s/i;
const ANSWERS_NAME = /\sanswers\s/i;
const NUMBERED_ID = /^[a-z_-]+\d+$/i;

/** The box of one post. Replies to it may lie inside, and their units are not among its own. */
export interface PostBox {
  region: Region;
  units: number[];
}

export interface Series {
  boxes: PostBox[];
  /** For each unit, whether it is a short line with a date or a member's name. */
  isStamp: Uint8Array;
  /** Its markup calls the boxes posts, comments or the like. */
  isNamed: boolean;
}

export function isReply({ element }: Region): boolean {
  return REPLY_NAME.test(namesOf(element));
}

export function namesOf({ tag, attributes }: Element): string {
  return `${tag} ${attributes.class ?? ''} ${attributes.id ?? ''} ${attributes.itemtype ?? ''}`;
}

/** The page's likeliest series of posts, if it has one. */
export function findSeries(survey: Survey, isForum: boolean): Series | undefined {
  const isStamp = findStamps(survey);
  const groups = [...groupsOfBoxes(survey, isStamp)];
  const found = groups
    .filter((regions) => (regions.length > 1 ? !areCells(regions) : isReply(regions[0])))
    .filter((regions) => !isRemark(survey, regions[0]))
    .map((regions) => ({ boxes: boxesOf(regions), isStamp, isNamed: isNamed(regions[0]) }))
    .filter((series) => arePosts(survey, series))
    .map((series) => ({ series, worth: worthOf(survey, series) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ series }) => series);
  // The remarks under a thread's answers may well outnumber the answers.
  const best = found.find((outer) => outer.isNamed && holdsRemarks(survey, outer, found[0])) ?? found[0];
  const lone = isForum ? lonePost(survey, groups, isStamp) : undefined;
  if (lone && (!best || areCellsOf(survey, best, lone.boxes[0].region))) return lone;
  return best && { ...best, boxes: boxesOf(withFellows(survey, best)) };
}

/** The one box of its kind that is named as a post and has a stamp: all of a thread that nobody has replied to. */
function lonePost(survey: Survey, groups: Region[][], isStamp: Uint8Array): Series | undefined {
  let best: Region | undefined;
  for (const [region, other] of groups) {
    const { element, first, prose } = region;
    const isRival = !other && first > survey.titleUnit && prose > (best?.prose ?? 0);
    if (isRival && !isReply(region) && (POST_NAME.test(namesOf(element)) || QUESTION_NAME.test(namesOf(element))))
      best = region;
  }
  return best && { boxes: boxesOf([best]), isStamp, isNamed: true };
}

/** Whether a series is only the cells of one post, such as its author's and its text's. Posts open alike, and cells do not. */
function areCellsOf({ page }: Survey, { boxes, isNamed: named }: Series, post: Region): boolean {
  if (named || boxes.length > MAX_CELLS) return false;
  if (boxes[0].region.first < post.first || boxes.at(-1)!.region.last > post.last) return false;
  return new Set(boxes.map(({ units }) => shapeOf(page.units[units[0]].node, false))).size === boxes.length;
}

/** Whether a region is among the comments in a question's or an answer's own box, on a page with a place for answers. */
export function isRemark({ page }: Survey, region: Region): boolean {
  if (!(region.purposes & PURPOSES.comment)) return false;
  let comments = region;
  while (comments.parent.purposes & PURPOSES.comment) comments = comments.parent;
  let post = comments.parent;
  while (post.parent !== post && !QUESTION_OR_ANSWER_NAME.test(namesOf(post.element))) post = post.parent;
  const names = namesOf(post.element);
  if (post.parent === post || ANSWERS_NAME.test(names) || post.prose <= comments.prose) return false;
  return !QUESTION_NAME.test(names) || lastPlaceForAnswers(page) > page.units[post.last].node.index;
}

const placesForAnswers = new WeakMap<Page, number>();

/** The index of the last element that is named for answers, which may be empty, or -1. */
function lastPlaceForAnswers(page: Page): number {
  const at =
    placesForAnswers.get(page) ?? page.elements.findLastIndex((element) => ANSWERS_NAME.test(namesOf(element)));
  placesForAnswers.set(page, at);
  return at;
}

/** The comments under the posts of a thread: boxes that are named so, after the first post's text and outside any post's. */
export function findRemarks(survey: Survey, { isStamp }: Series, postOf: Map<number, number>): Series | undefined {
  if (survey.proseIn.comments === 0) return undefined;
  const [start] = postOf.keys();
  const regions: Region[] = [];
  for (const region of survey.regions) {
    const { first, last, ownPurposes, within, element } = region;
    if (!(ownPurposes & PURPOSES.comment) || first <= (regions.at(-1)?.last ?? start)) continue;
    if (within & (WITHIN.aside | WITHIN.form) || !REMARK_NAME.test(namesOf(element))) continue;
    const { units } = boxesOf([region])[0];
    if (isStamp.subarray(first, last + 1).includes(1) && !units.some((i) => postOf.has(i))) regions.push(region);
  }
  return regions.length > 0 ? { boxes: boxesOf(regions), isStamp, isNamed: true } : undefined;
}

/** Adds the posts that a class of their own sets apart, such as a moderator's: siblings that are built alike inside. */
function withFellows({ regions }: Survey, { boxes, isStamp }: Series): Region[] {
  const members = new Set(boxes.map(({ region }) => region));
  const parents = new Set(boxes.map(({ region }) => region.parent));
  const { tag } = boxes[0].region.element;
  const insideOf = (at: number): number => shapeOf(regions[at + 1].element, false);
  const insides = new Set<number>();
  for (let at = 0; at + 1 < regions.length; at++)
    if (regions[at].units > 1 && members.has(regions[at])) insides.add(insideOf(at));
  return regions.filter((region, at) => {
    const { element, parent, first, last } = region;
    if (element.tag !== tag) return false;
    if (members.has(region)) return true;
    const isSibling = parents.has(parent) && regions[at + 1]?.parent === region;
    return isSibling && isStamp.subarray(first, last + 1).includes(1) && insides.has(insideOf(at));
  });
}

function findStamps({ page: { units }, wordings, regionOf }: Survey): Uint8Array {
  const isStamp = scratch.bytes(units.length);
  for (let i = 0; i < units.length; i++) {
    const { length, digits, ending } = wordings[i];
    const { text, block, node } = units[i];
    if (length > MAX_STAMP_LENGTH || block === 'code' || regionOf[i].within & (WITHIN.nav | WITHIN.footer)) continue;
    const isName = regionOf[i].linePurposes & PURPOSES.member && length < MAX_STAMP_LENGTH / 2 && text[0] !== '@';
    const mayHaveDate = (digits > 0 || text.endsWith('ago')) && (ending !== ENDINGS.sentence || digits > 0.15);
    const hasTime = regionOf[i].units === 1 && ending !== ENDINGS.sentence && holdsTime(node);
    if (isName || hasTime || (mayHaveDate && dateIn(text))) isStamp[i] = 1;
  }
  return isStamp;
}

function holdsTime({ tag, children }: Element): boolean {
  if (tag === 'time') return true;
  for (const child of children) if (child.tag !== undefined && holdsTime(child)) return true;
  return false;
}

/** The regions that could be a post, grouped by what a template gave them. */
function groupsOfBoxes({ regions }: Survey, isStamp: Uint8Array): Iterable<Region[]> {
  const stampsBefore = scratch.integers(isStamp.length + 1);
  for (let i = 0; i < isStamp.length; i++) stampsBefore[i + 1] = stampsBefore[i] + isStamp[i];
  const groups = new Map<number, Region[]>();
  for (const region of regions) {
    const { first, last, units, element, ownPurposes } = region;
    const hasStamp = units > 1 && stampsBefore[last + 1] > stampsBefore[first];
    if (region.linkLength === region.length || !element.parent) continue;
    if (
      !hasStamp &&
      !((ownPurposes & (PURPOSES.comment | PURPOSES.forum) || isWrapper(region, regions[0])) && isReply(region))
    )
      continue;
    const shape = shapeOf(element);
    if (!groups.get(shape)?.push(region)) groups.set(shape, [region]);
  }
  return groups.values();
}

/** The same for elements of one tag and first class, whatever its digits. One without a class goes by a numbered id, or else by its parent. */
export function shapeOf({ tag, attributes, parent }: Element, byParent = true): number {
  const name = attributes.class?.trimStart() ?? (attributes.id && NUMBERED_ID.test(attributes.id) ? attributes.id : '');
  let hash = name || !parent || !byParent || tag.includes('-') ? 1 : shapeOf(parent);
  for (let at = 0; at < tag.length; at++) hash = mix(hash, tag.charCodeAt(at));
  for (let at = 0, code; at < name.length && (code = name.charCodeAt(at)) > 0x20; at++)
    if (code > 0x39 || code < 0x30) hash = mix(hash, code);
  return hash >> 2;
}

/** Whether regions are the two or three cells of each post, such as its author's and its text's. */
function areCells(regions: Region[]): boolean {
  const rows = new Set(regions.map(({ parent }) => parent)).size;
  const isLevel = regions.every(({ element }) => element.depth === regions[0].element.depth);
  return isLevel && rows > 1 && regions.length > 1.5 * rows && regions.length <= MAX_CELLS * rows;
}

function boxesOf(regions: Region[]): PostBox[] {
  const boxes = regions.map((region): PostBox => ({ region, units: [] }));
  const open: PostBox[] = [];
  for (let unit = regions[0].first, next = 0; next < boxes.length || open.length > 0; unit++) {
    if (open.length === 0) unit = regions[next].first;
    while (regions[next]?.first <= unit) open.push(boxes[next++]);
    open.at(-1)!.units.push(unit);
    while (open.length > 0 && open.at(-1)!.region.last <= unit) open.pop();
  }
  return boxes.filter(({ units }) => units.length > 0);
}

function isNamed({ element, purposes }: Region): boolean {
  return (purposes & PURPOSES.comment) > 0 || POST_NAME.test(namesOf(element));
}

function arePosts(survey: Survey, { boxes, isStamp, isNamed: named }: Series): boolean {
  const { page } = survey;
  const most = (holds: (box: PostBox) => boolean): boolean => boxes.filter(holds).length >= MOST * boxes.length;
  const areReplies = most(({ region }) => isReply(region));
  if (boxes.length < 2 && !areReplies) return false;
  const isStamped = most(({ units }) => {
    const stamps = units.filter((i) => isStamp[i]).length;
    return stamps > 0 && (stamps <= MAX_STAMPS_A_POST || stamps < units.length / 4 || named);
  });
  // In a FAQ, each answer has a question of its own before it.
  const isAdjacent = ({ units }: PostBox, n: number): boolean => n === 0 || units[0] <= boxes[n - 1].region.last + 1;
  if (!isStamped && !(areReplies && boxes.filter(isAdjacent).length >= MOST * boxes.length)) return false;
  const hasText = ({ units }: PostBox): boolean => units.some((i) => !isStamp[i] && page.units[i].linkShare < 0.5);
  // A review has a title too, but one that leads nowhere.
  const mayHaveHeading = (boxes[0].region.purposes & PURPOSES.comment) > 0;
  const titled = boxes.filter((box) => hasOwnTitle(survey, box, isStamp, mayHaveHeading)).length;
  return most(hasText) && (areReplies || titled <= boxes.length / 2);
}

/** A teaser, a blog's entry or a release has a date too, but opens with a title that no other has. */
function hasOwnTitle(
  { page, wordings, sameText }: Survey,
  { units }: PostBox,
  isStamp: Uint8Array,
  onlyLinks: boolean,
): boolean {
  for (const i of units) {
    const { headingTag, linkShare, innerLinkShare, text } = page.units[i];
    if (isStamp[i] || sameText[i].units > 2 || text.startsWith('Re:')) continue;
    const isLong = wordings[i].length >= LEAST_TITLE_LENGTH;
    if (isLong && linkShare - innerLinkShare > 0.8) return true;
    if (!onlyLinks && headingTag > 0 && (isLong || headingTag < 4)) return true;
    if (wordings[i].length > MAX_STAMP_LENGTH) return false;
  }
  return false;
}

export function proseIn({ page, wordings }: Survey, units: number[]): number {
  return units.reduce((sum, i) => sum + proseOf(wordings[i], page.units[i]), 0);
}

/** Many posts are worth more than a few columns that hold them, and a whole post more than a part of it. */
function worthOf(survey: Survey, { boxes, isNamed: named }: Series): number {
  const worth = boxes.reduce((sum, { units }) => sum + Math.sqrt(proseIn(survey, units) + units.length), 0);
  return named ? 2 * worth : worth;
}

/** Whether each box of one series has text and a stamp of its own, besides the boxes of another that lie in it. */
function holdsRemarks(survey: Survey, outer: Series, inner: Series): boolean {
  const remarks = new Set(inner.boxes.flatMap(({ units }) => units));
  const held = outer.boxes.flatMap(({ units }) => units).filter((i) => remarks.has(i));
  const isPost = ({ units }: PostBox): boolean => {
    const own = units.filter((i) => !remarks.has(i));
    return own.some((i) => outer.isStamp[i]) && proseIn(survey, own) > 0;
  };
  return (
    outer.boxes.length > 1 &&
    3 * held.length >= remarks.size &&
    outer.boxes.filter(isPost).length >= MOST * outer.boxes.length
  );
}
