import express, { type ErrorRequestHandler, type Request, type Response, Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import { renderView } from '../../presentation/views.ts';
import { searchesLive } from '../../study/definition/presets.ts';
import { sayerOf } from '../../study/definition/wording.ts';
import { rehearsable } from '../../study/lifecycle.ts';
import { MAX_EXTERNAL_ID_LENGTH } from '../../study/limits.ts';
import type { StudyService } from '../../study/service.ts';
import { completionFor, withdraw } from '../../study/sessions/leaving.ts';
import * as people from '../../study/sessions/participants.ts';
import { sessionPath } from '../../study/sessions/steps.ts';
import type { Mode, Study } from '../../study/store/rows.ts';
import { tokenFor } from '../../study/store/secret.ts';
import { wantsJson } from '../middleware/errors.ts';
import { cookieOptions, readCookie } from '../request.ts';

const COOKIE = 'skimtree-study';
const COOKIE_DAYS = 30;

/** Labels the person in a study without Prolific, as in a laboratory. */
const OWN_PARAMETER = 'participant';

/** Who is at the door. An ID in a link is only a label, which anybody can type. */
interface Visitor {
  arrival: Omit<people.Arrival, 'token'>;
  /** The session that was begun in this browser. */
  last?: people.Participant;
  /** The session that has the link's ID. */
  labelled?: people.Participant;
  /** They have said that the last session is somebody else's. */
  afresh: boolean;
}

export function renderPage(view: string, study: Study, data: object = {}): string {
  return renderView(`study/${view}`, { study, say: sayerOf(study.definition), ...data });
}

function sendMessage(response: Response, study: Study, phrases: [string, string], rest: object = {}): void {
  const [heading, message] = phrases.map((phrase) => sayerOf(study.definition)(phrase));
  response.send(renderPage('message', study, { heading, message, ...rest }));
}

/** Turns people away on the study's own page and in its language. */
export function showRefusal(service: StudyService): ErrorRequestHandler<{ study: string }> {
  return (error, request, response, next) => {
    if (!(error instanceof HttpError) || response.headersSent || wantsJson(request)) return next(error);
    const study = service.study(request.params.study);
    const data = { heading: sayerOf(study.definition)('sorry'), message: error.message };
    response.status(error.status).send(renderPage('message', study, data));
  };
}

function readId(request: Request, { definition }: Study, parameter: string | undefined): string | undefined {
  const given = parameter && request.query[parameter];
  if (!given) return undefined;
  if (typeof given !== 'string' || given.length > MAX_EXTERNAL_ID_LENGTH || /\p{Cc}/u.test(given)) {
    throw new HttpError(400, sayerOf(definition)('badLink'));
  }
  if (given.includes('{{')) throw new HttpError(400, sayerOf(definition)('placeholderLink'));
  return given.trim() || undefined;
}

function enter(response: Response, participant: people.Participant): void {
  if (participant.mode !== 'preview') {
    const options = { ...cookieOptions(response.req, COOKIE_DAYS), path: `/study/${participant.study}` };
    response.cookie(COOKIE, participant.token, options);
  }
  response.redirect(303, sessionPath(participant));
}

/** The way into a study, through consent, and the way out of it. Nothing is stored of a person who has not agreed. */
export function entranceRoutes(service: StudyService, admitAs: Mode): Router {
  function identify(request: Request, study: Study): Visitor {
    const { db } = service;
    const afresh = 'afresh' in request.query;
    if (request.query.preview !== undefined) {
      if (isToken(request.query.preview, tokenFor(db, `preview ${study.name}`)))
        return { arrival: { mode: 'preview' }, afresh };
      throw new HttpError(403, 'This preview link is not valid.');
    }
    const names = study.definition.prolific?.parameters;
    const parameters = [names?.participant ?? OWN_PARAMETER, names?.study, names?.session];
    const [externalId, externalStudy, externalSession] = parameters.map((name) => readId(request, study, name));
    return {
      arrival: { mode: admitAs, externalId, externalStudy, externalSession },
      last: people.findParticipant(db, study.name, readCookie(request, COOKIE) ?? ''),
      labelled: externalId ? people.findRecruit(db, study.name, admitAs, externalId) : undefined,
      afresh,
    };
  }

  /** The session of the link's ID, if something besides that ID shows that it is the visitor's. */
  async function provenSession(
    study: Study,
    { arrival, last, labelled }: Visitor,
  ): Promise<people.Participant | undefined> {
    // In a laboratory, whoever comes after a finished session is somebody else.
    if (last && last.id === labelled?.id && (last.status === 'active' || study.definition.prolific)) return last;
    // Prolific gives the ID of a submission to its own participant alone.
    if (!labelled?.externalSession || !isToken(arrival.externalSession, labelled.externalSession)) return undefined;
    return service.commit(() => people.asGuest(service.db, labelled));
  }

  const router = Router();
  const form = express.urlencoded({ limit: '4kb' });

  router.get('/study/:study', async (request, response) => {
    const study = service.study(request.params.study);
    const visitor = identify(request, study);
    const { arrival, last, labelled, afresh } = visitor;
    if (labelled) {
      const proven = await provenSession(study, visitor);
      if (proven) return response.redirect(303, sessionPath(proven));
      return void response.status(409).send(renderPage('code', study, { purpose: 'resume' }));
    }
    if (!arrival.externalId && last?.status === 'active' && !afresh)
      return void response.send(renderPage('under-way', study));
    if (arrival.mode === 'preview') await rehearsable(service.db, study.name);
    people.vacantPlace(service.db, study, arrival);
    const live = searchesLive(study.definition);
    response.send(renderPage('consent', study, { ...arrival, live, token: people.newToken() }));
  });

  router.post('/study/:study', form, async (request, response) => {
    const study = service.study(request.params.study);
    const { consent, version, token } = request.body ?? {};
    if (consent !== 'yes') {
      const { arrival, last, labelled, afresh } = identify(request, study);
      const earlier = arrival.externalId ? labelled : !afresh && last?.status !== 'withdrawn' && last;
      if (earlier) return sendMessage(response, study, ['thanks', 'declinedEarlier'], { offersWithdrawal: true });
      return sendMessage(response, study, ['thanks', 'declined'], { completion: completionFor(study, 'noConsent') });
    }
    if (version !== study.definition.consent.version || !people.TOKEN_PATTERN.test(String(token))) {
      throw new HttpError(409, sayerOf(study.definition)('consentChanged'));
    }
    const participant = await service.commit(() => {
      const { arrival, last, labelled, afresh } = identify(request, study);
      const sentTwice = people.findParticipant(service.db, study.name, String(token));
      if (sentTwice || labelled) return sentTwice;
      if (!arrival.externalId && last?.status === 'active' && !afresh) return undefined;
      if (last) people.handOver(service.db, last);
      return people.admit(service.db, service.study(study.name), { ...arrival, token: String(token) });
    });
    // Somebody who agrees in a second tab comes to the door again.
    if (participant) enter(response, participant);
    else response.redirect(303, request.originalUrl);
  });

  router.post('/study/:study/resume', form, async (request, response) => {
    const study = service.study(request.params.study);
    const code: unknown = request.body?.code;
    const purpose = request.body?.purpose === 'handedOver' ? 'handedOver' : 'resume';
    const { last } = identify(request, study);
    const participant = code
      ? people.findByCode(service.db, study.name, String(code))
      : last?.status === 'active' && last;
    if (participant && last && last.id !== participant.id)
      await service.commit(() => people.handOver(service.db, last));
    if (participant) enter(response, participant);
    else if (code) response.status(404).send(renderPage('code', study, { purpose, unknown: true }));
    else response.redirect(303, `/study/${study.name}`);
  });

  router.get('/study/:study/withdraw', (request, response) => {
    response.send(renderPage('code', service.study(request.params.study), { purpose: 'withdraw' }));
  });

  router.post('/study/:study/withdraw', form, (request, response) => {
    const study = service.study(request.params.study);
    if (withdraw(service.db, study, String(request.body?.code)))
      sendMessage(response, study, ['withdrawnTitle', 'withdrawn']);
    else response.status(404).send(renderPage('code', study, { purpose: 'withdraw', unknown: true }));
  });

  return router;
}
