import { type Request, type Response, Router } from 'express';
import { InputError } from '../../files/input-error.ts';
import { renderView } from '../../presentation/views.ts';
import { languageChoices } from '../pages/filters.ts';
import {
  chosenProviders,
  DEFAULT_PREFERENCES,
  parsePreferences,
  type Preferences,
  preferencesText,
  readPreferences,
  readSites,
  savePreferences,
  withChanges,
} from '../preferences.ts';
import { localPath, Parameters } from '../request.ts';
import type { Services } from '../services.ts';

/** What the form held when it was opened. */
function shownTo(request: Request): Preferences {
  const [shown] = new Parameters(request).all('shown');
  return shown === undefined ? readPreferences(request) : parsePreferences(shown);
}

export function preferenceRoutes({ search, settings }: Services): Router {
  /** After a fault, the lists of sites are shown again as they were typed. */
  function sendForm(response: Response, preferences: Preferences, back: string, fault = '', typed = {}): void {
    response.send(
      renderView('preferences', {
        preferences,
        back,
        fault,
        typed,
        shown: preferencesText(shownTo(response.req)),
        canSignOut: Boolean(settings.password),
        providers: search.providers,
        chosenProviders: chosenProviders(search.providers, preferences).map(({ name }) => name),
        languages: languageChoices(preferences.language),
      }),
    );
  }

  const router = Router();

  router.get('/preferences', (request, response) => {
    sendForm(response, readPreferences(request), localPath(new Parameters(request).text('back')));
  });

  router.post('/preferences', (request, response) => {
    const parameters = new Parameters(request);
    const back = localPath(parameters.text('back'));
    const given = Object.keys(DEFAULT_PREFERENCES).filter((name) => parameters.text(name) !== '');
    const texts = Object.fromEntries(given.map((name) => [name, parameters.all(name).join(' ')]));
    // Going back to the defaults keeps the lists of sites, which took work to make.
    const reset = parameters.text('reset') !== '';
    const preferences = reset ? DEFAULT_PREFERENCES : parsePreferences(texts);
    const { blocked = '', raised = '' } = texts;
    try {
      if (!reset && preferences.providers.length === 0 && search.providers.length > 1)
        throw new InputError('Choose at least one provider.');
      // Every provider ticked is kept as no choice, so that one which is added later is used too.
      const all = chosenProviders(search.providers, preferences).length === search.providers.length;
      const providers = all ? [] : preferences.providers;
      const saved = { ...preferences, providers, blocked: readSites(blocked), raised: readSites(raised) };
      const changed = withChanges(readPreferences(request), shownTo(request), saved);
      savePreferences(response, reset ? { ...saved, blocked: changed.blocked, raised: changed.raised } : changed);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return sendForm(response.status(400), preferences, back, error.message, { blocked, raised });
    }
    response.redirect(303, back);
  });

  router.post('/preferences/sites', (request, response) => {
    const parameters = new Parameters(request);
    const [block, raise, forget] = ['block', 'raise', 'forget'].map((name) => readSites(parameters.text(name)));
    const preferences = readPreferences(request);
    const others = (sites: string[]): string[] =>
      sites.filter((site) => ![...block, ...raise, ...forget].includes(site));
    savePreferences(response, {
      ...preferences,
      blocked: [...others(preferences.blocked), ...block],
      raised: [...others(preferences.raised), ...raise],
    });
    response.redirect(303, localPath(parameters.text('back')));
  });

  return router;
}
