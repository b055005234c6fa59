import type { RequestHandler } from 'express';
import { type Options, rateLimit, type RateLimitInfo } from 'express-rate-limit';
import { HttpError } from '../../files/input-error.ts';
import type { Settings } from '../../settings/schema.ts';
import { MAX_SEARCHES_A_MINUTE } from '../limits.ts';

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[?::1\]?)$/i;

/** Whether people on other machines can reach the server, directly or through a proxy. */
export function isPublic({ listen, publicUrl, hostNames, trustProxy }: Settings): boolean {
  const names = [listen, ...hostNames, ...(publicUrl ? [new URL(publicUrl).hostname] : [])];
  return trustProxy.length > 0 || names.some((name) => !LOOPBACK.test(name));
}

/** On loopback there is one user, whose scripts may search as fast as they like. */
export function searchesAMinute(settings: Settings): number {
  return settings.rateLimit ?? (isPublic(settings) ? MAX_SEARCHES_A_MINUTE : 0);
}

/** Allows each client so many requests a minute; 0 is no limit. Clients' addresses are held in memory alone. */
export function limitEachClient(limit: number, what: string, options: Partial<Options> = {}): RequestHandler {
  if (limit === 0) return (_request, _response, next) => next();
  return rateLimit({
    windowMs: 60_000,
    limit,
    // Its checks of the set-up would log clients' addresses.
    validate: false,
    legacyHeaders: false,
    handler(request, response, next) {
      const { resetTime } = (request as unknown as { rateLimit: RateLimitInfo }).rateLimit;
      const seconds = Math.max(1, Math.ceil((Number(resetTime) - Date.now()) / 1000));
      response.set('Retry-After', String(seconds));
      next(new HttpError(429, `This server allows ${limit} ${what} a minute. Try again in ${seconds} s.`));
    },
    ...options,
  });
}
