import { Router } from 'express';
import { placeOf } from '../../presentation/labels.ts';
import { linkInto } from '../../presentation/text-fragment.ts';
import { renderView } from '../../presentation/views.ts';
import { bangsStartingWith, hasBang, readBang } from '../../search/bangs.ts';
import { MAX_SUGGESTIONS_SHOWN, MAX_TYPED_LENGTH } from '../../search/limits.ts';
import { ALL_COLLECTIONS, type Completion } from '../../search/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { MAX_SUGGESTIONS_PER_SEARCH } from '../limits.ts';
import { limitEachClient, searchesAMinute } from '../middleware/rate-limit.ts';
import { type Preferences, readPreferences } from '../preferences.ts';
import { originOf, Parameters, whenLeft } from '../request.ts';
import { readSearchForm, type SearchForm, toSearchRequest } from '../search-form.ts';
import type { Services } from '../services.ts';

/** With a `url` it leads straight there. Without one it is a query, or the start of one. */
interface Suggestion {
  text: string;
  description: string;
  url: string;
}

/** Lets a browser make this server its search engine. Browsers fetch it without cookies, so it needs no password. */
export function openSearchDescription(settings: Settings): Router {
  return Router().get('/opensearch.xml', (request, response) => {
    const description = renderView('opensearch', { origin: originOf(request, settings) });
    response.type('application/opensearchdescription+xml').send(description);
  });
}

/** Suggestions in OpenSearch's format, for our own search box and for a browser's. */
export function suggestionRoutes({ settings, search, collections, bangs }: Services): Router {
  async function suggest(typed: SearchForm, preferences: Preferences, signal: AbortSignal): Promise<Suggestion[]> {
    const known = await bangs();
    if (/^!\S*$/.test(typed.query)) {
      const fitting = bangsStartingWith(typed.query.slice(1), known);
      return fitting.map(({ name, label }) => ({ text: `!${name} `, description: label, url: '' }));
    }
    const { query, bang } = readBang(typed.query, known);
    if (bang?.redirect) return [];
    const form = { ...typed, ...bang?.scope, query };
    const asksProviders = preferences.suggestions === 'providers' && !form.collection && !hasBang(query);
    const [places, phrases] = await Promise.all([
      bang && !form.collection ? [] : collections.suggest(form.collection ?? ALL_COLLECTIONS, query, signal),
      asksProviders ? search.suggest(toSearchRequest(form, preferences), signal) : [],
    ]);
    const queries = phrases
      .slice(0, Math.max(MAX_SUGGESTIONS_SHOWN / 2, MAX_SUGGESTIONS_SHOWN - places.length))
      .map((phrase) => ({ text: bang ? `!${bang.name} ${phrase}` : phrase, description: '', url: '' }));
    return [...queries, ...places.map((place) => suggestionOf(place, form.collection))];
  }

  const limit = limitEachClient(searchesAMinute(settings) * MAX_SUGGESTIONS_PER_SEARCH, 'suggestions');
  return Router().get('/suggest', limit, async (request, response) => {
    const parameters = new Parameters(request);
    const form = readSearchForm(parameters);
    const preferences = readPreferences(request);
    const wanted = form.query && form.query.length <= MAX_TYPED_LENGTH && preferences.suggestions !== 'off';
    const found = wanted ? (await suggest(form, preferences, whenLeft(response))).slice(0, MAX_SUGGESTIONS_SHOWN) : [];
    const origin = originOf(request, settings);
    response.type('application/x-suggestions+json').json([
      // A browser drops a reply that does not repeat what it sent, to the last space.
      String(request.query.q ?? ''),
      found.map(({ text }) => text),
      found.map(({ description }) => description),
      found.map(({ url }) => (url.startsWith('/') ? origin + url : url)),
    ]);
  });
}

function suggestionOf(place: Completion, searched?: string): Suggestion {
  const { text, title, url, section, stored } = place;
  const where = [stored.collection !== searched && placeOf(place).site, title !== text && title];
  return { text, description: where.filter(Boolean).join(' › '), url: linkInto(url, section.anchor, section.quote) };
}
