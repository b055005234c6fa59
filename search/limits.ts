/** In characters. Search engines take a few hundred; a pasted paragraph or error message still fits. */
export const MAX_QUERY_LENGTH = 2000;

/** Results past this many on a page get their summary only on request. */
export const MAX_SUMMARIES_PER_PAGE = 20;

/** Past this many searches waiting for summaries, further ones get their results with summaries on request. */
export const MAX_SEARCHES_WITH_SUMMARIES = 200;

/** The budget of a reply to an agent, in tokens. Below the least, a page's address and our notes would leave no room. */
export const MIN_REPLY_TOKENS = 100;
export const MAX_REPLY_TOKENS = 100_000;
export const MAX_REPLY_RESULTS = 100;

/** Every model call pays for a tool's description, so a long list is cut. An unknown name's error gives it whole. */
export const MAX_NAMED_COLLECTIONS = 30;

/** The addresses that searches listed are kept in memory for so long, up to this many characters, for `read`. */
export const LISTED_HOURS = 6;
export const MAX_LISTED_CHARACTERS = 4_000_000;

/** So that no result comes twice, those of recent searches are remembered: this many, for this long. */
export const MAX_REMEMBERED_RESULTS = 100_000;
export const REMEMBER_PAGES_MS = 3_600_000;

/** The earlier pages that providers are asked for again when they are no longer remembered. */
export const MAX_PAGES_ASKED_AGAIN = 4;

/** About as many characters of a snippet as the results page has room for. */
export const SHOWN_SNIPPET_LENGTH = 200;

export const MAX_SUGGESTIONS_SHOWN = 8;
/** Longer text in the search box gets no suggestions. */
export const MAX_TYPED_LENGTH = 100;
