import type { Request, Response } from 'express';
import { MAX_QUERY_LENGTH } from '../../search/limits.ts';
import { FREEZE_TIME_MS } from '../../study/limits.ts';
import { FROZEN_COLLECTION } from '../../study/search-index.ts';
import type { StudyService } from '../../study/service.ts';
import type { Trial } from '../../study/sessions/trials.ts';
import type { Study } from '../../study/store/rows.ts';
import { whenLeft } from '../leaving.ts';
import { sendResultsPage } from '../pages/results-page.ts';
import { Parameters } from '../parameters.ts';
import { readSearchForm } from '../search-form.ts';

export interface TaskPlace {
  service: StudyService;
  study: Study;
  trial: Trial;
  /** Below it are the task's `search` and `page`. */
  path: string;
}

/** The product's results page over a study's frozen collection, with or without summaries as the task's condition has it. */
export async function sendTaskResults(request: Request, response: Response, place: TaskPlace): Promise<void> {
  const { service, study, trial, path } = place;
  const { show, method, structure, words } = study.definition.conditions.find(({ name }) => name === trial.condition)!;
  const { query: typed, page } = readSearchForm(new Parameters(request));
  // An error page would be a dead end in the task's frame.
  const query = typed.slice(0, MAX_QUERY_LENGTH);
  const signal = whenLeft(response);
  const { search, summaries } = await service.searches.of(service.db, study);
  const reply = query ? await search.search({ query, page, collection: FROZEN_COLLECTION }, signal) : undefined;

  const policy = String(response.get('Content-Security-Policy'));
  response.set('Content-Security-Policy', policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'"));
  // A summary that missed the usual deadline would change the condition.
  const options = { query, method, structure, words, signal, deadlineMs: FREEZE_TIME_MS };
  await sendResultsPage(response, {
    form: { query, page },
    reply,
    summaries: reply && show === 'summary' ? () => summaries.forResults(reply.results, options) : undefined,
    action: `${path}/search`,
    linkTo: ({ stored }) => `${path}/page?${new URLSearchParams({ id: stored!.path })}`,
  });
}
