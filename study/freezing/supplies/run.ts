import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { formatOf, type FoundDocument, readDocumentFile } from '../../../files/documents.ts';
import { InputError } from '../../../files/input-error.ts';
import { readWarc } from '../../../files/warc.ts';
import type { Path } from '../../definition/rules.ts';
import { readRun, type Run } from '../../inputs/trec.ts';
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

async function* readArchive(path: string, wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for await (const { trecId, recordId, source } of readWarc(path)) {
    const bareId = recordId?.replace(/^<|>$/g, '');
    const names = [trecId, recordId, bareId, bareId?.replace('urn:uuid:', ''), source.url];
    for (const id of new Set(names)) if (id && wanted.has(id)) yield { id, source };
  }
}

async function* documentsIn(paths: readonly string[], wanted: ReadonlySet<string>): AsyncGenerator<FoundDocument> {
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
    const entries = isFolder ? await readdir(path, { recursive: true, withFileTypes: true }) : undefined;
    const files = entries?.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    for (const file of files?.sort() ?? [path]) {
      const format = await formatOf(file);
      if (format) yield* format === 'warc' ? readArchive(file, wanted) : readDocumentFile(file, format, { wanted });
      else if (!isFolder) throw new InputError(`${file} is neither WARC, TREC SGML nor JSON Lines.`);
    }
  }
}

/** The first document of each id, from files or folders of WARC, TREC SGML or JSON Lines. Stops once all are found. */
export async function* readDocuments(paths: readonly string[], ids: Iterable<string>): AsyncGenerator<FoundDocument> {
  const wanted = new Set(ids);
  if (wanted.size === 0) return;
  for await (const found of documentsIn(paths, wanted)) {
    wanted.delete(found.id);
    yield found;
    if (wanted.size === 0) return;
  }
}
