import type { Database } from 'better-sqlite3';
import type { LoadAsset } from '../../../fetching/assets.ts';
import type { PageSource } from '../../../files/file-type.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { ParsedStudy } from '../../definition/parse.ts';
import type { TopicRow } from '../../store/rows.ts';

export type OnProgress = (stage: string, done: number, total?: number) => void;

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
