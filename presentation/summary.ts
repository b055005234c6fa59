import ejs from 'ejs';
import { isSentence, placesOf, type Quote, type SummaryPlace } from '../analysis/quotes.ts';
import { nodesInOrder, summaryText } from '../analysis/summary/plain-text.ts';
import type { FoldedHeading, Summary, SummaryNode } from '../analysis/summary/types.ts';
import { shorten } from './labels.ts';
import { opensPost, type TextBlock, tightened, toBlocks } from './summary-blocks.ts';
import { type Fit, fitSummary } from './summary-fit.ts';
import { linkInto } from './text-fragment.ts';
import { directionOf, markedHtml } from './text.ts';
import { renderView } from './views.ts';

export { isSentence, type SummaryPlace };

export interface SummaryDisplay {
  /** Unique in the page, and the same each time that the page is loaded: by it, Back finds what was open. */
  id: string;
  /** The page's address, into which headings and sentences link. Without it or `linkTo`, nothing is a link. */
  href?: string;
  /** From `quotesOf`. Without them, a link leads only to the nearest anchor. */
  quotes?: (Quote | undefined)[];
  linkTo?: (place: SummaryPlace) => string;
  newTab?: boolean;
  /** The height of its slot. What does not fit waits behind "More". Without it, all is shown. */
  lines?: number;
  /** Remarks for its last line. */
  notes?: string[];
}

/** The headings named under "Also", which are outside a summary's budget. */
const MAX_OTHER_HEADINGS = 6;
const MAX_PREVIEW_LENGTH = 180;
/** What shows of a page that is about something else. */
const QUIET_LINES = 2;
const SHOW_ALL: Fit = { budget: Infinity, closed: new Set(), roomLeft: true, overflows: false };
const either = new Intl.ListFormat('en', { type: 'disjunction' });

/** A summary as HTML, for the results page, the reader view and study trials. It needs summary.css and no script. */
export function renderSummary(summary: Summary, display: SummaryDisplay): string {
  const { id, lines, newTab, notes = [] } = display;
  const isOffTopic = summary.missing.length > 0 && (summary.offTopic || !summary.matched);
  const lacks = isOffTopic
    ? `This page does not mention ${either.format(summary.missing.map((word) => `“${word}”`))}.`
    : '';
  const blocks = toBlocks(summary.sections);
  const fit = lines ? fitSummary(summary.sections, blocks, lacks ? QUIET_LINES : lines) : SHOW_ALL;
  const nodes = nodesInOrder(summary.sections);
  const link = display.linkTo ?? linksInto(summary, display);
  const others = link ? otherHeadings(summary.folded) : [];
  const hasMore =
    fit.overflows ||
    fit.clamp ||
    nodes.some(({ budget }) => budget > fit.budget) ||
    (others.length > 0 && !fit.roomLeft);
  return renderView('partials/summary', {
    id,
    summary,
    blocks,
    fit,
    fitted: Boolean(lines),
    rightToLeft: directionOf(summaryText(summary)) === 'rtl',
    lacks,
    link,
    newTab,
    others,
    hasMore,
    preview: ejs.escapeXML(lacks) || previewOf(nodes),
    notes,
    htmlOf,
    opensPost,
  });
}

/** Headings that match the query come first, then those at the top of the tree. */
function otherHeadings(folded: FoldedHeading[]): FoldedHeading[] {
  const rank = ({ marks, parent }: FoldedHeading): number => (marks.length > 0 ? 0 : parent < 0 ? 1 : 2);
  const distinct = new Map(folded.toReversed().map((heading) => [heading.text, heading]));
  return [...distinct.values()].toSorted((a, b) => rank(a) - rank(b) || a.line - b.line).slice(0, MAX_OTHER_HEADINGS);
}

/** What stands for a folded summary on a phone: the start of its best sentence, as HTML. */
function previewOf(nodes: SummaryNode[]): string {
  // Of those that came together, the earlier ones are only the context of the last.
  const [best = nodes[0]] = nodes
    .filter(isSentence)
    .toReversed()
    .toSorted((a, b) => a.budget - b.budget);
  if (!best) return '';
  return (
    (best.post?.role === 'comment' ? 'Comment: ' : '') + markedHtml(shorten(best.text, MAX_PREVIEW_LENGTH), best.marks)
  );
}

function linksInto(summary: Summary, { href, quotes = [] }: SummaryDisplay): SummaryDisplay['linkTo'] {
  if (!href) return undefined;
  const places = placesOf(summary);
  return (place) => {
    // An anchor of its own leads to a heading in every browser.
    const hasOwnAnchor =
      !isSentence(place) &&
      place.anchor &&
      !places.some(
        (other) => other !== place && other.anchor === place.anchor && (other.line < place.line || !isSentence(other)),
      );
    return linkInto(href, place.anchor, hasOwnAnchor ? undefined : quotes[places.indexOf(place)]);
  };
}

const WALL = ' <span class="wall">|</span> ';

/** A node's text, marked. The template writes the signs of a cut, which go when the sentence's other part shows. */
function htmlOf(place: SummaryPlace, row?: TextBlock['row']): string {
  const { text, marks } = place;
  if (!isSentence(place)) return markedHtml(text, marks);
  if (row) return cellsHtml(place, row === 'labelled');
  const from = place.cutBefore && text.startsWith('…') ? 1 : 0;
  const html = markedHtml(text, marks, from, place.cutAfter ? text.replace(/\s?…$/, '').length : text.length);
  if (place.block === 'code') return tightened(html);
  return place.block === 'table-row' ? html.replaceAll(' | ', WALL) : html;
}

function cellsHtml({ text, marks, cells = [], labels = [] }: SummaryNode, labelled: boolean): string {
  let end = 0;
  const values = cells.map((cell) => {
    const start = Math.max(end, text.indexOf(cell, end));
    return markedHtml(text, marks, start, (end = start + cell.length));
  });
  if (!labelled) return values.map((value, at) => `<span>${at > 0 ? WALL : ''}${value}</span>`).join('');
  const label = (at: number): string => (labels[at] ? `<span class="label">${ejs.escapeXML(labels[at])}:</span> ` : '');
  return values.flatMap((value, at) => (value ? [label(at) + value] : [])).join(WALL);
}
