import { gunzipSync, gzipSync } from 'node:zlib';
import express, { type Request, type Response, Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import type { Receipt } from '../../static/study/protocol.d.ts';
import { sayerOf } from '../../study/definition/wording.ts';
import { MAX_REQUEST_BYTES } from '../../study/limits.ts';
import type { StudyService } from '../../study/service.ts';
import { parseEvents } from '../../study/sessions/events.ts';
import { awaited, formOf } from '../../study/sessions/forms.ts';
import {
  findHandedOver,
  findParticipant,
  noteSummariser,
  type Participant,
} from '../../study/sessions/participants.ts';
import { recordEvents } from '../../study/sessions/record.ts';
import { nextStep, sessionPath } from '../../study/sessions/steps.ts';
import { currentTrial, type Trial } from '../../study/sessions/trials.ts';
import { findPage, openBlob } from '../../study/store/material.ts';
import type { Study } from '../../study/store/rows.ts';
import { listingToken } from '../../study/store/secret.ts';
import { summariserFault } from '../../study/summariser.ts';
import { renderPage } from './entrance.ts';
import { sendTaskResults } from './task-results.ts';

const SESSION = '/study/:study/session/:token';

/** Everything that a frozen page shows is inside it. It keeps our origin, so that the trial can hear keys in it. */
const FROZEN_PAGE_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

type SessionRequest = Request<{ study: string; token: string; position?: string }>;

function sendView(response: Response, gzipped: Buffer): void {
  response.set('Content-Security-Policy', FROZEN_PAGE_POLICY).type('html');
  if (response.req.acceptsEncodings('gzip')) response.set('Content-Encoding', 'gzip').end(gzipped);
  else response.end(gunzipSync(gzipped));
}

export function sessionRoutes(service: StudyService): Router {
  function handedOver({ params }: SessionRequest): Participant | undefined {
    return findHandedOver(service.db, params.study, params.token);
  }

  function sessionOf({ params }: SessionRequest): { study: Study; participant: Participant } {
    const study = service.study(params.study);
    const say = sayerOf(study.definition);
    const participant = findParticipant(service.db, study.name, params.token);
    if (!participant) throw new HttpError(404, say('noSession'));
    if (study.state === 'freezing') throw new HttpError(503, say('unavailable'));
    return { study, participant };
  }

  /** Only the current trial's material can be had, so that nobody sees a page before its summary. */
  function trialOf(request: SessionRequest): { study: Study; participant: Participant; trial: Trial } {
    const { study, participant } = sessionOf(request);
    const trial = participant.status === 'active' && participant.briefed && currentTrial(service.db, participant.id);
    if (trial && String(trial.position) === request.params.position) return { study, participant, trial };
    throw new HttpError(404, sayerOf(study.definition)('pageFailed'));
  }

  function sendFrozenPage(response: Response, study: Study, id: string | null): void {
    const viewHash = id && findPage(service.db, study.name, id)?.viewHash;
    if (!viewHash) throw new HttpError(404, sayerOf(study.definition)('pageFailed'));
    sendView(response, openBlob(service.db, viewHash).gzipped);
  }

  async function sendLivePage(
    { query }: SessionRequest,
    response: Response,
    study: Study,
    trial: Trial,
  ): Promise<void> {
    const [url, say] = [String(query.id), sayerOf(study.definition)];
    if (!isToken(query.listed, listingToken(service.db, trial.participantId, url)))
      throw new HttpError(404, say('pageFailed'));
    const gzipped = await service.openLivePage(trial.participantId, url);
    sendView(response, gzipped ?? gzipSync(renderPage('page-failed', study)));
  }

  const router = Router();

  router.get(SESSION, (request, response) => {
    if (handedOver(request)) {
      const page = renderPage('code', service.study(request.params.study), { purpose: 'handedOver' });
      return void response.status(410).send(page);
    }
    const { study, participant } = sessionOf(request);
    response.send(renderPage('session', study, { participant, path: sessionPath(participant) }));
  });

  // A beacon cannot say that it is JSON.
  router.post(
    `${SESSION}/events`,
    express.json({ type: () => true, limit: MAX_REQUEST_BYTES }),
    async (request, response) => {
      const events = parseEvents(request.body);
      const conflicts = await service.commit(() => {
        // A tab that the last person left open may still hold their unsaved answers.
        const participant = handedOver(request) ?? sessionOf(request).participant;
        return recordEvents(service.db, service.study(request.params.study), participant, events);
      });
      if (handedOver(request)) return void response.json({ conflicts, handedOver: true } satisfies Receipt);
      const { study, participant } = sessionOf(request);
      const receipt: Receipt = { conflicts, ...nextStep(service.db, study, participant, request.body.showing) };
      // Compressing a few kilobytes would take longer than storing the answer did.
      response
        .set('Cache-Control', 'no-store, no-transform')
        .status(conflicts.length > 0 ? 409 : 200)
        .type('json')
        .end(JSON.stringify(receipt));
    },
  );

  router.get(`${SESSION}/:position/page`, (request, response) => {
    const { study, trial } = trialOf(request);
    const form = formOf(study, trial);
    if (form.stimulus === 'search' && request.query.listed) return sendLivePage(request, response, study, trial);
    if (form.stimulus === 'search') return sendFrozenPage(response, study, String(request.query.id));
    sendFrozenPage(
      response,
      study,
      form.stimulus === 'page' || awaited(form, trial) === 'continue' ? trial.page : null,
    );
  });

  router.get(`${SESSION}/:position/search`, async (request, response) => {
    const { study, participant, trial } = trialOf(request);
    if (formOf(study, trial).stimulus !== 'search') throw new HttpError(404, 'This step has no search.');
    if (summariserFault(study)) throw new HttpError(503, sayerOf(study.definition)('paused'));
    await service.commit(() => noteSummariser(service.db, study, participant));
    await sendTaskResults(request, response, {
      service,
      study,
      trial,
      path: `${sessionPath(participant)}/${trial.position}`,
    });
  });

  return router;
}
