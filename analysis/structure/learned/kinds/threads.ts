import type { Element, Page, Unit } from '../../../read/types.ts';
import { scratch } from '../../../scratch.ts';
import type { Post, Role, Thread } from '../../types.ts';
import type { Verdict } from '../content-roles.ts';
import type { HeadingSearch } from '../heading-features.ts';
import { PURPOSES } from '../purposes.ts';
import { WITHIN, type Region } from '../regions.ts';
import type { Survey } from '../survey.ts';
import { ENDINGS } from '../wording.ts';
import { factsOf, linkedFacts, openingOf, type PostFacts } from './post-facts.ts';
import {
  findRemarks,
  findSeries,
  isRemark,
  isReply,
  namesOf,
  proseIn,
  shapeOf,
  type PostBox,
  type Series,
} from './posts.ts';

/** A thread is this share of a page's likely content, or more. */
const LEAST_SHARE = 0.5;
/** The element that holds a post's text has this share of the prose in its box. */
const BODY_SHARE = 0.8;
/** Outside its posts, a thread keeps only the lines that score so high. */
const SURE_CONTENT = 0.9;
const OWN_TEXT = { usual: 150, ofQuestion: 1500 };
const LEAST_OPENING = 300;
const MAX_LABEL_LENGTH = 60;
const COUNTER_SHARE = 0.7;

const FRAME_NAME =
  /signature|(?:^|[\s_-])(?:sig|meta|metadata|footer|actions?|avatar|reactions?|likes|votes?|reply|buttons?|btn|controls|toolbar|share|profile)(?:\s|$)|last-?edit|expand-?link|onebox|unfurl|link-?preview/i;
