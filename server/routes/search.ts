import { type Request, type RequestHandler, type Response, Router } from 'express';
import { wordsWithin } from '../../analysis/replies/tokens.ts';
import { InputError } from '../../files/input-error.ts';
import { countOf } from '../../presentation/labels.ts';
import { renderView } from '../../presentation/views.ts';
import { hasBang, readBang, redirectFor } from '../../search/bangs.ts';
import { MAX_REPLY_RESULTS, MAX_REPLY_TOKENS, MIN_REPLY_TOKENS } from '../../search/limits.ts';
import { searxngReply } from '../../search/searxng-reply.ts';
import { LAST_CHANCE_MS, MAX_SUMMARY_WORDS } from '../limits.ts';
import { refuseEmbedding } from '../middleware/guards.ts';
import { limitEachClient, searchesAMinute } from '../middleware/rate-limit.ts';
import { scopesOf } from '../pages/filters.ts';
import { sendResultsPage } from '../pages/results-page.ts';
import { chosenProviders, LENGTHS, readPreferences } from '../preferences.ts';
import { originOf, Parameters, takeTurn, whenLeft } from '../request.ts';
import { queryOf, readSearchForm, type SearchForm, toSearchRequest } from '../search-form.ts';
import type { Services } from '../services.ts';
import { agentRoutes, sendMarkdownSearch } from './agents.ts';

const names = new Intl.ListFormat('en', { type: 'unit' });

/** The home page, the results page and the interfaces for programs. */
export function searchRoutes(services: Services): Router {
  const { settings, search, collections, summaries, listed } = services;
  async function sendHome(request: Request, response: Response, chosen?: string): Promise<void> {
    const preferences = readPreferences(request);
    const providers = chosenProviders(search.providers, preferences);
    const labelsOf = (some: typeof providers): string => names.format(some.map(({ label }) => label));
    response.send(
      renderView('home', {
        preferences,
        chosen,
        countOf,
        scopes: scopesOf(await collections.list()),
        providers: labelsOf(providers),
        wantContact: labelsOf(providers.filter(({ wantsContact }) => wantsContact)),
      }),
    );
  }

  async function sendPage(request: Request, response: Response, form: SearchForm): Promise<void> {
    const preferences = readPreferences(request);
    const mode = new Parameters(request).flag('summaries') !== false ? preferences.summaries : 'never';
    const signal = whenLeft(response);
    const [reply, tabs] = await Promise.all([
      search.search(toSearchRequest(form, preferences), signal),
      collections.list(),
    ]);
    const { query } = reply;
    const { words } = LENGTHS[preferences.length];
    const asked = { query, words, signal, onPage: true, deadlineMs: settings.summaryDeadlineMs };
    await sendResultsPage(response, {
      form,
      reply,
      preferences,
      action: '/search',
      site: { collections: tabs, providers: search.providers },
      summaries: mode === 'always' ? () => summaries.forResults(reply.results, asked) : undefined,
      askLink:
        mode === 'never' ? undefined : (result) => listed.link('/summary', result, query, result.section?.startAt),
      inspectLink: (result) => listed.link('/inspect', result, query),
      readerLink: (result) => listed.link('/reader', result, query),
    });
  }

  async function sendJson(request: Request, response: Response, form: SearchForm): Promise<void> {
    const parameters = new Parameters(request);
    // Clients give up by their own clock, which starts with the request.
    const endsAt = performance.now() + settings.jsonDeadlineMs;
    if (form.query === '') throw new InputError('No query');
    const mostWords = parameters.wholeNumber('words', 1, MAX_SUMMARY_WORDS) ?? LENGTHS.medium.words;
    const limit = parameters.wholeNumber('limit', 1, MAX_REPLY_RESULTS);
    const maxTokens = parameters.wholeNumber('max_tokens', MIN_REPLY_TOKENS, MAX_REPLY_TOKENS) ?? Infinity;
    const summarising = parameters.flag('summaries') ?? true;
    const signal = whenLeft(response);
    const found = await search.search({ ...toSearchRequest(form, readPreferences(request)), limit }, signal);
    const reply = { ...found, results: found.results.slice(0, limit) };
    const words = Math.min(mostWords, wordsWithin(maxTokens / reply.results.length));
    const deadlineMs = Math.max(endsAt - performance.now(), Math.min(LAST_CHANCE_MS, settings.jsonDeadlineMs));
    const answers = await Promise.all(
      summarising ? summaries.forResults(reply.results, { query: reply.query, words, signal, deadlineMs }) : [],
    );
    await takeTurn();
    response.json(searxngReply({ query: form.query, reply, answers, origin: originOf(request, settings) }, settings));
  }

  const limitSearches = limitEachClient(searchesAMinute(settings), 'searches');
  const limit: RequestHandler = (request, response, next) =>
    queryOf(new Parameters(request)) ? limitSearches(request, response, next) : next();
  const answer: RequestHandler = async (request, response) => {
    await takeTurn();
    const parameters = new Parameters(request);
    const typed = readSearchForm(parameters);
    const format = parameters.choice('format', ['html', 'json', 'markdown']) ?? (request.is('json') ? 'json' : 'html');
    // A SearXNG client knows nothing of collections, but most can be told a category.
    if (typed.categories?.length)
      typed.collection ??= (await collections.list()).find(({ name }) => typed.categories!.includes(name))?.name;
    const known = hasBang(typed.query) ? await services.bangs() : [];
    // Only a browser can be sent to another site.
    const { query, bang } = readBang(typed.query, format === 'html' ? known : known.filter(({ scope }) => scope));
    if (bang?.redirect) return response.redirect(redirectFor(bang.redirect, query));
    const form = { ...typed, ...bang?.scope, query };
    if (format === 'markdown') return sendMarkdownSearch(services, form, request, response);
    if (format === 'json') return sendJson(request, response, form);
    // As with the tabs, a time that was chosen for one place does not follow to another.
    if (bang && form.collection !== typed.collection) form.timeRange = undefined;
    return form.query ? sendPage(request, response, form) : sendHome(request, response, form.collection);
  };

  const router = Router();
  // SearXNG also searches at its root, and some clients rely on that.
  router.route(['/', '/search']).get(refuseEmbedding, limit, answer).post(limit, answer);
  return router.use(agentRoutes(services, limitSearches));
}
