import { type AnalysisOptions, checkAnalysisOptions, outlineOf, readSource } from '../../analysis/analyse.ts';
import { factsOf } from '../../analysis/formats/bylines.ts';
import type { Obstacle } from '../../analysis/obstacles/find.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { loadStructureMethod } from '../../analysis/structure-methods.ts';
import { PARTIAL_LABELS } from '../../fetching/problems.ts';
import { type Job, sourceOf } from './jobs.ts';
import { VIEWS, type ViewOptions } from './views.ts';

/** What a command wants of each page. */
export interface Order extends AnalysisOptions, ViewOptions {
  view: string;
  json: boolean;
}

export interface PageTask {
  order: Order;
  job: Job;
  /** The page as a browser laid it out, to be read in place of its bytes. */
  snapshot?: Snapshot;
  /** Look for walls and a meta refresh in the page that this address led to. */
  requestedUrl?: string;
}

interface Answer {
  text: string;
  obstacle?: Obstacle;
  /** Why this is not the whole page. JSON says so in a field. */
  partial?: string;
}

/** Throws now for a fault in the options, which would otherwise fail every job in turn. */
export async function check(order: Order): Promise<void> {
  await VIEWS[order.view].json(await checkAnalysisOptions(order), { ...order, query: order.query ?? '' });
}

/** Does a whole job, from the file to the text to write, so that the main thread has only to write it. */
export async function answer({ order, job, snapshot, requestedUrl }: PageTask): Promise<Answer> {
  const page = snapshot
    ? (await import('../../analysis/read/snapshot/to-page.ts')).pageFromSnapshot(snapshot)
    : await readSource(await sourceOf(job), order);
  const outline = outlineOf(page, await loadStructureMethod(order));
  const obstacle = requestedUrl
    ? (await import('../../analysis/obstacles/find.ts')).findObstacle(page, outline, requestedUrl)
    : undefined;
  const view = VIEWS[order.view];
  const options = { ...order, query: job.query ?? order.query, words: job.words ?? order.words };
  const { title, url, truncated } = outline;
  const teaser = obstacle?.kind === 'teaser' || undefined;
  const empty = page.units.length === 0 || undefined;
  if (order.json) {
    const fields = await view.json(outline, options);
    const facts = factsOf(outline.meta);
    return { obstacle, text: JSON.stringify({ id: job.id, title, url, truncated, teaser, empty, facts, ...fields }) };
  }
  if (empty) return { obstacle, partial: 'The page is empty', text: '' };
  const partial = truncated ? PARTIAL_LABELS['cut-short'] : teaser && PARTIAL_LABELS.teaser;
  return { obstacle, partial, text: await view.readable(outline, options, job.id) };
}