const QUOTE_NAME = /^blockquote (?!post)|[\s_-]quote(?:\s|$)/;
const OVER_QUOTE = /^.{1,60} (?:said|wrote|posted)(?::|\.\.\.)$/;
/** A quotation is looked for by so much of its longest line, in so much of the text before it. */
const QUOTE_SAMPLE = 40;
const QUOTE_REACH = 50_000;
const OVER_COMMENTS =
  /^(?:\d[\d,]* |one |all |readers?'? |user )?(?:comments?|responses?|kommentare?|commentaires?|comentarios?|comentários?|commenti|reacties|комментари\p{L}+|コメント|评论)(?:[\s:(\d)]*$| (?:to|on) ["“‘])|^\d+ thoughts on /iu;
/** A form for new comments may lie between their heading and the first of them. */
const COMMENTS_REACH = 8;
const EDIT_NOTE = /^(?:last )?edited\b.*\d|^code: select all$|^sent from my /i;
const POST_NUMBER = /(?:^|\s)#(\d+)$/;
/** A page holds a multiple of so many posts, and a number past the last is an id. */
const POSTS_A_PAGE = 5;
const MAX_POST_NUMBER = 10_000;
const LATER_PAGE = {
  address: /[/?&;-]page[-=/]?(?:[2-9]|[1-9]\d+)(?:[/&#.]|$)|[?&;]start=[1-9]/i,
  title: /[-–—|(,:] ?(?:page|seite|página|pagina|страница) (?:[2-9]|[1-9]\d+)\b/i,
};

/** Finds a thread's posts or an article's comments, and gives their lines the roles that follow from that. */
export function markThread(search: Verdict): void {
  const { survey, headline, contentScores, roles } = search;
  const isForum = isOfForum(survey.page);
  if (!isForum && search.body && !mayHaveComments(survey, search.body)) return;
  const series = findSeries(survey, isForum);
  if (!series) return;
  // What ends before the headline is the site's, though it may be built like a post.
  series.boxes = series.boxes.filter(({ region }) => region.last >= headline);
  if (series.boxes.length === 0) return;
  if (!mayBePosts(survey, series, headline, isForum)) return;
  const texts = textsOf(survey, series);
  const start = series.boxes[0].units[0];
  const lead: number[] = [];
  for (let i = headline + 1; i < start; i++)
    if (roles[i] !== 'clutter' && !isRemark(survey, survey.regionOf[i])) lead.push(i);
  const kind = kindOf(search, series, texts.flat(), lead, isForum);
  if (!kind) return;

  const thread: Thread = { posts: [], postOf: new Map() };
  const linked = linkedFacts(survey.page.linkedData);
  const add = (role: Post['role'], text: number[], facts: PostFacts): void => {
    const opening = text.slice(0, 3).map((i) => survey.page.units[i].text);
    const stated = linked.size > 0 ? linked.get(openingOf(opening.join(''))) : undefined;
    const known = Object.entries(facts).concat(Object.entries(stated ?? {}));
    const post =
      thread.posts.push({ role, ...Object.fromEntries(known.filter(([, value]) => value !== undefined)) }) - 1;
    for (const i of text) thread.postOf.set(i, post);
  };
  const opening = kind === 'thread' ? openingPost(search, series, lead) : undefined;
  if (opening) add('opening', opening.text, factsIn(survey, opening.box, opening.text));
  series.boxes.forEach((box, n) => {
    const text = texts[n].filter((i) => i !== headline);
    const isFirst = thread.posts.length === 0 && !isReply(box.region) && !continuesThread(survey, box, text);
    if (text.length > 0)
      add(kind === 'comments' ? 'comment' : isFirst ? 'opening' : 'reply', text, factsIn(survey, box, text));
  });

  if (kind === 'comments') {
    let from = startOfComments(survey, roles, start, lead);
    for (const { region } of series.boxes) {
      // A page may have sections of its own between two batches of reviews.
      const isNewBatch = from > start && region.first - from > COMMENTS_REACH;
      roles.fill('clutter', isNewBatch ? region.first : from, region.last + 1);
      from = Math.max(from, region.last + 1);
    }
  } else {
    const inBoxes = new Set(series.boxes.flatMap(({ units }) => units));
    roles.forEach((role, i) => {
      const isHeading = role === 'heading' && thread.postOf.get(i + 1) === thread.postOf.get(i);
      if (thread.postOf.has(i)) roles[i] = isHeading ? 'heading' : 'text';
      else if (i !== headline && (inBoxes.has(i) || role === 'heading' || contentScores[i] < SURE_CONTENT))
        roles[i] = 'clutter';
    });
    const remarks = thread.posts.length > 0 ? findRemarks(survey, series, thread.postOf) : undefined;
    if (remarks) {
      textsOf(survey, remarks).forEach((text, n) => {
        if (text.length > 0) add('comment', text, factsIn(survey, remarks.boxes[n], text));
        for (const i of text) roles[i] = 'clutter';
      });
    }
  }
  if (thread.posts.length > 0) search.thread = thread;
}

/** Most articles have none, which is far quicker to see than it is to search for them. */
function mayHaveComments({ page, proseIn: { comments, posts }, wordings }: Survey, body: Region): boolean {
  if (comments + posts > 0) return true;
  for (let i = body.first; i < wordings.length; i++)
    if (page.units[i].linkShare < 0.5 && OVER_COMMENTS.test(page.units[i].text)) return true;
  return page.elements.some(isDeclaredComment);
}

function isDeclaredComment({ attributes }: Element): boolean {
  return attributes.itemtype?.endsWith('Comment') ?? false;
}

/** Nothing more is worked out for boxes in the margin, or for those that no name and no address speaks for. */
function mayBePosts(
  survey: Survey,
  { boxes: [{ region }], isNamed }: Series,
  headline: number,
  isForum: boolean,
): boolean {
  if (region.within & (WITHIN.aside | WITHIN.dialog)) return false;
  if (isNamed || isReply(region) || survey.purposes & PURPOSES.forum) return true;
  return areCalledComments(survey, region, headline) || isForum;
}

/** Posts are the page itself or comments on it. Dated boxes that are neither, such as a diary's, are left alone. */
function kindOf(
  { survey, contentScores, contentBefore, headline }: HeadingSearch,
  { boxes, isNamed }: Series,
  text: number[],
  lead: number[],
  isForum: boolean,
): 'thread' | 'comments' | undefined {
  const { page, wordings, purposes } = survey;
  const { region } = boxes[0];
  const units = [...lead, ...boxes.flatMap((box) => box.units)];
  const likely = units.reduce((sum, i) => sum + contentScores[i] * wordings[i].length, 0);
  const isWholePage = likely > LEAST_SHARE * contentBefore[wordings.length];
  const [leadLength, length] = [proseIn(survey, lead), proseIn(survey, text)];
  const fitsForum = isWholePage && length > (isNamed ? 0 : leadLength / 2);
  if (fitsForum && isForum) return 'thread';
  // Reviews are the content of a page that is headed so.
  if (region.purposes & PURPOSES.review && /\breviews\b/i.test(page.units[headline]?.text ?? '')) return undefined;
  const areComments = areCalledComments(survey, region, headline);
  const hasOwnText = region.purposes & PURPOSES.review || leadLength >= leastOwnText(survey, [headline, ...lead]);
  if (areComments && hasOwnText && leadLength > 0) return 'comments';
  if (!fitsForum) return undefined;
  // With no word from the page, it takes replies to something, or several posts that are all there is.
  if (isReply(region) && lead.length > 0) {
    const isAsked = lead.some((i) => survey.regionOf[i].purposes & PURPOSES.forum);
    return isAsked || (!hasOwnText && (areComments || boxes.length > 1)) ? 'thread' : undefined;
  }
  return purposes & PURPOSES.forum ||
    (isNamed && !hasOwnText && boxes.length > 2 && (areComments || !(purposes & PURPOSES.article)))
    ? 'thread'
    : undefined;
}

/** By the markup around the first of them, or by a line just above it. */
function areCalledComments({ page }: Survey, { purposes, element, first }: Region, headline: number): boolean {
  if (purposes & PURPOSES.comment || isDeclaredComment(element)) return true;
  const above = page.units.slice(Math.max(headline + 1, first - COMMENTS_REACH), first);
  return above.some(({ text }) => OVER_COMMENTS.test(text));
}

/** So much text above the posts is an article or a product's description. It takes more where the page hints at a question. */
function leastOwnText({ purposes, regionOf, wordings }: Survey, lead: number[]): number {
  const isArticle = purposes & (PURPOSES.article | PURPOSES.product) || regionOf[lead.at(-1)!]?.article;
  const asks = lead.some((i) => wordings[i]?.ending === ENDINGS.question);
  return purposes & PURPOSES.forum || (asks && !isArticle) ? OWN_TEXT.ofQuestion : OWN_TEXT.usual;
}

const FORUM_ADDRESS =
  /\/\/(?:forums?|community|discuss\w*|boards?|bbs|answers)\.|\/(?:forums?|threads?|t|topic|questions|discussions?|boards)\/|(?:viewtopic|showthread)\.|\/comments\/\w+\/\w/i;
const FORUM_TYPE = /DiscussionForumPosting|QAPage/;

function isOfForum({ url = '', linkedData = [], elements }: Page): boolean {
  return (
    FORUM_ADDRESS.test(url) ||
    linkedData.some((data) => FORUM_TYPE.test(String(data['@type']))) ||
    elements.some(({ attributes: { itemtype } }) => itemtype !== undefined && FORUM_TYPE.test(itemtype))
  );
}

/** Whether the first post on a page is a later one of its thread: by its number, its subject, or the page's number. */
function continuesThread({ page }: Survey, { region, units }: PostBox, text: number[]): boolean {
  const frame = units.filter((i) => !text.includes(i)).map((i) => page.units[i].text);
  const number = frame.map((line) => POST_NUMBER.exec(line)?.[1]).find(Boolean);
  // Some forums show the opening post atop every page, and some number all their posts in one run.
  if (number === '1' || /\bquestion\b/i.test(namesOf(region.element))) return false;
  if (LATER_PAGE.address.test(page.url ?? '') || LATER_PAGE.title.test(page.meta.title)) return true;
  if (frame.some((line) => line.startsWith('Re: '))) return true;
  return number !== undefined && Number(number) % POSTS_A_PAGE === 1 && Number(number) < MAX_POST_NUMBER;
}

/** The text above the posts, where the opening post is built unlike its replies. */
function openingPost(
  { survey, headline, contentScores }: HeadingSearch,
  { boxes, isStamp }: Series,
  lead: number[],
): { box: PostBox; text: number[] } | undefined {
  const prose = lead.filter((i) => !isStamp[i] && contentScores[i] > 0.5 && proseIn(survey, [i]) > 0);
  const [first] = boxes;
  const areReplies = isReply(first.region) || first.region.purposes & PURPOSES.comment;
  // Above a thread's own first post there are only notices.
  if (proseIn(survey, prose) <= (areReplies ? 0 : Math.max(LEAST_OPENING, proseIn(survey, first.units))))
    return undefined;
  const start = boxes[0].units[0];
  let region = survey.regionOf[prose[0]];
  while (region.last < prose.at(-1)!) region = region.parent;
  const text = lead.filter(
    (i) => !isStamp[i] && i >= region.first && i <= (region.last < start ? region.last : prose.at(-1)!),
  );
  while (region.parent.last < start && region.first > headline) region = region.parent;
  const from = Math.max(region.first, headline);
  return {
    box: { region, units: Array.from({ length: Math.min(start, region.last + 1) - from }, (_, n) => from + n) },
    text,
  };
}

/** The comments begin with their heading and whatever else shares their box. */
function startOfComments({ page, regionOf }: Survey, roles: Role[], first: number, lead: number[]): number {
  let start = first;
  for (
    let region = regionOf[first];
    region.purposes & PURPOSES.comment && region.first > lead[0];
    region = region.parent
  )
    start = region.first;
  const above = lead.findLast((i) => i < start);
  return above !== undefined && (roles[above] === 'heading' || OVER_COMMENTS.test(page.units[above].text))
    ? above
    : start;
}

/** For each post, the units that its author wrote there: not its frame, its signature or what it quotes from another. */
function textsOf(survey: Survey, series: Series): number[][] {
  const { page, regionOf, sameText, wordings } = survey;
  const { boxes, isStamp } = series;
  const isFrame = scratch.bytes(regionOf.length);
  let earlier = page.units
    .slice(0, boxes[0].units[0])
    .map(({ text }) => text)
    .join('');
  markCounters(survey, boxes, isFrame);
  for (const box of boxes) {
    markFrame(survey, box, isFrame, earlier);
    earlier = (earlier + box.units.map((i) => page.units[i].text).join('')).slice(-QUOTE_REACH);
  }
  const bodies = bodiesOf(survey, series, isFrame);
  const often = Math.max(3, boxes.length / 2);
  return boxes.map(({ units }, n) => {
    const body = bodies?.[n];
    const inBody = units.filter((i) => !body || (i >= body.first && i <= body.last));
    const hasHeader = units.some((i) => isStamp[i] && !inBody.includes(i));
    return inBody.filter((i) => {
      if (isFrame[i] || (isStamp[i] && !hasHeader) || regionOf[i].within & WITHIN.control) return false;
      const { text, linkShare } = page.units[i];
      if (wordings[i].length > MAX_LABEL_LENGTH) return true;
      return !EDIT_NOTE.test(text) && (hasHeader || (linkShare < 0.8 && sameText[i].units < often));
    });
  });
}

/** Marks lines such as "Posts: 41", which most posts have with a number of their own. */
function markCounters({ page, wordings }: Survey, boxes: PostBox[], isFrame: Uint8Array): void {
  const byLabel = new Map<string, number[]>();
  for (const { units } of boxes) {
    const counters = units.filter((i) => wordings[i].digits > 0 && wordings[i].length < MAX_LABEL_LENGTH / 2);
    for (const [label, i] of new Map(counters.map((i) => [page.units[i].text.replace(/\d[\d,.]*/g, ''), i]))) {
      if (/\p{L}{3}/u.test(label) && !byLabel.get(label)?.push(i)) byLabel.set(label, [i]);
    }
  }
  for (const units of byLabel.values())
    if (units.length >= Math.max(2, COUNTER_SHARE * boxes.length)) for (const i of units) isFrame[i] = 1;
}

/** The regions inside a post's box that hold its own units, each once. */
function regionsIn({ regionOf }: Survey, { region: box, units }: PostBox): Set<Region> {
  const regions = new Set<Region>();
  for (const i of units)
    for (let at = regionOf[i]; at.element.depth > box.element.depth && !regions.has(at); at = at.parent)
      regions.add(at);
  return regions;
}

function longestLine(units: Unit[]): string {
  return units.reduce((longest, { text }) => (text.length > longest.length ? text : longest), '');
}

function markFrame(survey: Survey, box: PostBox, isFrame: Uint8Array, earlier: string): void {
  const { page } = survey;
  for (const region of regionsIn(survey, box)) {
    const { element, first, last, ownPurposes, units } = region;
    const names = namesOf(element);
    const isQuote =
      QUOTE_NAME.test(names) && earlier.includes(longestLine(page.units.slice(first, last + 1)).slice(0, QUOTE_SAMPLE));
    const isComment = ownPurposes & PURPOSES.comment && !(box.region.purposes & PURPOSES.comment) && region.twins > 1;
    if (isQuote || isComment || (FRAME_NAME.test(names) && units < box.units.length - 1))
      isFrame.fill(1, first, last + 1);
    // Left alone, "Ann wrote:" would put the reply into Ann's mouth.
    if (isQuote && first > 0 && OVER_QUOTE.test(page.units[first - 1].text)) isFrame[first - 1] = 1;
  }
}

/** The element in each post that holds its text, if the template has one: the innermost with nearly all of the prose. */
function bodiesOf(survey: Survey, { boxes, isStamp }: Series, isFrame: Uint8Array): (Region | undefined)[] | undefined {
  const { page, wordings } = survey;
  const textBefore = scratch.doubles(isFrame.length + 1);
  for (let i = 0; i < isFrame.length; i++) {
    const isText = !isFrame[i] && !isStamp[i] && survey.sameText[i].units < 3;
    textBefore[i + 1] =
      textBefore[i] + (isText ? Math.max(1, wordings[i].length * (1 - page.units[i].linkShare) - 30) : 0);
  }
  const textIn = (first: number, last: number): number => textBefore[last + 1] - textBefore[first];
  const shapes = new Map<number, { regions: Region[]; text: number; units: number; posts: number }>();
  let total = 0;
  boxes.forEach((box, n) => {
    for (const i of box.units) total += textIn(i, i);
    const best = new Map<number, Region>();
    for (const region of regionsIn(survey, box)) {
      const { element, first, last } = region;
      if (PARAGRAPH.test(element.tag) && !element.attributes.class) continue;
      const rival = best.get(shapeOf(element));
      const isOwn = last < (boxes[n + 1]?.region.first ?? Infinity);
      if (isOwn && (!rival || textIn(first, last) > textIn(rival.first, rival.last)))
        best.set(shapeOf(element), region);
    }
    for (const [shape, region] of best) {
      const sums = shapes.get(shape) ?? { regions: [], text: 0, units: 0, posts: 0 };
      shapes.set(shape, sums);
      sums.regions[n] = region;
      sums.text += textIn(region.first, region.last);
      sums.units += region.units;
      sums.posts++;
    }
  });
  const holders = [...shapes.values()].filter(
    ({ text, posts }) => text >= BODY_SHARE * total && 2 * posts > boxes.length,
  );
  return holders.sort((a, b) => a.units / a.posts - b.units / b.posts)[0]?.regions;
}

const PARAGRAPH = /^(?:p|li|ul|ol|pre|code|blockquote|em|i|b|strong)$/;

function factsIn({ page }: Survey, { region, units }: PostBox, text: number[]): PostFacts {
  const box: Element[] = [];
  for (let at = region; at.units === region.units && at.parent !== at; at = at.parent) box.push(at.element);
  const isText = new Set(text);
  const frame = units.filter((i) => !isText.has(i)).map((i) => page.units[i]);
  const written = new Set(text.map((i) => page.units[i].node));
  const end = page.units[units.findLast((i, n) => i === units[0] + n)! + 1]?.node.index ?? Infinity;
  const inside: Element[] = [];
  const visit = (element: Element): void => {
    if (element.tag === 'blockquote' || (element.index >= end && end > region.element.index)) return;
    inside.push(element);
    if (written.has(element) && element !== region.element) return;
    for (const child of element.children)
      if (child.tag !== undefined && shapeOf(child) !== shapeOf(region.element)) visit(child);
  };
  visit(region.element);
  return factsOf(box, inside, frame);
}
