import { Router } from 'express';
import { renderView } from '../../presentation/views.ts';
import type { Settings } from '../../settings/schema.ts';
import { originOf } from '../own-address.ts';

/** Lets a browser make this server its search engine. Browsers fetch it without cookies, so it needs no password. */
export function openSearchDescription(settings: Settings): Router {
  return Router().get('/opensearch.xml', (request, response) => {
    const description = renderView('opensearch', { origin: originOf(request, settings) });
    response.type('application/opensearchdescription+xml').send(description);
  });
}
