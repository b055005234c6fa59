import { gunzipSync, gzipSync } from 'node:zlib';
import express, { type Request, type Response, Router } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { isToken } from '../../files/signing.ts';
import { MAX_QUERY_LENGTH } from '../../search/limits.ts';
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
import { findPage, openBlob, summariserFault } from '../../study/store/material.ts';
import type { Study } from '../../study/store/rows.ts';
import { listingToken } from '../../study/store/secret.ts';
import { sendResultsPage } from '../pages/results-page.ts';
import { Parameters, whenLeft } from '../request.ts';
import { readSearchForm } from '../search-form.ts';
import { renderPage } from './entrance.ts';

const SESSION = '/study/:study/session/:token';

/** Everything that a frozen page shows is inside it. It keeps our origin, so that the trial can hear keys in it. */
const FROZEN_PAGE_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

type AtTrial = { study: Study; participant: Participant; trial: Trial };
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
  function trialOf(request: SessionRequest): AtTrial {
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

  async function sendLivePage(response: Response, study: Study, trial: Trial): Promise<void> {
    const { query } = response.req;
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
    if (form.stimulus === 'search' && request.query.listed) return sendLivePage(response, study, trial);
    if (form.stimulus === 'search') return sendFrozenPage(response, study, String(request.query.id));
    const isShown = form.stimulus === 'page' || awaited(form, trial) === 'continue';
    sendFrozenPage(response, study, isShown ? trial.page : null);
  });

  router.get(`${SESSION}/:position/search`, async (request, response) => {
    const { study, participant, trial } = trialOf(request);
    if (formOf(study, trial).stimulus !== 'search') throw new HttpError(404, 'This step has no search.');
    if (summariserFault(study)) throw new HttpError(503, sayerOf(study.definition)('paused'));
    await service.commit(() => noteSummariser(service.db, study, participant));
    await sendTaskResults(service, response, { study, participant, trial });
  });

  return router;
}

/** The product's results page, with the ranking and the summaries that the task's condition has. */
async function sendTaskResults(
  service: StudyService,
  response: Response,
  { study, participant, trial }: AtTrial,
): Promise<void> {
  const path = `${sessionPath(participant)}/${trial.position}`;
  const condition = study.definition.conditions.find(({ name }) => name === trial.condition)!;
  const { query: typed, page = 1 } = readSearchForm(new Parameters(response.req));
  // An error page would be a dead end in the task's frame.
  const query = typed.slice(0, MAX_QUERY_LENGTH);
  const asked = { topic: trial.topic!, condition, query, page, signal: whenLeft(response) };
  const found = await service.searches.search(service.db, study, asked);
  // A provider that is down has not found nothing. The browser says so, and asks again.
  if (found?.reply.results.length === 0 && found.reply.failures.length > 0) {
    throw new HttpError(503, sayerOf(study.definition)('unavailable'));
  }

  const policy = String(response.get('Content-Security-Policy'));
  response.set('Content-Security-Policy', policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'"));
  await sendResultsPage(response, {
    form: { query, page },
    ...found,
    action: `${path}/search`,
    linkTo({ stored, url }) {
      const link: Record<string, string> = stored
        ? { id: stored.path }
        : { id: url, listed: listingToken(service.db, trial.participantId, url) };
      return `${path}/page?${new URLSearchParams(link)}`;
    },
  });
}
