import { InputError } from '../../files/input-error.ts';
import { showProgress } from '../../presentation/progress.ts';
import { Collections } from '../../search/collections/collections.ts';
import { SCORED_MATCHES } from '../../search/collections/limits.ts';
import type { RunEntry } from '../../search/collections/ranking/hits.ts';
import type { Settings } from '../../settings/schema.ts';
import { readTopicFile } from '../../study/inputs/topics.ts';
import { printable } from '../messages.ts';
import type { SearchOptions } from './run.ts';

/** Scores are written in millionths. */
const PRECISION = 1e6;

/** Searches a collection for each topic of a file, and prints the rankings as a TREC run. */
export async function writeRun(file: string, options: SearchOptions, settings: Settings): Promise<void> {
  const { depth: limit = SCORED_MATCHES, ranking, asTyped, language, timeRange } = options;
  const topics = await readTopicFile(file);
  const collections = new Collections(settings);
  const progress = showProgress('skimtree: Topics');
  try {
    const collection = options.collection ?? (await onlyCollection(collections));
    await collections.upgrade(collection);
    const unanswered: string[] = [];
    for (const [done, { id, query }] of topics.entries()) {
      const request = { query: withoutOperatorSigns(query), limit, ranking, asTyped, language, timeRange };
      const lines = runLines(id, await collections.run(collection, request), `skimtree-${ranking}`);
      if (lines.length > 0) console.log(printable(lines.join('\n')));
      else unanswered.push(id);
      if (!process.stdout.isTTY) progress.update(done + 1, topics.length);
    }
    progress.finish();
    if (unanswered.length > 0) console.error(printable(`skimtree: No page matches topic ${unanswered.join(', ')}.`));
  } finally {
    await collections.close();
  }
}

async function onlyCollection(collections: Collections): Promise<string> {
  const names = (await collections.list()).map(({ name }) => name);
  if (names.length === 1) return names[0];
  const advice =
    names.length > 0 ? `Add --collection with one of: ${names.join(', ')}.` : 'Make one with "skimtree index".';
  throw new InputError(`A run is made from a collection. ${advice}`);
}

/** A topic is prose. Its quotes and dashes are not operators. */
function withoutOperatorSigns(query: string): string {
  return query.replace(/["“”„«»＂]|(?<!\S)-(?=\p{L})/gu, ' ');
}

/** trec_eval orders by score alone and refuses a document that comes twice, so scores strictly fall and ids are unique. */
function runLines(topic: string, entries: RunEntry[], tag: string): string[] {
  const lines = new Map<string, string>();
  let last = Infinity;
  for (const { id, score } of entries) {
    const document = id.replace(/\s/g, encodeURIComponent);
    if (lines.has(document)) continue;
    last = Math.min(last - 1, Math.round(score * PRECISION));
    lines.set(document, `${topic} Q0 ${document} ${lines.size + 1} ${(last / PRECISION).toFixed(6)} ${tag}`);
  }
  return [...lines.values()];
}
