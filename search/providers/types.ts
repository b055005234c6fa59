import type { IncomingHttpHeaders } from 'node:http';
import type { SearchSettings } from '../../settings/search.ts';
import type { FailureKind, Hit, SafeSearch, SearchReply, TimeRange } from '../types.ts';

/** Everything that a provider's two functions may depend on. */
export interface ProviderQuery {
  query: string;
  /** From 1. */
  page: number;
  /** Such as `pt` and `BR`. For Chinese, the region also stands for the script: `CN` or `TW`. */
  language?: string;
  region?: string;
  timeRange?: TimeRange;
  safeSearch: SafeSearch;
  /** In SearXNG's terms, for a provider that `passesOn`. */
  categories?: string[];
  engines?: string[];
  now: Date;
  /** The operator's URL for this provider, or its own. */
  base: string;
  /** Empty if there is none. */
  key: string;
  settings: Pick<SearchSettings, 'chatnoirIndex' | 'elasticsearchFields'>;
}

export interface ProviderRequest {
  url: URL;
  headers?: Record<string, string | undefined>;
  /** With a body, the request is a POST. */
  json?: object;
}

export interface ProviderReply {
  status: number;
  headers: IncomingHttpHeaders;
  /** The parsed JSON, or the text if it is not JSON. */
  body: unknown;
}

/** Worded by us: a provider's own error text may repeat the query or the key. */
export interface Fault {
  kind: FailureKind;
  reason: string;
  restSeconds?: number;
}

/** What one provider or collection found. It can have both hits and a fault. */
export interface Answer {
  hits: Hit[];
  hasMore?: boolean;
  suggestions?: string[];
  corrections?: string[];
  /** What was searched for in place of the query. */
  correctedQuery?: string;
  passedOn?: SearchReply['passedOn'];
  fault?: Fault;
}

export interface Provider {
  label: string;
  homepage: string;
  /** Without one, the operator must give a URL. */
  base?: string;
  /** The setting that holds its API key: its name in lower case, and then `Key`. */
  key?: { setting: `${Lowercase<string>}Key`; required: boolean };
  storage: { allowed: boolean; terms: string };
  /** The licence under which its results must be credited. */
  licence?: string;
  filtersByTime: boolean;
  /** It asks other engines in turn, so it gets the categories, engines and bangs that are not ours. */
  passesOn?: true;
  lastPage?: number;
  /** How often it may be asked, without and with the `contact` setting. */
  requestsAMinute?: { anonymous: number; withContact: number };
  /** The parts of a hit that come as HTML. */
  html?: ('title' | 'snippet')[];
  request(query: ProviderQuery): ProviderRequest;
  /** Where it suggests queries, in OpenSearch's format. */
  suggestionsUrl?(query: ProviderQuery): URL;
  /** Reads a reply of any status. It throws on one that it does not know, which is then judged by its status. */
  read(reply: ProviderReply, query: ProviderQuery): Answer;
}
