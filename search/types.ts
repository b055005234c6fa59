import type { Quote } from '../analysis/quotes.ts';

export const TIME_RANGES = ['day', 'week', 'month', 'year'] as const;
export type TimeRange = (typeof TIME_RANGES)[number];

/** Off, moderate or strict, numbered as SearXNG does. */
export type SafeSearch = 0 | 1 | 2;

/** As a request's `collection`, it searches them all as one. No collection can have this name. */
export const ALL_COLLECTIONS = '*';

/** How a collection ranks: by its pages' sections, or only by the BM25 of their fields that chooses the candidates. */
export const RANKINGS = ['sections', 'bm25'] as const;

export interface SearchRequest {
  query: string;
  /** From 1, which is the default. */
  page?: number;
  /** How many results a page has in a collection: ten by default. Other providers choose for themselves. */
  limit?: number;
  /** A collection is to correct no mistyped word. */
  asTyped?: boolean;
  /** `sections` by default. */
  ranking?: (typeof RANKINGS)[number];
  /** Such as `de` or `pt-BR`. Without it, any language. */
  language?: string;
  timeRange?: TimeRange;
  /** Moderate by default. */
  safeSearch?: SafeSearch;
  /** The collection to search. Without it, the scope is the web: the configured providers. */
  collection?: string;
  /** The names of the configured providers to ask. Unknown names are ignored; if none is left, all are asked. */
  providers?: string[];
  /** SearXNG's own, such as `images` and `duckduckgo`. If a SearXNG is among the providers, it alone can serve them. */
  categories?: string[];
  engines?: string[];
  /** Host names, each standing for its subdomains too, and perhaps with a folder. */
  blockedSites?: string[];
  raisedSites?: string[];
}

/** Where a page lies in a collection. */
export interface StoredPageKey {
  collection: string;
  /** Not percent-encoded. Its place in the indexed folder or, for an archived page, its host, path and query. */
  path: string;
}

/** A section of a stored page. */
export interface SectionPlace {
  /** Without '#', and not percent-encoded. A page need not give its sections one. */
  anchor?: string;
  /** For a link to a section without an anchor. */
  quote?: Quote;
  /** For a summary's `startAt`. */
  startAt: string;
  /** From the outermost heading down to its own, without the page's title. */
  headings: string[];
}

/** One result as one provider or collection gives it. Title and snippet are plain text. */
export interface Hit {
  /** The link: http(s), or `/collections/NAME/PATH` on this server when `stored` is set. */
  url: string;
  title: string;
  snippet: string;
  /** An ISO 8601 time. */
  publishedAt?: string;
  /** The page is to be read from a collection, not fetched. */
  stored?: StoredPageKey;
  /** Where an archived page was crawled from. */
  originalUrl?: string;
  /** The section that answers best, unless that is the page as a whole. `url` never has its anchor. */
  section?: SectionPlace;
  /** The engines that found it, if the provider only hands on what others found. */
  foundBy?: string[];
  /** Further fields from a SearXNG provider, such as `img_src`, for the JSON interface. */
  passedOn?: Record<string, unknown>;
}

/** A title, heading or defined term that fits what has been typed so far. `title` is its page's. */
export interface Completion extends Pick<Hit, 'url' | 'title' | 'originalUrl'> {
  text: string;
  section: Pick<SectionPlace, 'anchor' | 'quote'>;
  stored: StoredPageKey;
}

export interface SearchResult extends Hit {
  /** The providers that listed it, and its rank in each, from 1. */
  providers: string[];
  positions: number[];
  score: number;
}

/** With `unsupported`, the provider did answer, but could not apply one of the search's filters. */
export type FailureKind = 'unreachable' | 'timeout' | 'rate-limited' | 'refused' | 'failed' | 'unsupported';

export interface ProviderFailure {
  provider: string;
  kind: FailureKind;
  /** A few plain words that follow the provider's name, such as "did not answer in time". Never a key or a query. */
  reason: string;
  /** It will not be asked again for this long. */
  restSeconds?: number;
}

/** What a provider's terms ask to be shown with its results. */
export interface Credit {
  label: string;
  url: string;
  licence?: string;
}

export interface SearchReply {
  /** What the results are for, and so what to summarise by: the query without its bang, and corrected. */
  query: string;
  results: SearchResult[];
  /** How many more were found on sites that the person blocks. */
  blocked: number;
  /** How many more were found that an earlier page has. */
  repeated: number;
  failures: ProviderFailure[];
  /** No provider could be reached at all, so the network is probably down. */
  offline: boolean;
  suggestions: string[];
  corrections: string[];
  /** A word was mistyped, and the collections' results are for this query instead. `asTyped` turns that off. */
  correctedQuery?: string;
  /** From SearXNG providers, for the JSON interface. */
  passedOn: { answers: unknown[]; infoboxes: unknown[] };
  /** Whether a next page is worth offering. */
  hasMore: boolean;
  /** Of the providers whose results are shown. */
  credits: Credit[];
}

export interface ProviderInfo {
  /** As in `--provider`, `SearchRequest.providers` and `SearchResult.providers`. */
  name: string;
  label: string;
  /** Whether its terms let its results be written to disk, as a study does. */
  allowsStorage: boolean;
  /** Its terms on storage, in a sentence. */
  storageTerms: string;
  /** It would allow more searches if the `contact` setting were given. */
  wantsContact?: boolean;
}

export interface Search {
  /** The configured providers of the web scope. */
  providers: ProviderInfo[];
  /** A provider's failure is reported in the reply. An unknown collection or overlong query is an `InputError`. */
  search(request: SearchRequest, signal?: AbortSignal): Promise<SearchReply>;
  /** Queries that the web's providers suggest for the start of one. A provider that fails suggests none. */
  suggest(request: SearchRequest, signal?: AbortSignal): Promise<string[]>;
}

export interface CollectionInfo {
  name: string;
  pages: number;
  /** Why it cannot be searched, such as a damaged file. */
  fault?: string;
}

/** A stored page, or a style sheet or image that one refers to, as it is to be served. */
export interface StoredFile {
  bytes: Uint8Array;
  contentType: string;
}

/** A stored page whose site asks that no copy of it be shown. */
export interface WithheldFile {
  originalUrl: string;
}
