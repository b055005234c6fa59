import { resolve } from 'node:path';
import { readUrlList } from '../../inputs/urls.ts';
import { MAX_PAGES_PER_TOPIC } from '../../limits.ts';
import type { Candidate, Supply, SupplyRequest } from './types.ts';
import { webPages } from './web.ts';

export async function urlSupply({ parsed, folder, settings, topics }: SupplyRequest): Promise<Supply> {
  const { urls: file, perTopic } = parsed.definition.pages;
  const refusal = (message: string): Error => parsed.fault(['pages', 'urls'], message);
  const lists = new Map(topics.map(({ id }) => [id, new Map<string, Candidate>()]));
  for (const { topic, url, title, snippet } of await readUrlList(resolve(folder, file!))) {
    if (topic === undefined && topics.length > 1) {
      throw refusal(`does not say which topic ${url} is for. Put a topic's id before each address`);
    }
    lists.get(topic ?? topics[0].id)?.set(url, { id: url, title, snippet });
  }
  const longest = Math.max(...[...lists.values()].map(({ size }) => size));
  if (longest === 0) throw refusal("has none of the study's topics");
  if (!perTopic && longest > MAX_PAGES_PER_TOPIC) {
    throw refusal(`has ${longest} addresses for one topic, and the limit is ${MAX_PAGES_PER_TOPIC}. Set perTopic`);
  }
  return {
    ...webPages(settings),
    perTopic: perTopic ?? longest,
    candidates: async ({ id }) => [...lists.get(id)!.values()],
  };
}
