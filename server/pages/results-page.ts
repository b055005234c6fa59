import { setTimeout as sleep } from 'node:timers/promises';
import type { Response } from 'express';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { countOf, placeOf, shorten } from '../../presentation/labels.ts';
import { linkInto } from '../../presentation/text-fragment.ts';
import { markedHtml } from '../../presentation/text.ts';
import { renderView } from '../../presentation/views.ts';
import { isOnAnySite } from '../../search/sites.ts';
import type { SummaryAnswer } from '../../search/summaries.ts';
import type { CollectionInfo, ProviderInfo, SearchReply, SearchResult } from '../../search/types.ts';
import { MAX_PAGE, MAX_SECTION_LENGTH, MAX_SNIPPET_LENGTH, MAX_TITLE_LENGTH } from '../limits.ts';
import { DEFAULT_PREFERENCES, LENGTHS, type Preferences } from '../preferences.ts';
import { takeTurn } from '../request.ts';
import { searchAddress, type SearchForm } from '../search-form.ts';
import { filtersOf, scopesOf } from './filters.ts';
import { renderAnswer, renderFacts } from './summary-slot.ts';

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
    const html = renderAnswer(result, answer, {
      href: page.linkTo?.(result),
      lines: LENGTHS[preferences.length].lines,
      newTab: preferences.newTab,
      askLink: page.askLink?.(result),
    });
    const facts = !answer.problem && factsOf(page, result, answer);
    return renderView('results/slot', { rank: index + 1, url: result.url, html, facts });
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
  for await (const batch of inBatches(summaries)) await send(() => batch.map(renderSlot).join(''));
  response.end(renderView('results/end'));
}

/** The values of promises that never reject, each with its index, in the order they come. */
async function* inBatches<T>(promises: Promise<T>[]): AsyncGenerator<[number, T][]> {
  const ready: [number, T][] = [];
  const waiting = new Set<Promise<void>>();
  promises.forEach((promise, index) => {
    const arrival = promise.then((value) => {
      ready.push([index, value]);
      waiting.delete(arrival);
    });
    waiting.add(arrival);
  });
  while (waiting.size > 0 || ready.length > 0) {
    if (ready.length === 0) await Promise.race(waiting);
    await Promise.race([Promise.all(waiting), sleep(GATHER_MS)]);
    yield ready.splice(0);
  }
}

function labelOf({ site }: ResultsPage, provider: string): string {
  return site?.providers.find(({ name }) => name === provider)?.label ?? provider;
}

function factsOf(page: ResultsPage, { publishedAt, providers }: SearchResult, answer?: SummaryAnswer): string {
  const named = !page.form.collection && page.site && page.site.providers.length > 1 ? providers : [];
  return renderFacts({ publishedAt, providers: named.map((name) => labelOf(page, name)).join(', ') }, answer);
}

function renderResults(page: ResultsPage, preferences: Preferences): string {
  const { form, reply, site, action } = page;
  const words = queryWords(reply?.correctedQuery ?? form.query);
  const marked = (text: string): string => markedHtml(text, markWords(text, words));
  const results = (reply?.results ?? []).map((result) => ({
    url: result.url,
    href: linkInto(page.linkTo?.(result) ?? result.url, result.section?.anchor, result.section?.quote),
    ...placeOf(result),
    host: URL.parse(result.url)?.hostname,
    raisedBy: preferences.raised.find((raised) => isOnAnySite(result, [raised])),
    title: shorten(result.title || result.url, result.section ? MAX_SECTION_LENGTH : MAX_TITLE_LENGTH),
    section: result.section && shorten(result.section.headings.at(-1) ?? '', MAX_SECTION_LENGTH),
    snippet: result.snippet,
    snippetHtml: marked(shorten(result.snippet, MAX_SNIPPET_LENGTH)),
    facts: factsOf(page, result),
    readerLink: page.readerLink?.(result),
    askLink: page.askLink?.(result),
    inspectLink: page.inspectLink?.(result),
  }));
  const number = form.page ?? 1;
  const addressWith = (changes: Partial<SearchForm>): string =>
    searchAddress(action, { ...form, page: 1, asTyped: form.asTyped && !changes.query, ...changes });
  const filters = filtersOf(form, preferences);
  // These have no menu: they come from an address or a bang.
  const narrowings = (['engines', 'categories'] as const)
    .filter((name) => !form.collection && form[name]?.length)
    .map((name) => ({
      name,
      value: form[name]!.join(','),
      label: `Only ${form[name]!.map((each) => labelOf(page, each)).join(', ')}`,
      without: addressWith({ [name]: [] }),
    }));
  return renderView('results/page', {
    form,
    reply,
    site,
    action,
    results,
    preferences,
    countOf,
    labelOf: (provider: string) => labelOf(page, provider),
    number,
    hasNext: reply?.hasMore && number < MAX_PAGE,
    mode: page.summaries ? 'always' : page.askLink ? 'request' : 'never',
    scopes: site ? scopesOf(site.collections) : [],
    filters,
    narrowings,
    applied: [...narrowings.map(({ label }) => label), ...filters.map(({ applied }) => applied)].filter(Boolean),
    addressWith,
    // A time or a provider that was chosen for one tab would make little sense in another.
    addressIn: (collection?: string) =>
      addressWith(
        collection === form.collection ? {} : { collection, timeRange: undefined, engines: [], categories: [] },
      ),
    preferencesLink: `/preferences?${new URLSearchParams({ back: addressWith({ page: number }) })}`,
  });
}
