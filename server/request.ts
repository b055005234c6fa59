import { setImmediate as nextTurn } from 'node:timers/promises';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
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

const DAY_MS = 86_400_000;

export function readCookie(request: Request, name: string, decode?: (text: string) => string): string | undefined {
  return parse(request.headers.cookie ?? '', { decode })[name];
}

export function cookieOptions(request: Request, days: number): CookieOptions {
  // Behind a proxy that is not trusted, only the browser's own word tells that the page came over HTTPS.
  const secure = request.secure || Boolean(request.get('Origin')?.startsWith('https:'));
  return { httpOnly: true, sameSite: 'lax', secure, maxAge: days * DAY_MS };
}

/** A signal that is aborted if the client goes away before its answer is complete. */
export function whenLeft(response: Response): AbortSignal {
  if (response.destroyed) return AbortSignal.abort();
  const left = new AbortController();
  response.once('close', () => {
    if (!response.writableFinished) left.abort();
  });
  return left.signal;
}

let last: Promise<void> = Promise.resolve();

/**
 * Waits for a turn of the event loop that no other caller has. A millisecond of work is nothing, but fifty people's
 * would run back to back, and hold up every socket and timer meanwhile.
 */
export function takeTurn(): Promise<void> {
  return (last = last.then(() => nextTurn()));
}
