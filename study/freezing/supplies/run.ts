import { resolve } from 'node:path';
import type { Path } from '../../definition/rules.ts';
import { readDocuments } from '../../inputs/documents.ts';
import { readRun } from '../../inputs/trec.ts';
import type { Run } from '../../inputs/types.ts';
import { MAX_WHOLE_RUN_DEPTH } from '../../limits.ts';
import { readForTopics } from '../inputs.ts';
import { collectionSupply } from './collection.ts';
import { DEFAULT_PAGES_PER_TOPIC, type Supply, type SupplyRequest } from './supply.ts';

/** The top pages of all the rankings, each once, by its best rank. */
function pool(rankings: string[][], depth: number): string[] {
  const byRank = Array.from({ length: depth }, (_, rank) => rankings.flatMap((ranking) => ranking[rank] ?? []));
  return [...new Set(byRank.flat())];
}

function documentSupply({ parsed, folder }: SupplyRequest): Pick<Supply, 'remote' | 'pages'> {
  const paths = parsed.definition.pages.documents!.map((path) => resolve(folder, path));
  return {
    remote: false,
    async *pages(ids = []) {
      for await (const { id, source } of readDocuments(paths, ids)) yield { id, load: async () => ({ source }) };
    },
  };
}

/** The depth at which a run is taken whole. Of a deep one, only the researcher knows how much is meant. */
function wholeDepth({ parsed, topics }: SupplyRequest, run: Run): number {
  const longest = topics.reduce((most, { id }) => Math.max(most, run.get(id)?.length ?? 0), 0);
  if (longest <= MAX_WHOLE_RUN_DEPTH) return longest;
  throw parsed.fault(
    ['pages', 'run'],
    `has up to ${longest} pages a topic. Say how many to take, such as perTopic: ${DEFAULT_PAGES_PER_TOPIC} for the top ones`,
  );
}

/** The pages of one run, or the pool of several. */
export async function runSupply(request: SupplyRequest): Promise<Supply> {
  const { pages } = request.parsed.definition;
  const runs: Run[] = [];
  for (const [index, file] of (pages.runs ?? [pages.run!]).entries()) {
    const setting: Path = pages.runs ? ['pages', 'runs', index] : ['pages', 'run'];
    runs.push(await readForTopics(request, [setting, file], readRun));
  }
  const depth = pages.runs
    ? (pages.depth ?? DEFAULT_PAGES_PER_TOPIC)
    : (pages.perTopic ?? wholeDepth(request, runs[0]));
  return {
    ...(pages.documents ? documentSupply(request) : await collectionSupply(request)),
    // None stands in for a missing document, as looking for it would mean another pass over the whole corpus.
    perTopic: Infinity,
    candidates: async ({ id: topic }) =>
      pool(
        runs.map((run) => run.get(topic) ?? []),
        depth,
      ).map((id) => ({ id })),
  };
}
