import type { Response } from 'express';

/** A page in a frame inherits the policy around it, and has its styles and images inline. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
  "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/** Sends one of our pages that shows another site's page in a frame. It is not kept, as that would be a history. */
export function sendWithFrame(response: Response, html: string): void {
  response.set({ 'Content-Security-Policy': POLICY, 'Cache-Control': 'no-store' }).send(html);
}
