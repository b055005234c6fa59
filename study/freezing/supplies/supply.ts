import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { LoadAsset } from '../../../fetching/assets.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import type { Search, SearchReply, SearchRequest, SearchResult } from '../../../search/types.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { ParsedStudy } from '../../definition/parse.ts';
import type { TopicRow } from '../../store/rows.ts';

export type OnProgress = (stage: string, done: number, total?: number) => void;

export const NO_COPIES = 'The site does not allow copies of its page';

export interface Candidate {
  id: string;
  title?: string;
  snippet?: string;
}

export interface SuppliedPage {
  source: PageSource;
  /** What its relative references start from, if not its own address. */
  base?: string;
  loadAsset?: LoadAsset;
}

export interface OfferedPage {
  id: string;
  /** Throws an InputError for a page that cannot be had. */
  load(): Promise<SuppliedPage>;
}

/** Where a study's pages come from. */
export interface Supply {
  /** Its pages are on the web, so one that is frozen is not fetched again. */
  remote: boolean;
  /** How many of a topic's candidates are wanted. The rest stand in for those that fail. */
  perTopic: number;
  /** Files that it could not even read, each with the reason. */
  unread?: string[];
  /** Best first. */
  candidates(topic: TopicRow): Promise<Candidate[]>;
  /** Those of the pages that it has, in any order. Without ids, all of a collection's. */
  pages(ids?: string[]): AsyncIterable<OfferedPage> | Iterable<OfferedPage>;
  close?(): Promise<void>;
}

export const DEFAULT_PAGES_PER_TOPIC = 10;

export interface SupplyRequest {
  db: Database;
  parsed: ParsedStudy;
  /** Of the study file, which its paths start from. */
  folder: string;
  settings: Settings;
  topics: TopicRow[];
  onProgress: OnProgress;
  /** Those of `pages.providers`, each as NAME or NAME=URL. */
  providers?: string[];
}

const TRIES = 4;
const MAX_REST_SECONDS = 120;

/** A list with one provider's share missing would be frozen for good, so any failure stops the run. */
async function askAll(search: Search, request: SearchRequest): Promise<SearchReply> {
  for (let tries = 1; ; tries++) {
    const reply = await search.search(request);
    const failure = reply.failures.find(({ kind }) => kind !== 'unsupported');
    if (!failure) return reply;
    const { provider, kind, reason, restSeconds = 10 } = failure;
    if (kind !== 'rate-limited' || tries === TRIES || restSeconds > MAX_REST_SECONDS) {
      throw new InputError(`For "${request.query}", ${provider} ${reason}. Run the command again to go on from here.`);
    }
    await sleep(1000 * (restSeconds + 1));
  }
}

/** Results from as many pages as it takes to fill a topic, with half as many again to stand in for those that fail. */
export async function topResults(search: Search, request: SearchRequest, perTopic: number): Promise<SearchResult[]> {
  const results = new Map<string, SearchResult>();
  for (let page = 1; results.size < 1.5 * perTopic; page++) {
    const reply = await askAll(search, { ...request, page });
    const fresh = reply.results.filter(({ url }) => !results.has(url));
    for (const result of fresh) results.set(result.url, result);
    if (!reply.hasMore || fresh.length === 0) break;
  }
  return [...results.values()];
}
