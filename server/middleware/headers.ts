import type { RequestHandler, Response } from 'express';
import helmet from 'helmet';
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
