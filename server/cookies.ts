import { parse } from 'cookie';
import type { CookieOptions, Request } from 'express';

const DAY_MS = 86_400_000;

export function readCookie(request: Request, name: string, decode?: (text: string) => string): string | undefined {
  return parse(request.headers.cookie ?? '', { decode })[name];
}

export function cookieOptions(request: Request, days: number): CookieOptions {
  // Behind a proxy that is not trusted, only the browser's own word tells that the page came over HTTPS.
  const secure = request.secure || Boolean(request.get('Origin')?.startsWith('https:'));
  return { httpOnly: true, sameSite: 'lax', secure, maxAge: days * DAY_MS };
}
