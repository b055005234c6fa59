import { markWords } from '../text/query.ts';
import type { Span } from '../text/tokens.ts';
import type { Shown } from './draft.ts';
import { MAX_FOLDED } from './limits.ts';
import type { Matches } from './match.ts';
import { BACK_MATTER, BLOCKS, CUT_AFTER, CUT_BEFORE, HEADING, type PreparedPage, textOf } from './prepared-page.ts';
import type { FoldedHeading, SummaryNode } from './types.ts';

const CUT = '…';
const MAX_FOLDED_LENGTH = 14;
/** They say nothing of what a page covers. */
const ASIDE = /^(?:note|tip|warning|caution|important|related|see also|share(?: this)?|comments?)\W*$/i;

function marksIn(text: string, page: PreparedPage, { exact, words }: Matches, passage: number): Span[] {
  return exact[passage] === 0 ? [] : markWords(text, words, page.language);
}

function toNode(
  page: PreparedPage,
  matches: Matches,
  { passage, start, end, budget }: Shown,
  flat: boolean,
): SummaryNode {
  const { passages } = page;
  const flags = passages.flags[passage];
  const cutBefore = start > passages.start[passage] || (flags & CUT_BEFORE) !== 0;
  const cutAfter = end < passages.end[passage] || (flags & CUT_AFTER) !== 0;
  const text = `${cutBefore ? CUT : ''}${page.text.slice(start, end)}${cutAfter ? CUT : ''}`;
  const node: SummaryNode = {
    kind: flags & HEADING && !flat ? 'heading' : 'text',
    text,
    block: BLOCKS[passages.block[passage]],
    marks: marksIn(text, page, matches, passage),
    budget,
    line: passages.line[passage],
    start: start - passages.lineStart[passage],
    end: end - passages.lineStart[passage],
  };
  const anchor = page.anchors[passages.anchor[passage]];
  if (anchor) node.anchor = anchor;
  if (cutBefore) node.cutBefore = true;
  if (cutAfter) node.cutAfter = true;
  if (passages.ordinal[passage] >= 0) node.ordinal = passages.ordinal[passage];
  if (passages.post[passage] >= 0) node.post = page.posts[passages.post[passage]];
  if (!cutBefore && !cutAfter) Object.assign(node, page.rows.get(passage));
  if (node.kind === 'heading') node.children = [];
  return node;
}

function shownAbove({ passages }: PreparedPage, passage: number, shown: { has(passage: number): boolean }): number {
  let above = passages.parent[passage];
  while (above >= 0 && !shown.has(above)) above = passages.parent[above];
  return above;
}

/** Each node hangs under the nearest of its headings that shows. */
export function toSections(
  page: PreparedPage,
  matches: Matches,
  shown: Shown[],
  flat: boolean,
  scores?: ArrayLike<number>,
): SummaryNode[] {
  const top: SummaryNode[] = [];
  const headings = new Map<number, SummaryNode>();
  for (const [place, part] of shown.entries()) {
    const node = toNode(page, matches, part, flat);
    if (scores) node.score = Math.round(1000 * Math.min(1, scores[part.broughtBy])) / 1000;
    const before = shown[place - 1];
    const follows = before?.passage === part.passage - 1 && before.end === page.passages.end[before.passage];
    if (follows && page.passages.flags[part.passage] & CUT_BEFORE) node.continues = true;
    (headings.get(shownAbove(page, part.passage, headings))?.children ?? top).push(node);
    if (node.children) headings.set(part.passage, node);
  }
  return top;
}

/** The headings of the sections left out. Those with query words are kept first, then the highest. */
export function foldedHeadings(page: PreparedPage, matches: Matches, shown: Shown[]): FoldedHeading[] {
  const { flags, parent, words, line, anchor } = page.passages;
  const visible = new Set(shown.map(({ passage }) => passage));
  const entered = new Set<number>();
  for (const passage of visible) for (let above = passage; above >= 0; above = parent[above]) entered.add(above);

  const folded: { heading: number; rank: number }[] = [];
  for (let heading = 0; heading < page.count; heading++) {
    if (
      (flags[heading] & (HEADING | BACK_MATTER)) !== HEADING ||
      entered.has(heading) ||
      words[heading] > MAX_FOLDED_LENGTH
    )
      continue;
    const isAsked = (matches.exact[heading] & ~matches.inTitle) !== 0;
    if (isAsked) folded.push({ heading, rank: 0 });
    else if (parent[heading] < 0 || entered.has(parent[heading]))
      folded.push({ heading, rank: parent[heading] < 0 ? 1 : 2 });
  }
  const seen = new Set<string>();
  return folded
    .filter(({ heading }) => words[heading] > 2 || !ASIDE.test(textOf(page, heading)))
    .sort((a, b) => a.rank - b.rank)
    .filter(({ heading }) => seen.size < MAX_FOLDED && seen.size < seen.add(textOf(page, heading)).size)
    .sort((a, b) => a.heading - b.heading)
    .map(({ heading }) => {
      const text = textOf(page, heading);
      return {
        text,
        anchor: page.anchors[anchor[heading]] || undefined,
        marks: marksIn(text, page, matches, heading),
        line: line[heading],
        parent: line[shownAbove(page, heading, visible)] ?? -1,
      };
    });
}
