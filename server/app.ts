import express, { type Express, Router } from 'express';
import { createBaseApp } from './base-app.ts';
import { editorRoutes } from './inspector/editor/routes.ts';
import { inspectorRoutes } from './inspector/routes.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { requirePassword } from './middleware/password.ts';
import { readPreferences } from './preferences.ts';
import { collectionRoutes } from './routes/collections.ts';
import { listedPageRoutes } from './routes/listed-pages.ts';
import { preferenceRoutes } from './routes/preferences.ts';
import { openSearchDescription, suggestionRoutes } from './routes/search-box.ts';
import { searchRoutes } from './routes/search.ts';
import type { Services } from './services.ts';
import { studyRoutes } from './study/index.ts';

/** The whole server, not yet listening. */
export function createApp(services: Services): Express {
  const { settings } = services;
  return createBaseApp(settings, [
    editorRoutes(services),
    studyRoutes(services.studies),
    ...(settings.studyOnly ? [] : [searcherRoutes(services)]),
  ]);
}

/** All that a searcher uses, behind the password if there is one. */
function searcherRoutes(services: Services): Router {
  const router = Router();
  router.use((request, response, next) => {
    // For error pages.
    Object.assign(response.locals, { searchable: true, theme: readPreferences(request).theme });
    next();
  });
  // This form holds the lists of sites twice, and the whole address of a search.
  router.use('/preferences', express.urlencoded({ limit: 2 * MAX_BODY_BYTES }));
  router.use(express.urlencoded({ limit: MAX_BODY_BYTES }), express.json({ limit: MAX_BODY_BYTES }));
  router.use(openSearchDescription(services.settings));
  if (services.settings.password) router.use(requirePassword(services.settings.password, services.signer));
  return router.use(
    searchRoutes(services),
    suggestionRoutes(services),
    listedPageRoutes(services),
    inspectorRoutes(services),
    collectionRoutes(services),
    preferenceRoutes(services),
  );
}
