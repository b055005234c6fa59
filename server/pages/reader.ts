import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { pageByline } from '../../analysis/formats/bylines.ts';
import { depthsOf } from '../../analysis/formats/depths.ts';
import type { Outline } from '../../analysis/structure/types.ts';
import { nodesInOrder, summaryText } from '../../analysis/summary/plain-text.ts';
import type { Span, Summary } from '../../analysis/summary/types.ts';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import type { PageFacts } from '../../fetching/types.ts';
import { inChunks } from '../../files/whole-files.ts';
import { countOf, placeOf, readingTime, shorten } from '../../presentation/labels.ts';
import { isSentence, renderSummary, type SummaryPlace } from '../../presentation/summary.ts';
import { directionOf, markedHtml } from '../../presentation/text.ts';
import { renderView } from '../../presentation/views.ts';
import type { ListedPage } from '../../search/listed-pages.ts';
import { MAX_CONTENTS_ENTRIES, MAX_TITLE_LENGTH } from '../limits.ts';
import { takeTurn } from '../request.ts';
import { idOf, readerBody } from './reader-body.ts';
import { addressOf } from './summary-slot.ts';

const CONTENTS_LEVELS = 3;

export interface Reader {
  listed: ListedPage;
  outline: Outline;
  facts: PageFacts;
  summary?: Summary;
  query: string;
  theme: string;
  inspectLink: string;
}

export async function sendReader(
  response: Response,
  { listed, outline, facts, summary, query, theme, inspectLink }: Reader,
): Promise<void> {
  const language = summary?.language ?? '';
  const words = queryWords(query, language);
  const marksOf = (text: string): Span[] => markWords(text, words, language);
  const linkTo = (place: SummaryPlace): string => `#${idOf(place.line, isSentence(place) ? place.start : undefined)}`;
  const place = placeOf(listed);
  const url = addressOf(listed, facts);
  const head = renderView('reader/page', {
    ...place,
    theme,
    inspectLink,
    language,
    query,
    rightToLeft: directionOf(summary ? summaryText(summary) : outline.title) === 'rtl',
    title: shorten(outline.title, MAX_TITLE_LENGTH) || place.site,
    url,
    byline: pageByline(outline.meta),
    length: summary && `${countOf(summary.pageWords, 'word')} · ${readingTime(summary.pageWords)}`,
    caveat: facts.partial && PARTIAL_LABELS[facts.partial],
    contents: contentsOf(outline).map((entry) => ({ ...entry, html: markedHtml(entry.text, marksOf(entry.text)) })),
    // A page that its summary holds whole needs none.
    summaryHtml:
      summary &&
      summary.words < summary.pageWords &&
      renderSummary({ ...summary, folded: [] }, { id: 'summary', linkTo }),
  });
  const picked = nodesInOrder(summary?.sections ?? []).filter(isSentence);

  async function* pieces(): AsyncGenerator<string> {
    yield head;
    // Between the pieces of a long page, other requests get their turn.
    for (const piece of inChunks(readerBody(outline, picked, marksOf, url))) {
      yield piece;
      await takeTurn();
    }
    yield renderView('reader/end');
  }
  await pipeline(pieces, response.type('html'));
}

/** The top levels of headings: as many levels as keep the list within its limit. */
function contentsOf(outline: Outline): { id: string; text: string; depth: number }[] {
  const depths = depthsOf(outline.lines);
  let entries = outline.lines.flatMap(({ kind, text, noSnippet }, index) =>
    kind === 'heading' && !noSnippet ? [{ id: idOf(index), text, depth: depths[index] }] : [],
  );
  for (let levels = CONTENTS_LEVELS; levels > 0; levels--) {
    entries = entries.filter(({ depth }) => depth < levels);
    if (entries.length <= MAX_CONTENTS_ENTRIES) break;
  }
  return entries.slice(0, MAX_CONTENTS_ENTRIES);
}
