/** Asked of each provider for one page of results. */
export const RESULTS_PER_PAGE = 10;

/** Kept from one reply of a provider that chooses its own page size. */
export const MAX_HITS = 50;

/** Of a provider's reply, after unpacking. Real ones stay under 1 MB. */
export const MAX_REPLY_BYTES = 8 * 2 ** 20;

/** In characters. Longer titles and snippets are cut; a hit with a longer URL is dropped. */
export const MAX_TEXT_LENGTH = 2000;
export const MAX_URL_LENGTH = 4096;

/** How long a provider is left alone when its reply names no time, and the longest time that is believed. */
export const REST_SECONDS = { slow: 20, refused: 30, rateLimited: 60, quotaSpent: 3600, most: 86_400 };

/** One slow reply may be chance; after this many in a row, a provider rests. */
export const TIMEOUTS_BEFORE_REST = 2;

/** Suggestions, and corrections, kept from one reply. */
export const MAX_SUGGESTIONS = 8;

/** In characters of JSON, for each field of SearXNG's that is passed on unread, such as an image or an infobox. */
export const MAX_PASSED_ON_LENGTH = 20_000;

/** Suggestions that come later than this are of no use to somebody who is typing. */
export const SUGGESTION_WAIT_MS = 1000;

/** How long a search waits for room in a provider's requests a minute. */
export const ALLOWANCE_WAIT_MS = 1500;
