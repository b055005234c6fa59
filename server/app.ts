import { extname } from 'node:path';
import { constants } from 'node:zlib';
import compression from 'compression';
import express, { type Express, type RequestHandler, Router } from 'express';
import { staticFiles } from '../presentation/views.ts';
import type { Settings } from '../settings/schema.ts';
import { editorRoutes } from './inspector/editor/routes.ts';
import { inspectorRoutes } from './inspector/routes.ts';
import { MAX_BODY_BYTES } from './limits.ts';
import { notFound, showError } from './middleware/errors.ts';
import { checkHost, checkOrigin, privateHeaders, securityHeaders } from './middleware/guards.ts';
import { requirePassword } from './middleware/password.ts';
import { readPreferences } from './preferences.ts';
import { collectionRoutes, listedPageRoutes } from './routes/listed-pages.ts';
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

/** What every Skimtree server has around its routers: health, guards, compression, static files and error pages. */
export function createBaseApp(settings: Settings, routers: Router[]): Express {
  const app = express();
  app.set('trust proxy', settings.trustProxy);
  app.use(securityHeaders(settings), privateHeaders);
  // A load balancer's probe may use any name.
  app.get('/healthz', (_request, response) => void response.type('text').send('OK'));
  app.use(checkHost(settings), checkOrigin(settings));
  // A window of 256 kB spans a results page; the default of 4 MB would be held by every open stream.
  app.use(compression({ brotli: { params: { [constants.BROTLI_PARAM_LGWIN]: 18 } } }));
  app.get('/static/:version/*path', serveStaticFile);
  app.get('/robots.txt', (_request, response) => void response.type('text').send('User-agent: *\nDisallow: /\n'));
  for (const router of routers) app.use(router);
  app.use(notFound, showError);
  return app;
}

const serveStaticFile: RequestHandler<{ version: string; path: string[] }> = (request, response, next) => {
  const { files, version } = staticFiles();
  const path = request.params.path.join('/');
  const bytes = files.get(path);
  if (!bytes) return next();
  // A page from before an upgrade gets today's file, which must not be kept under the old name.
  response.set(
    'Cache-Control',
    request.params.version === version ? 'public, max-age=31536000, immutable' : 'no-cache',
  );
  response.type(extname(path)).send(bytes);
};
