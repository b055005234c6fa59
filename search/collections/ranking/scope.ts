import type { Fault } from '../../providers/types.ts';
import type { Eventually, Facts, Place } from '../types.ts';
import type { CollectionQuery } from './query.ts';

export interface Candidate {
  path: string;
  /** Copies of a page have the same. */
  hash: string;
  /** Of its packed sections, in bytes. */
  size: number;
  /** On the index's own scale. */
  score: number;
  /** It has fewer of the query's words than are needed. */
  partial: boolean;
}

export interface Candidates {
  /** The best first, and of copies just one. Partial ones come last, and only if the others leave a page of results short. */
  found: Candidate[];
  /** How many pages the collection has, and how many of them have each of the query's words. */
  pages: number;
  pagesWithWord: number[];
  fault?: Fault;
}

export type StoredPage = Facts & { analysis?: Uint8Array };

export interface StoredSections {
  /** A packed `SectionedPage`. A page that an earlier release stored has none until it is upgraded. */
  sections?: Uint8Array;
  /** For `unpackInbound`. */
  inbound: string;
}

export interface OfferedPlace extends Place {
  path: string;
  /** Its index among the page's sections. */
  at: number;
  /** How many pages link to its page. */
  linkedFrom: number;
}

/** What the ranking asks of a collection. Everything else about a search is the same for SQLite and for a cluster. */
export interface Index {
  /** The `wanted` best matches by the query's clauses. */
  candidates(query: CollectionQuery, wanted: number): Eventually<Candidates>;
  /** For each list of runs of terms, how many pages have them all. It may stop counting at a thousand. */
  pagesWithRuns(lists: string[][]): Eventually<number[]>;
  /** For each word, in lower case, how many pages have it in just this spelling. */
  pagesWithWords(words: string[]): Eventually<number[]>;
  /** Words that start with this one or may be two slips from it. Some may be far off, or no longer in any page. */
  wordsLike(word: string): Eventually<string[]>;
  /** These two give nothing for a page that has been removed meanwhile. */
  sections(paths: string[]): Eventually<(StoredSections | undefined)[]>;
  pages(paths: string[], withAnalysis: boolean): Eventually<(StoredPage | undefined)[]>;
  /** Places that have words starting with each of these. */
  placesWith(starts: string[]): Eventually<OfferedPlace[]>;
}

/** The collections of one search, by name. */
export type Scope = { collection: string; index: Index }[];

/** Has each collection count something for each item, and adds up their counts. */
export async function addedUp(
  scope: Scope,
  items: unknown[],
  count: (index: Index) => Eventually<number[]>,
): Promise<number[]> {
  const counts = items.length > 0 ? await Promise.all(scope.map(({ index }) => count(index))) : [];
  return items.map((_, at) => counts.reduce((sum, each) => sum + each[at], 0));
}
