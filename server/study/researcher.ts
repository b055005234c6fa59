import express, { Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import { renderView } from '../../presentation/views.ts';
import { HAND_MARKED } from '../../study/definition/schema.ts';
import { countCompleted, readProgress } from '../../study/design/stored.ts';
import { ethicsSheet } from '../../study/exports/sheets.ts';
import { readinessOf } from '../../study/freezing/readiness.ts';
import { closeStudy, launchStudy, refreshStudy, resumeStudy } from '../../study/lifecycle.ts';
import { reportHtml } from '../../study/report/html.ts';
import { reportOn } from '../../study/report/report.ts';
import type { StudyService } from '../../study/service.ts';
import { setAside, takeBack, withdrawNamed } from '../../study/sessions/leaving.ts';
import { listStudies, summariserFault } from '../../study/store/material.ts';
import type { Study } from '../../study/store/rows.ts';
import { participantLink, previewLink, researcherSecret, tokenFor } from '../../study/store/secret.ts';
import { MAX_BODY_BYTES } from '../limits.ts';
import { cookieOptions, originOf, Parameters, readCookie } from '../request.ts';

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

/** The pages below /researcher. The guard before them has set `locals.csrf`. */
export function researcherRoutes(service: StudyService): Router {
  const progressOf = (study: Study): string =>
    renderView('study/researcher/progress', { study, ...readProgress(service.db, study) });
  const router = Router();

  router.get('/', (_request, response) => {
    const { db } = service;
    const studies = listStudies(db).map((study) => ({ ...study, completed: countCompleted(db, study, 'person') }));
    response.send(renderView('study/researcher/studies', { studies }));
  });

  router.use('/:study', (request, response, next) => {
    const study = (response.locals.study = service.study(request.params.study));
    if (study.state !== 'freezing') return next();
    throw new HttpError(409, 'This study is being frozen. If that was cut short, run “skimtree study create” again.');
  });

  router.get('/:study', async (request, response) => {
    const study = await refreshStudy(service.db, request.params.study);
    const origin = originOf(request, service.settings);
    const data = {
      study,
      csrf: response.locals.csrf,
      readiness: readinessOf(service.db, study),
      link: participantLink(origin, study),
      preview: previewLink('', service.db, study),
      marksOutlines: study.definition.conditions.some(({ structure }) => structure === HAND_MARKED),
      paused: Boolean(summariserFault(study)),
      progress: progressOf(study),
    };
    response.send(renderView('study/researcher/study', data));
  });

  router.get('/:study/progress', (_request, response) => void response.send(progressOf(response.locals.study)));

  router.get('/:study/report', (request, response) => {
    const audience = { pilot: 'pilot' in request.query };
    const report = reportOn({ db: service.db, study: response.locals.study, audience });
    response.send(reportHtml(report, `/researcher/${request.params.study}`));
  });

  router.get('/:study/ethics', (request, response) => {
    response.send(ethicsSheet({ db: service.db, study: response.locals.study }, `/researcher/${request.params.study}`));
  });

  router.post('/:study/people', (request, response) => {
    const [{ db }, { study }] = [service, response.locals];
    const parameters = new Parameters(request);
    const names = parameters.text('names').match(/[^\s,;]+/g) ?? [];
    const action = parameters.text('action');
    if (action === 'take-back') takeBack(db, study, names);
    else if (action !== 'erase')
      setAside(db, study, names, parameters.text('reason').trim() || 'set aside by the researcher');
    else if (parameters.text('sure')) withdrawNamed(db, study, names);
    else throw new HttpError(400, 'Nothing was erased. Tick the box that says that erasing cannot be undone.');
    response.redirect(303, `/researcher/${request.params.study}`);
  });

  for (const [action, change] of Object.entries({ launch: launchStudy, resume: resumeStudy, close: closeStudy })) {
    router.post(`/:study/${action}`, async (request, response) => {
      await change(service.db, request.params.study);
      response.redirect(303, `/researcher/${request.params.study}`);
    });
  }
  return router;
}
