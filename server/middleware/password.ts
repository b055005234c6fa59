import { type Request, type Response, Router } from 'express';
import { ipKeyGenerator, MemoryStore } from 'express-rate-limit';
import { HttpError } from '../../files/input-error.ts';
import type { Signer } from '../../files/signing.ts';
import { renderView } from '../../presentation/views.ts';
import { MAX_WRONG_PASSWORDS_A_MINUTE, SESSION_DAYS } from '../limits.ts';
import { cookieOptions, localPath, Parameters, readCookie } from '../request.ts';
import { wantsJson } from './errors.ts';
import { limitEachClient } from './rate-limit.ts';

const COOKIE = 'skimtree_session';

/** The passwords that a request offers: in the sign-in form, by Basic with any user name, as a bearer token or as a key. */
function offeredBy(request: Request): string[] {
  if (isSignIn(request)) return [new Parameters(request).text('password')];
  const [, scheme, token] = /^(basic|bearer) +(.*)$/i.exec(request.get('Authorization') ?? '') ?? [];
  const given =
    scheme?.toLowerCase() === 'basic'
      ? Buffer.from(token, 'base64')
          .toString('latin1')
          .replace(/^[^:]*:/, '')
      : token;
  // Node reads a header as Latin-1. Some clients write it so, and others in UTF-8.
  return [given, request.get('X-API-Key')].flatMap((text) =>
    text === undefined ? [] : [text, Buffer.from(text, 'latin1').toString()],
  );
}

const isSignIn = (request: Request): boolean => request.method === 'POST' && request.path === '/sign-in';

/** Lets through only those who know the password. Changing it ends every session. */
export function requirePassword(password: string, signer: Signer): Router {
  const proof = signer.sign('password', password.trim());
  const spellings = (text: string): string[] => [text, text.normalize('NFC'), text.normalize('NFD')];
  const isRight = (offered: string[]): boolean =>
    offered.flatMap(spellings).some((text) => signer.verify('password', text.trim(), proof));
  const hasSession = (request: Request): boolean => {
    const [ends, signature = ''] = readCookie(request, COOKIE)?.split('.') ?? [];
    return Number(ends) > Date.now() && signer.verify('session', `${ends} ${proof}`, signature);
  };
  const startSession = (response: Response): void => {
    const options = cookieOptions(response.req, SESSION_DAYS);
    const ends = Date.now() + options.maxAge!;
    response.cookie(COOKIE, `${ends}.${signer.sign('session', `${ends} ${proof}`)}`, options);
  };

  // Once the limit is reached the right password is refused too, or guessing could go on.
  const guesses = new MemoryStore();
  const clientOf = (request: Request): string => ipKeyGenerator(request.ip ?? '');
  const limitGuesses = limitEachClient(MAX_WRONG_PASSWORDS_A_MINUTE, 'wrong passwords', {
    store: guesses,
    keyGenerator: clientOf,
    async skip(request) {
      const offered = offeredBy(request);
      if (offered.length === 0 || (hasSession(request) && !isSignIn(request))) return true;
      const earlier = await guesses.get(clientOf(request));
      const barred =
        earlier && earlier.totalHits >= MAX_WRONG_PASSWORDS_A_MINUTE && Number(earlier.resetTime) > Date.now();
      return !barred && isRight(offered);
    },
  });

  const router = Router().post('/sign-out', (_request, response) => {
    // Back would otherwise show the last results from the browser's memory.
    response.clearCookie(COOKIE).set('Clear-Site-Data', '"cache"').redirect(303, '/');
  });
  return router.use(limitGuesses, (request, response, next) => {
    const signingIn = isSignIn(request);
    if (!signingIn && (hasSession(request) || isRight(offeredBy(request)))) return next();
    const back = localPath(
      signingIn ? new Parameters(request).text('back') : request.method === 'GET' ? request.url : '/',
    );
    if (signingIn && isRight(offeredBy(request))) {
      startSession(response);
      return response.redirect(303, back);
    }
    if (wantsJson(request)) {
      response.set('WWW-Authenticate', 'Basic realm="Skimtree", charset="UTF-8"');
      throw new HttpError(
        401,
        'Give the password by Basic authentication, with any user name, as a bearer token, or in X-API-Key.',
      );
    }
    // With the Basic scheme here, a browser would cover the form with a dialog of its own.
    response.status(401).set('WWW-Authenticate', 'Bearer realm="Skimtree"');
    response.send(renderView('sign-in', { back, wrong: signingIn, theme: response.locals.theme }));
  });
}
