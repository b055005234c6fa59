import type { Quote } from '../../analysis/quotes.ts';
import type { PageSettings } from '../../settings/fetching.ts';
import type { SearchSettings } from '../../settings/search.ts';
import type { Section } from './sections.ts';

export type CollectionSettings = { data: string } & Partial<SearchSettings & Pick<PageSettings, 'workers' | 'model'>>;

/**
 * What is searched in a page. `text` is all its main content, the title and headings included. `names` has the keys of
 * its headings and defined terms, and `links` the words of the links that lead to it.
 */
export type Field = 'title' | 'headings' | 'text' | 'clutter' | 'names' | 'links';

/** What a later run needs in order to tell whether a stored file has changed. */
export interface Entry {
  path: string;
  /** Only a `page` is searched. An `empty` one has no text, and is kept for the links that lead to it.
   * One that is `gone` has no contents: it only keeps an earlier capture from bringing its page back. */
  kind: 'page' | 'empty' | 'asset' | 'gone';
  /** The absolute path of the file or archive that it came from, the address of its crawl, or '' if a program gave it. */
  file: string;
  /** Its own file's size and time, or what the web said with it. See indexing/origins.ts. */
  stamp: string;
  /** When the file was written or the page was crawled, in milliseconds since 1970. */
  modified: number;
  /** Of its bytes. */
  hash: string;
  /** Of the analysis and the terms. */
  version: string;
  /** The style sheets and images that it names, as it spells their links. */
  refers: string[];
}

/** All that is known of a stored file but its contents. */
export interface Facts extends Entry {
  contentType: string;
  truncated: boolean;
  /** Where it was crawled from. */
  url?: string;
  /** The name by which relevance judgments know it. */
  id: string;
  title: string;
  language: string;
}

export const ENTRY: (keyof Entry)[] = ['path', 'kind', 'file', 'stamp', 'modified', 'hash', 'version', 'refers'];
export const FACTS: (keyof Facts)[] = [...ENTRY, 'contentType', 'truncated', 'url', 'id', 'title', 'language'];

export interface Contents {
  /** Gzipped. */
  bytes: Uint8Array;
  /** From `packAnalysis`; empty for an asset. */
  analysis: Uint8Array;
}

/** A title, heading or defined term, as it is suggested. */
export type Place = Pick<Section, 'label' | 'defines' | 'anchor'> & { quote?: Quote };

/** What a page is found by. */
export interface Searchable {
  /** Each field's terms, with spaces between them. */
  terms: Record<Exclude<Field, 'links'>, string>;
  /** A packed `SectionedPage`. */
  sections: Uint8Array;
  /** From `outboundLinks`. */
  outbound: Uint8Array;
  /** One for each section, but a page that is mostly links has just its title, and an index has none. */
  places: Place[];
  /** Its words as they are spelled, each once, with spaces between them. */
  words: string;
}

export interface Document extends Facts, Contents {
  /** Only a page has it. */
  searchable?: Searchable;
}

/** What a collection remembers of its runs. */
export interface Notes {
  /** Each indexed folder's place in the collection: '' or a name with a slash. */
  folders: Record<string, string>;
  /** The stamp of each archive that was read to its end. */
  archives: Record<string, string>;
  /** For each crawled address: where it led, and when a crawl began that has not ended. */
  sites?: Record<string, { start: string; unfinishedSince?: number }>;
}

export interface Problem {
  /** A file, or a page of an archive. */
  place: string;
  reason: string;
}

export type Eventually<T> = T | Promise<T>;

/** One collection, in a SQLite file or an OpenSearch index. */
export interface Store {
  count(): Eventually<number>;
  facts(path: string): Eventually<Facts | undefined>;
  /** Those of the paths that it holds. */
  holds(paths: string[]): Eventually<string[]>;
  contents(path: string, part: keyof Contents): Eventually<Uint8Array | undefined>;
  /** In the order of their paths. */
  entries(): Iterable<Entry> | AsyncIterable<Entry>;
  notes(): Eventually<Notes>;
  saveNotes(notes: Notes): Eventually<void>;
  /** Adds or replaces documents, and gives the reason for each path that was refused. */
  put(documents: Document[]): Eventually<Map<string, string>>;
  remove(paths: string[]): Eventually<void>;
  /**
   * Ends a run with the work that spans pages: it gathers the links into each, and wipes what is left of those removed.
   * `renewed` says that the run has brought all pages of earlier releases up to date.
   */
  settle(run: { renewed: boolean }): Promise<void>;
  close(): Eventually<void>;
}
