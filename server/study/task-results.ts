import type { Request, Response } from 'express';
import { HttpError } from '../../files/input-error.ts';
import { MAX_QUERY_LENGTH } from '../../search/limits.ts';
import { sayerOf } from '../../study/definition/wording.ts';
import type { StudyService } from '../../study/service.ts';
import type { Trial } from '../../study/sessions/trials.ts';
import type { Study } from '../../study/store/rows.ts';
import { listingToken } from '../../study/store/secret.ts';
import { sendResultsPage } from '../pages/results-page.ts';
import { Parameters } from '../parameters.ts';
import { whenLeft } from '../request.ts';
import { readSearchForm } from '../search-form.ts';

export interface TaskPlace {
  service: StudyService;
  study: Study;
  trial: Trial;
  /** Below it are the task's `search` and `page`. */
  path: string;
}

/** The product's results page, with the ranking and the summaries that the task's condition has. */
export async function sendTaskResults(request: Request, response: Response, place: TaskPlace): Promise<void> {
  const { service, study, trial, path } = place;
  const condition = study.definition.conditions.find(({ name }) => name === trial.condition)!;
  const { query: typed, page = 1 } = readSearchForm(new Parameters(request));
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
