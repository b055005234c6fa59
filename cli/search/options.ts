import type { SearchRequest, TimeRange } from '../../search/types.ts';

/** In the order of their numbers. */
export const SAFE_SEARCH = ['off', 'moderate', 'strict'];

/** Ten summaries of this length can still be skimmed in a terminal. */
export const SHOWN_WORDS = 60;

export interface SearchOptions {
  collection?: string;
  page: number;
  limit?: number;
  asTyped?: boolean;
  ranking: SearchRequest['ranking'];
  topics?: string;
  depth?: number;
  format?: 'trec';
  language?: string;
  timeRange?: TimeRange;
  safeSearch: string;
  words?: number;
  method?: string;
  structure?: string;
  summaries: boolean;
  json?: boolean;
}
