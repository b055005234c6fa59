import express, { type Request, type Response, Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import { renderView } from '../../presentation/views.ts';
import { rehearsable } from '../../study/lifecycle.ts';
import { MAX_EXTERNAL_ID_LENGTH } from '../../study/limits.ts';
import type { StudyService } from '../../study/service.ts';
import { completionFor } from '../../study/sessions/ending.ts';
import { withdraw } from '../../study/sessions/leaving.ts';
import * as participants from '../../study/sessions/participants.ts';
import { sessionPath } from '../../study/sessions/steps.ts';
import type { Mode, Study } from '../../study/store/rows.ts';
import { tokenFor } from '../../study/store/secret.ts';
import { cookieOptions, readCookie } from '../cookies.ts';

const COOKIE = 'skimtree-study';
const COOKIE_DAYS = 30;

/** Names the person in a study without Prolific, as in a laboratory where many use one browser. */
const OWN_PARAMETER = 'participant';

function readId(request: Request, parameter: string | undefined): string | undefined {
  const given = parameter && request.query[parameter];
  if (!given) return undefined;
  if (typeof given !== 'string' || given.length > MAX_EXTERNAL_ID_LENGTH || /\p{Cc}/u.test(given)) {
    throw new HttpError(400, `The link's ${parameter} is not an ID.`);
  }
  if (given.includes('{{')) {
    throw new HttpError(400, `The link still has a placeholder for ${parameter}. Please open the study from Prolific.`);
  }
  return given.trim() || undefined;
}

function sendMessage(response: Response, study: Study, heading: string, message: string, rest: object = {}): void {
  response.send(renderView('study/message', { study, heading, message, ...rest }));
}

/** The way into a study, through consent, and the way out of it. Nothing is stored of a person who has not agreed. */
export function entranceRoutes(service: StudyService, admitAs: Mode): Router {
  function identify(request: Request, study: Study): Omit<participants.Arrival, 'token'> {
    if (request.query.preview !== undefined) {
      if (isToken(request.query.preview, tokenFor(service.db, `preview ${study.name}`))) return { mode: 'preview' };
      throw new HttpError(403, 'This preview link is not valid.');
    }
    const names = study.definition.prolific?.parameters;
    return {
      mode: admitAs,
      externalId: readId(request, names?.participant ?? OWN_PARAMETER),
      externalStudy: readId(request, names?.study),
      externalSession: readId(request, names?.session),
    };
  }

  /** The ID in a link counts before the cookie, which may be from the last person at this computer. */
  function findSession(request: Request, study: Study): participants.Participant | undefined {
    const { mode, externalId } = identify(request, study);
    if (mode === 'preview') return undefined;
    if (externalId) return participants.findRecruit(service.db, study.name, mode, externalId);
    return participants.findParticipant(service.db, study.name, readCookie(request, COOKIE) ?? '');
  }

  const router = Router();
  const form = express.urlencoded({ limit: '4kb' });

  router.get('/study/:study', async (request, response) => {
    const study = service.study(request.params.study);
    const returning = findSession(request, study);
    if (returning) return response.redirect(303, sessionPath(returning));
    const { mode, externalId } = identify(request, study);
    participants.vacantRow(service.db, study, mode);
    if (mode === 'person' && study.definition.prolific && !externalId) {
      throw new HttpError(400, 'The link has no participant ID. Please open the study from Prolific.');
    }
    if (mode === 'preview') await rehearsable(service.db, study.name);
    const data = { study, mode, recruited: Boolean(externalId), token: participants.newToken() };
    response.send(renderView('study/consent', data));
  });

  router.post('/study/:study', form, async (request, response) => {
    const study = service.study(request.params.study);
    const { consent, version, token } = request.body ?? {};
    if (consent !== 'yes') {
      const message = 'You are not taking part, and nothing about you was recorded.';
      return sendMessage(response, study, 'Thank you', message, { completion: completionFor(study, 'noConsent') });
    }
    if (version !== study.definition.consent.version || !participants.TOKEN_PATTERN.test(String(token))) {
      throw new HttpError(409, 'The consent form has changed. Please open the study’s link again.');
    }
    const arrival = { ...identify(request, study), token: String(token) };
    const participant = await service.commit(
      () => findSession(request, study) ?? participants.admit(service.db, service.study(study.name), arrival),
    );
    if (participant.mode !== 'preview') {
      response.cookie(COOKIE, participant.token, {
        ...cookieOptions(request, COOKIE_DAYS),
        path: `/study/${study.name}`,
      });
    }
    response.redirect(303, sessionPath(participant));
  });

  router.get('/study/:study/withdraw', (request, response) => {
    response.send(renderView('study/withdraw', { study: service.study(request.params.study), unknown: false }));
  });

  router.post('/study/:study/withdraw', form, (request, response) => {
    const study = service.study(request.params.study);
    if (withdraw(service.db, study.name, String(request.body?.code))) {
      return sendMessage(response, study, 'You have withdrawn', 'Your answers have been erased.');
    }
    response.status(404).send(renderView('study/withdraw', { study, unknown: true }));
  });

  return router;
}
