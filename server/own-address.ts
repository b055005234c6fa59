import type { Request } from 'express';
import type { Settings } from '../settings/schema.ts';

/** Where the client reaches this server, for links that are read outside a page. */
export function originOf(request: Request, { publicUrl }: Settings): string {
  return publicUrl ?? `${request.protocol}://${request.host}`;
}

/** Where a form asks to go back to, if that is on this server; else the home page. */
export function localPath(address: string): string {
  const base = 'http://skimtree.invalid';
  const url = URL.parse(address, base);
  return url?.origin === base && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}
