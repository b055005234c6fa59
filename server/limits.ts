/** A provider's title and snippet are cut to these many characters in the page. */
export const MAX_TITLE_LENGTH = 200;
export const MAX_SNIPPET_LENGTH = 400;
/** Of the heading that follows a result's title, and then of the title too, so that both fit into two lines. */
export const MAX_SECTION_LENGTH = 50;

/** The largest form or JSON body, in bytes. */
export const MAX_BODY_BYTES = 32_768;

/** Browsers keep no cookie above 4,096 bytes, name and attributes included. */
export const MAX_PREFERENCE_BYTES = 3900;

/** Searches a minute for each client of a public server, unless `rateLimit` is set. */
export const MAX_SEARCHES_A_MINUTE = 60;
/** Summaries on request and reader views that a client may ask for, for each search that it may make. */
export const MAX_PAGES_PER_SEARCH = 5;
/** The same for suggestions, of which there may be one for each key. */
export const MAX_SUGGESTIONS_PER_SEARCH = 20;
/** Wrong passwords a minute for each client. */
export const MAX_WRONG_PASSWORDS_A_MINUTE = 10;
export const SESSION_DAYS = 180;

/** How long requests in flight get to finish when the server is told to stop. */
export const SHUTDOWN_MS = 6000;

/** What a JSON answer's summaries get even if the providers took all its time: enough for pages that were read before. */
export const LAST_CHANCE_MS = 200;

export const MAX_PAGE = 100;

/** The longest summary that the JSON interface gives, in words. */
export const MAX_SUMMARY_WORDS = 5000;

/** The longest table of contents in the reader view. */
export const MAX_CONTENTS_ENTRIES = 400;

/** For a page's style sheets and images together. What has not come by then is left out of its picture. */
export const MAX_ASSETS_MS = 8000;

/** For one task of the inspector or the editor. Cormier's method on a long page is the slowest. */
export const MAX_INSPECTION_MS = 60_000;

/** Inspections that may wait for the one thread, which keeps them from slowing searches. */
export const MAX_WAITING_INSPECTIONS = 16;

/** A save from the editor: the largest page in Base64, and its labels. */
export const MAX_SAVE_BYTES = 64 * 2 ** 20;
