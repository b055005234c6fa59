import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import type { PageFacts } from '../../fetching/types.ts';
import { sha256 } from '../../files/signing.ts';
import { countOf, dateLabel, priceLabel, readingTime, shorten } from '../../presentation/labels.ts';
import { renderSummary, type SummaryDisplay } from '../../presentation/summary.ts';
import { renderView } from '../../presentation/views.ts';
import type { ListedPage } from '../../search/listed-pages.ts';
import type { SummaryAnswer } from '../../search/summaries.ts';
import { MAX_SNIPPET_LENGTH } from '../limits.ts';

const YEAR_MS = 365 * 86_400_000;

/** Where links into a page start: after its redirects, or at our own copy. */
export function addressOf(listed: ListedPage, facts: PageFacts): string {
  return listed.stored ? listed.url : (facts.url ?? listed.url);
}

export interface SlotDisplay extends Pick<SummaryDisplay, 'href' | 'lines' | 'newTab'> {
  /** Asks for the summary again. */
  askLink?: string;
}

/** A summary with its remarks or, in a few words, why there is none. */
export function renderAnswer(listed: ListedPage, answer: SummaryAnswer, { askLink, ...display }: SlotDisplay): string {
  if (answer.problem) {
    const { message, retry, kind, description = '' } = answer.problem;
    return renderView('results/no-summary', {
      message,
      description: shorten(description, MAX_SNIPPET_LENGTH),
      askLink: retry && askLink,
      askLabel: kind === 'deferred' || kind === 'busy' ? 'Summarise' : 'Try again',
    });
  }
  const { summary, quotes, page } = answer;
  if (summary.sections.length === 0)
    return renderView('results/no-summary', { message: 'The page has nothing to quote' });
  return renderSummary(summary, {
    ...display,
    // Summaries arrive in any order, and after Back a rank may have another page.
    id: `s${sha256(listed.url).slice(0, 8)}`,
    href: display.href ?? addressOf(listed, page),
    quotes,
    notes: page.partial ? [PARTIAL_LABELS[page.partial]] : [],
  });
}

/** The line under a snippet: what the provider said of the page and, once it has been read, what the page says. */
export function renderFacts(listed: { publishedAt?: string; providers?: string }, answer?: SummaryAnswer): string {
  const read = answer?.problem ? undefined : answer;
  const { facts = {}, thread, pageWords } = read?.summary ?? {};
  const { price, rating } = facts;
  const published = facts.published ?? listed.publishedAt;
  // An encyclopedia's article may have begun twenty years ago. A change within the year is seldom worth a mention.
  const isSoonAfter = Date.parse(facts.modified ?? '') - Date.parse(published ?? '') < YEAR_MS;
  const modified = !isSoonAfter && dateLabel(facts.modified);
  return renderView('results/facts', {
    price: price && priceLabel(price),
    accepted: thread?.accepted,
    plain: [
      rating &&
        `★ ${Number(rating.value.toFixed(1))}/${rating.best}${rating.count ? ` (${rating.count.toLocaleString('en')})` : ''}`,
      thread && countOf(thread.replies, 'reply', 'replies'),
      dateLabel(published),
      modified && `Updated ${modified}`,
      read?.page.format === 'pdf' && 'PDF',
      pageWords && !price && readingTime(pageWords),
      listed.providers,
    ].filter(Boolean),
  }).trim();
}
