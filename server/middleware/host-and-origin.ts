import { isIP } from 'node:net';
import type { RequestHandler } from 'express';
import { HttpError } from '../../files/input-error.ts';
import type { Settings } from '../../settings/schema.ts';

/** Refuses names that are not ours, so that a site cannot point its own name at this server and read from it. */
export function checkHost({ publicUrl, listen, hostNames }: Settings): RequestHandler {
  const given = [listen, ...hostNames].map((name) => (name.includes('://') ? name : `http://${name}`));
  const names = new Set([publicUrl ?? '', ...given].map((url) => URL.parse(url)?.hostname));
  return (request, _response, next) => {
    const name = URL.parse(`http://${request.host ?? ''}`)?.hostname.replace(/\.$/, '');
    if (name && (names.has(name) || /(^|\.)localhost$/.test(name) || isIP(name.replace(/^\[|\]$/g, '')))) return next();
    throw new HttpError(421, 'This server does not answer to that host name. Name it in --public-url or in hostNames.');
  };
}

/** Refuses a form or a script of another site that posts here. Programs send neither header, and pass. */
export function checkOrigin({ publicUrl }: Settings): RequestHandler {
  return (request, _response, next) => {
    if (request.method === 'GET' || request.method === 'HEAD') return next();
    const site = request.get('Sec-Fetch-Site');
    const origin = request.get('Origin');
    // Browsers send Sec-Fetch-Site only to HTTPS and to localhost.
    const ours = site
      ? site === 'same-origin' || site === 'none'
      : origin === undefined || origin === publicUrl || URL.parse(origin)?.host === request.host;
    if (!ours) throw new HttpError(403, 'This request came from another site.');
    next();
  };
}

/** Another site may link to a search, but not run one unseen as an image or a script. */
export const refuseEmbedding: RequestHandler = (request, _response, next) => {
  if (request.get('Sec-Fetch-Site') === 'cross-site' && request.get('Sec-Fetch-Dest') !== 'document') {
    throw new HttpError(403, 'This request came from another site.');
  }
  next();
};
