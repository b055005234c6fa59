import { nodesInOrder, summaryText } from '../analysis/summary/plain-text.ts';
import type { FoldedHeading, Summary, SummaryNode } from '../analysis/summary/types.ts';
import { directionOf } from './direction.ts';
import { shorten } from './labels.ts';
import { markedHtml } from './marked-text.ts';
import { toBlocks } from './summary-blocks.ts';
import { type Fit, fitSummary } from './summary-fit.ts';
import { linkInto } from './text-fragment.ts';
import { renderView } from './views.ts';

/** The most headings named under "Also", which are outside a summary's budget. */
const OTHER_HEADINGS = 6;

export type SummaryPlace = SummaryNode | FoldedHeading;

export interface SummaryDisplay {
  /** Unique in the page. */
  id: string;
  /** The page's address, into which headings and sentences link. Without it or `linkTo`, nothing is a link. */
  href?: string;
  linkTo?: (place: SummaryPlace) => string;
  /** The height of its slot. What does not fit waits behind "More". Without it, all is shown. */
  lines?: number;
  /** Remarks for its last line. */
  notes?: string[];
}

const PREVIEW_CHARACTERS = 110;
const SHOW_ALL: Fit = { budget: Infinity, closed: new Set(), roomLeft: true, overflows: false };

/** A summary as HTML, for the results page, the reader view and study trials. It needs summary.css and no script. */
export function renderSummary(summary: Summary, { id, href, linkTo, lines, notes = [] }: SummaryDisplay): string {
  const blocks = toBlocks(summary.sections);
  const fit = lines ? fitSummary(summary.sections, blocks, lines) : SHOW_ALL;
  const nodes = nodesInOrder(summary.sections);
  const link = linkTo ?? (href ? linksInto(href, [...nodes, ...summary.folded]) : undefined);
  const others = link ? otherHeadings(summary.folded) : [];
  const hasMore =
    fit.overflows || nodes.some(({ budget }) => budget > fit.budget) || (others.length > 0 && !fit.roomLeft);
  const preview = previewOf(nodes, fit);
  const fitted = Boolean(lines);
  return renderView('partials/summary', {
    id,
    summary,
    blocks,
    fit,
    fitted,
    rightToLeft: directionOf(summaryText(summary)) === 'rtl',
    link,
    others,
    hasMore,
    preview,
    notes,
    htmlOf,
  });
}

/** Headings that match the query come first, then those at the top of the tree. */
function otherHeadings(folded: FoldedHeading[]): FoldedHeading[] {
  const rank = ({ marks, parent }: FoldedHeading): number => (marks.length > 0 ? 0 : parent < 0 ? 1 : 2);
  const distinct = new Map(folded.toReversed().map((heading) => [heading.text, heading]));
  return [...distinct.values()].toSorted((a, b) => rank(a) - rank(b) || a.line - b.line).slice(0, OTHER_HEADINGS);
}

/** The one line that stands for a folded summary on a phone. */
function previewOf(nodes: SummaryNode[], fit: Fit): string {
  const headings = nodes.filter(({ kind }) => kind === 'heading');
  const best = headings.filter((heading) => heading.budget <= fit.budget || fit.closed.has(heading)).slice(0, 3);
  return shorten(
    (best.length > 0 ? best : nodes.filter(({ budget }) => budget <= fit.budget)).map(({ text }) => text).join(' · '),
    PREVIEW_CHARACTERS,
  );
}

export const isSentence = (place: SummaryPlace): place is SummaryNode => 'kind' in place && place.kind === 'text';

function linksInto(href: string, places: SummaryPlace[]): (place: SummaryPlace) => string {
  return (place) => {
    if (isSentence(place)) return linkInto(href, place.anchor, place.text.slice(...uncutRange(place)));
    // A heading's words usually stand first in a table of contents, so an anchor of its own leads there more surely.
    const shared = places.some(
      (other) => other !== place && other.anchor === place.anchor && (other.line < place.line || !isSentence(other)),
    );
    return linkInto(href, place.anchor, place.anchor && !shared ? '' : place.text);
  };
}

function uncutRange({ text, cutBefore, cutAfter }: SummaryNode): [number, number] {
  return [cutBefore ? /^…?\s*/.exec(text)![0].length : 0, cutAfter ? text.replace(/\s?…$/, '').length : text.length];
}

/** A node's text, marked. The template writes the signs of a cut, which go when the sentence's other part shows. */
function htmlOf(place: SummaryPlace): string {
  if (!isSentence(place)) return markedHtml(place.text, place.marks);
  const html = markedHtml(place.text, place.marks, ...uncutRange(place));
  return place.block === 'table-row' ? html.replaceAll(' | ', ' <span class="wall">|</span> ') : html;
}
