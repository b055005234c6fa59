import type { Response } from 'express';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { dateLabel, placeOf, shorten } from '../../presentation/labels.ts';
import { markedHtml } from '../../presentation/marked-text.ts';
import { renderView } from '../../presentation/views.ts';
import type { SummaryAnswer } from '../../search/summaries.ts';
import type { CollectionInfo, ProviderInfo, SearchReply, SearchResult } from '../../search/types.ts';
import { LAST_PAGE, SNIPPET_CHARACTERS, TITLE_CHARACTERS } from '../limits.ts';
import { DEFAULT_PREFERENCES, LENGTHS, type Preferences } from '../preferences.ts';
import { type SearchForm, searchAddress } from '../search-form.ts';
import { takeTurn } from '../turns.ts';
import { languageChoices, SAFE_SEARCH_CHOICES, TIME_CHOICES } from './filters.ts';
import { inBatches } from './in-batches.ts';
import { addressOf, renderAnswer } from './summary-slot.ts';

/** Summaries that are ready within about one frame of each other go out together, as each flush has its cost. */
const GATHER_MS = 15;

export interface ResultsPage {
  form: SearchForm;
  /** Without it, the page is the empty search box. */
  reply?: SearchReply;
  /**
   * Starts one for each result, none of which may reject. It is called once the results have left, so that they do not
   * compete with downloads. Without it there are no summaries or, with `askLink`, they come on request.
   */
  summaries?: () => Promise<SummaryAnswer>[];
  /** The path to which the search box and paging lead. */
  action: string;
  /** Where a result and its summary's sentences lead, if not to the page itself. */
  linkTo?: (result: SearchResult) => string;
  readerLink?: (result: SearchResult) => string;
  askLink?: (result: SearchResult) => string;
  /** With it, each result has a menu, which also raises and blocks its site. */
  inspectLink?: (result: SearchResult) => string;
  preferences?: Preferences;
  /** What the tabs and filters offer. Without it the page is bare, as in a study: it has no link to the rest of the site. */
  site?: { collections: CollectionInfo[]; providers: ProviderInfo[] };
}

/**
 * Sends the results at once, then each summary as it is ready. The rows are in a declarative shadow root and all their
 * content is slotted into them, so a summary at the end of the document shows beside its result without any script.
 */
export async function sendResultsPage(response: Response, page: ResultsPage): Promise<void> {
  const { reply, preferences = DEFAULT_PREFERENCES } = page;
  const renderSlot = ([index, answer]: [number, SummaryAnswer]): string => {
    const result = reply!.results[index];
    const href = page.linkTo?.(result) ?? (answer.problem ? result.url : addressOf(result, answer.page));
    const display = { id: `s${index + 1}`, href, lines: LENGTHS[preferences.length].lines };
    const html = renderAnswer(answer, display, page.askLink?.(result));
    return renderView('results/slot', { rank: index + 1, url: result.url, html });
  };
  const send = async (render: () => string): Promise<void> => {
    await takeTurn();
    if (response.destroyed) return;
    response.write(render());
    response.flush();
  };

  // nginx would otherwise hold the stream back until its end.
  response.type('html').set('X-Accel-Buffering', 'no');
  await send(() => renderResults(page, preferences));
  await takeTurn();
  const summaries = page.summaries?.() ?? [];
  for await (const batch of inBatches(summaries, GATHER_MS)) await send(() => batch.map(renderSlot).join(''));
  response.end(renderView('results/end'));
}

function renderResults(page: ResultsPage, preferences: Preferences): string {
  const { form, reply, site, action } = page;
  const words = queryWords(form.query);
  const marked = (text: string): string => markedHtml(text, markWords(text, words));
  const labelOf = (name: string): string => site?.providers.find((provider) => provider.name === name)?.label ?? name;
  const results = (reply?.results ?? []).map((result) => ({
    url: result.url,
    href: page.linkTo?.(result) ?? result.url,
    ...placeOf(result),
    host: URL.parse(result.url)?.hostname,
    title: shorten(result.title || result.url, TITLE_CHARACTERS),
    snippet: result.snippet,
    snippetHtml: marked(shorten(result.snippet, SNIPPET_CHARACTERS)),
    date: dateLabel(result.publishedAt),
    providers: site && !form.collection ? result.providers.map(labelOf).join(', ') : '',
    readerLink: page.readerLink?.(result),
    askLink: page.askLink?.(result),
    inspectLink: page.inspectLink?.(result),
  }));
  const language = form.language ?? preferences.language;
  const number = form.page ?? 1;
  return renderView('results/page', {
    form,
    reply,
    site,
    action,
    results,
    preferences,
    labelOf,
    number,
    hasNext: reply?.hasMore && number < LAST_PAGE,
    mode: page.summaries ? 'always' : page.askLink ? 'request' : 'never',
    filters: [
      { name: 'language', label: 'Language', value: language, choices: languageChoices(language) },
      { name: 'time_range', label: 'Time', value: form.timeRange ?? '', choices: TIME_CHOICES },
      {
        name: 'safesearch',
        label: 'Safe search',
        value: form.safeSearch ?? preferences.safeSearch,
        choices: SAFE_SEARCH_CHOICES,
      },
    ],
    addressWith: (changes: Partial<SearchForm>) => searchAddress(action, { ...form, page: 1, ...changes }),
  });
}
