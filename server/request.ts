import { setImmediate as nextTurn } from 'node:timers/promises';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { InputError } from '../files/input-error.ts';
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

const NO = ['0', 'false', 'no', 'off'];
const YES = ['1', 'true', 'yes', 'on'];

/** A request's parameters, from its body or else its address. One that is absent reads as ''. */
export class Parameters {
  readonly #values: Record<string, unknown>;

  constructor({ query, body }: Pick<Request, 'query' | 'body'>) {
    this.#values = { ...query, ...body };
  }

  /** Each value of a repeated parameter. */
  all(name: string): string[] {
    const values = [this.#values[name] ?? []].flat();
    if (values.some((value) => typeof value === 'object')) throw new InputError(`Give "${name}" as text.`);
    return values.map((value) => Buffer.from(String(value)).toString().trim());
  }

  text(name: string): string {
    return this.all(name).at(-1) ?? '';
  }

  /** The items of a parameter that is repeated or has commas. */
  list(name: string): string[] {
    return this.all(name).flatMap((value) => value.split(/\s*,\s*/).filter(Boolean));
  }

  wholeNumber(name: string, least: number, most: number): number | undefined {
    const text = this.text(name);
    if (text === '') return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InputError(`Give "${name}" as a whole number from ${least} to ${most}.`);
  }

  flag(name: string): boolean | undefined {
    const text = this.choice(name, [...NO, ...YES]);
    return text === undefined ? undefined : YES.includes(text);
  }

  choice<T extends string>(name: string, choices: readonly T[]): T | undefined {
    const text = this.text(name).toLowerCase();
    // Clients in Python send an unset choice as "None".
    if (text === '' || text === 'none') return undefined;
    if (choices.includes(text as T)) return text as T;
    throw new InputError(`Give "${name}" as one of: ${choices.join(', ')}.`);
  }
}
