import express, { Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import { renderView } from '../../presentation/views.ts';
import type { StudyService } from '../../study/service.ts';
import { researcherSecret, tokenFor } from '../../study/store/secret.ts';
import { MAX_BODY_BYTES } from '../limits.ts';
import { cookieOptions, readCookie } from '../request.ts';

const COOKIE = 'skimtree-researcher';
const COOKIE_DAYS = 7;

/** Lets through those who have given the secret, and only such changes as come from our own pages. */
export function researcherGuard(service: StudyService): Router {
  return Router().use(express.urlencoded({ limit: MAX_BODY_BYTES }), (request, response, next) => {
    const { db } = service;
    const secret: unknown = request.body?.secret ?? request.query.secret;
    if (isToken(typeof secret === 'string' && secret.trim(), researcherSecret(db))) {
      response.cookie(COOKIE, tokenFor(db, 'cookie'), { ...cookieOptions(request, COOKIE_DAYS), path: '/researcher' });
      // The secret leaves the address bar, and so stays out of screenshots and bookmarks.
      return response.redirect(303, `/researcher${request.path.replace(/\/$/, '')}`);
    }
    if (!isToken(readCookie(request, COOKIE), tokenFor(db, 'cookie'))) {
      return void response.status(401).send(renderView('study/researcher/sign-in', { wrong: secret !== undefined }));
    }
    const csrf = tokenFor(db, 'csrf');
    const reading = request.method === 'GET' || request.method === 'HEAD';
    if (!reading && !isToken(request.get('X-CSRF-Token') ?? request.body?.csrf, csrf)) {
      throw new HttpError(403, 'This request did not come from the researcher’s pages. Load the page again.');
    }
    response.locals.csrf = csrf;
    next();
  });
}
