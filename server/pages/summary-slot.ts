import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import type { PageFacts } from '../../fetching/types.ts';
import { lengthLabel, shorten } from '../../presentation/labels.ts';
import { renderSummary, type SummaryDisplay } from '../../presentation/summary.ts';
import { renderView } from '../../presentation/views.ts';
import type { ListedPage } from '../../search/listed-pages.ts';
import type { SummaryAnswer } from '../../search/summaries.ts';
import { SNIPPET_CHARACTERS } from '../limits.ts';

/** Where links into a page start: after its redirects, or at our own copy. */
export function addressOf(listed: ListedPage, facts: PageFacts): string {
  return listed.stored ? listed.url : (facts.url ?? listed.url);
}

/** A summary with its remarks or, in a few words, why there is none. `askLink` asks for it again. */
export function renderAnswer(answer: SummaryAnswer, display: SummaryDisplay, askLink?: string): string {
  if (answer.problem) {
    const { message, retry, kind, description = '' } = answer.problem;
    return renderView('results/no-summary', {
      message,
      description: shorten(description, SNIPPET_CHARACTERS),
      askLink: retry && askLink,
      askLabel: kind === 'deferred' || kind === 'busy' ? 'Summarise' : 'Try again',
    });
  }
  const { summary, page } = answer;
  if (summary.sections.length === 0)
    return renderView('results/no-summary', { message: 'The page has nothing to quote' });
  const length = `${page.format === 'pdf' ? 'PDF · ' : ''}${lengthLabel(summary.pageWords)}`;
  return renderSummary(summary, { ...display, notes: [page.partial ? PARTIAL_LABELS[page.partial] : length] });
}
