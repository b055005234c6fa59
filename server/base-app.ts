import { constants } from 'node:zlib';
import compression from 'compression';
import express, { type Express, type Router } from 'express';
import { notFound, showError } from './middleware/errors.ts';
import { privateHeaders, securityHeaders } from './middleware/headers.ts';
import { checkHost, checkOrigin } from './middleware/host-and-origin.ts';
import type { Settings } from './settings/schema.ts';
import { serveStaticFile } from './static-files.ts';

/** What every Skimtree server has around its routers: health, guards, compression, static files and error pages. */
export function createBaseApp(settings: Settings, routers: Router[]): Express {
  const app = express();
  app.set('trust proxy', settings.trustProxy);
  app.use(securityHeaders, privateHeaders);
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
