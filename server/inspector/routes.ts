import { Router } from 'express';
import { renderView } from '../../presentation/views.ts';
import { sendWithFrame } from '../middleware/guards.ts';
import { limitEachClient, searchesAMinute } from '../middleware/rate-limit.ts';
import { LENGTHS, readPreferences } from '../preferences.ts';
import { Parameters, whenLeft } from '../request.ts';
import type { Services } from '../services.ts';
import { editorLinkFor } from './editor/result-routes.ts';
import { COMPARED_METHODS } from './segments.ts';

/** The inspector of any result, at a signed address. */
export function inspectorRoutes({ settings, listed, inspector }: Services): Router {
  const router = Router().use('/inspect', limitEachClient(searchesAMinute(settings), 'inspections'));

  router.get('/inspect', async (request, response) => {
    const parameters = new Parameters(request);
    const page = listed.read(parameters);
    const query = parameters.text('q');
    const { theme, length } = readPreferences(request);
    const signal = whenLeft(response);
    const source = await inspector.sourceOf(page, signal);
    const [view, snapshot] = await Promise.all([
      inspector.viewOf(page, source, signal),
      inspector.snapshotOf(page, source, signal),
    ]);
    const data = {
      view,
      theme,
      address: page.url,
      signed: { url: page.url, sig: parameters.text('sig') },
      compared: COMPARED_METHODS,
      editorLink: editorLinkFor(listed, page),
    };
    const options = { query, words: LENGTHS[length].words, model: settings.model };
    sendWithFrame(response, await inspector.run('inspectorPage', { source, snapshot, options, data }, { signal }));
  });

  // Apart from the rest, which need not wait for a browser.
  router.get('/inspect/segments', async (request, response) => {
    const parameters = new Parameters(request);
    const page = listed.read(parameters);
    const methods = ['left', 'right'].map((side, index) => parameters.text(side) || COMPARED_METHODS[index]);
    const signal = whenLeft(response);
    const segments = await inspector.segmentsOf(page, await inspector.sourceOf(page, signal), methods, signal);
    sendWithFrame(response, renderView('inspector/segments-page', { segments, theme: readPreferences(request).theme }));
  });

  return router;
}
