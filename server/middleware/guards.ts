import { isIP } from 'node:net';
import type { RequestHandler, Response } from 'express';
import helmet from 'helmet';
import { HttpError } from '../../files/input-error.ts';
import type { Settings } from '../../settings/schema.ts';

const SELF = ["'self'"];
const NONE = ["'none'"];

export function securityHeaders({ bangs }: Settings): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        imgSrc: SELF,
        connectSrc: SELF,
        frameSrc: SELF,
        // Chromium holds every redirect after a form to this, and a bang's site may redirect once more.
        formAction: bangs.length > 0 ? [...SELF, 'https:', 'http:'] : SELF,
        baseUri: NONE,
        frameAncestors: NONE,
      },
    },
    // Other sites get no Referer. With `no-referrer`, browsers would also blank the Origin of our own forms.
    referrerPolicy: { policy: 'same-origin' },
    // TLS belongs to the reverse proxy, and `frame-ancestors` already rules on frames.
    strictTransportSecurity: false,
    xFrameOptions: false,
  });
}

/** Keeps pages out of shared caches and search engines. */
export const privateHeaders: RequestHandler = (_request, response, next) => {
  response.set({ 'Cache-Control': 'private, no-cache', 'X-Robots-Tag': 'noindex, nofollow' });
  next();
};

/** A page in a frame inherits the policy around it, and has its styles and images inline. */
const FRAMING_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/** Sends one of our pages that shows another site's page in a frame. It is not kept, as that would be a history. */
export function sendWithFrame(response: Response, html: string): void {
  response.set({ 'Content-Security-Policy': FRAMING_POLICY, 'Cache-Control': 'no-store' }).send(html);
}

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
