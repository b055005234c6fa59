/** In characters. Search engines take a few hundred; a pasted paragraph or error message still fits. */
export const MAX_QUERY_LENGTH = 2000;

/** Results past this many on a page get their summary only on request. */
export const SUMMARIES_PER_PAGE = 20;

/** Past this many searches waiting for summaries, further ones get their results with summaries on request. */
export const SEARCHES_WITH_SUMMARIES = 200;

/** The budget of a reply to an agent, in tokens. Below the least, a page's address and our notes would leave no room. */
export const MIN_REPLY_TOKENS = 100;
export const MAX_REPLY_TOKENS = 100_000;
export const MAX_REPLY_RESULTS = 100;

/** The addresses that searches listed are kept in memory for so long, up to this many characters, for `read`. */
export const LISTED_HOURS = 6;
export const MAX_LISTED_CHARACTERS = 4_000_000;
