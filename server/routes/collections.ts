import { Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import type { Services } from '../services.ts';

/**
 * A stored page runs no script, sends no form and loads nothing from another host. It keeps this server's origin only
 * so that its style sheets and images pass the password, and it may load nothing but its collections' files.
 */
function sandboxPolicy(host: string): string {
  // A policy cannot name an IPv6 address.
  const files = /^[\w.:-]+$/.test(host) ? `${host}/collections/` : "'self'";
  return [
    'sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox',
    "default-src 'none'",
    `style-src ${files} 'unsafe-inline'`,
    `img-src ${files} data:`,
    `font-src ${files} data:`,
    "form-action 'none'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
  ].join('; ');
}

export function collectionRoutes({ collections }: Services): Router {
  return Router().get('/collections/:collection/*path', async (request, response) => {
    const { collection, path } = request.params;
    const file = await collections.file({ collection, path: path.join('/') });
    if (!file) throw new HttpError(404, 'This page is not in the collection.');
    response.set('Content-Security-Policy', sandboxPolicy(request.host));
    // Express's own `set` would add a charset, and override the one that the page declares.
    response.setHeader('Content-Type', file.contentType);
    response.send(Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.byteLength));
  });
}
