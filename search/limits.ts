/** In characters. Search engines take a few hundred; a pasted paragraph or error message still fits. */
export const MAX_QUERY_LENGTH = 2000;

/** Results past this many on a page get their summary only on request. */
export const SUMMARIES_PER_PAGE = 20;

/** Past this many searches waiting for summaries, further ones get their results with summaries on request. */
export const SEARCHES_WITH_SUMMARIES = 200;
