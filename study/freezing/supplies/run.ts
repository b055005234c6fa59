import { resolve } from 'node:path';
import { readDocuments } from '../../inputs/documents.ts';
import { readRun } from '../../inputs/run.ts';
import { DEFAULT_PAGES_PER_TOPIC, type Supply, type SupplyRequest } from './types.ts';

export async function runSupply({ parsed, folder, topics }: SupplyRequest): Promise<Supply> {
  const { run: file, documents, perTopic = DEFAULT_PAGES_PER_TOPIC } = parsed.definition.pages;
  const run = await readRun(resolve(folder, file!));
  if (!topics.some(({ id }) => run.has(id))) throw parsed.fault(['pages', 'run'], "has none of the study's topics");
  const paths = documents!.map((path) => resolve(folder, path));
  return {
    remote: false,
    perTopic,
    // None stands in for a missing document, as looking for it would mean another pass over the whole corpus.
    candidates: async ({ id: topic }) => (run.get(topic) ?? []).slice(0, perTopic).map((id) => ({ id })),
    async *pages(ids = []) {
      for await (const { id, source } of readDocuments(paths, ids)) yield { id, load: async () => ({ source }) };
    },
  };
}
