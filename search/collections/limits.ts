/** Words, phrases and operators of a query that a collection heeds. */
export const MAX_QUERY_PARTS = 32;

/** The matches that get a full score, and so the deepest that paging goes. A cheaper score chooses them. */
export const SCORED_MATCHES = 1000;

/** The best matches are read again section by section: up to so many, but past the fewest only up to so many bytes. */
export const MAX_READ_PAGES = 40;
export const MIN_READ_PAGES = 15;
export const MAX_READ_BYTES = 300_000;

/** A page's further headings are searched as text. */
export const MAX_SECTIONS = 2 ** 14;

/** Of a heading, a name or a link's words, in characters. */
export const MAX_LABEL_LENGTH = 200;

/** The wordings of links to one page that are kept. */
export const MAX_INBOUND_LINKS = 500;

/** How many words of a query are corrected. */
export const MAX_CORRECTIONS = 4;

/** The letters that are tried in place of each of a mistyped word's first few. */
export const MAX_TRIED_LETTERS = 300;

/** The longer words that are looked at for one that may be unfinished. */
export const MAX_COMPLETED_WORDS = 20;

/** The places that are suggested, and those that each collection offers for that. */
export const MAX_COMPLETIONS = 8;
export const MAX_OFFERED_PLACES = 40;

/** The words whose counts a run holds in memory before it writes them. */
export const MAX_TALLIED_WORDS = 250_000;

/** Searches that may be waiting for a cluster at one time, each on a thread. */
export const MAX_CLUSTER_SEARCHES = 4;

/** How long after the start of a collection's upgrade its searches go ahead with what there is. */
export const UPGRADE_WAIT_MS = 15_000;

/** A word in more pages than this is common: a search looks for it in the pages' text only if it has to. */
export const COMMON_WORD_PAGES = 20_000;

/** A snippet's length, and how far into a page one is looked for, in characters. */
export const SNIPPET_LENGTH = 240;
export const SNIPPET_REACH = 500_000;

/** A search that takes longer is stopped. */
export const SEARCH_TIME_MS = 20_000;

/** Searches that may wait for a thread. Each holds little more than its query. */
export const WAITING_SEARCHES = 2000;

/** Documents are written this many, or this many bytes, at a time. A killed run loses at most one batch of work. */
export const BATCH_DOCUMENTS = 250;
export const BATCH_BYTES = 8 * 2 ** 20;

/** Rows read at a time when going through a whole collection. */
export const ROWS_AT_A_TIME = 1000;

/** A larger style sheet or image is not stored. */
export const MAX_ASSET_BYTES = 5 * 2 ** 20;

/** How long a cluster has for a search or read, and for a write. */
export const CLUSTER_READ_MS = 10_000;
export const CLUSTER_WRITE_MS = 120_000;

/** The waits before each new try of a write that a cluster was too busy for. */
export const RETRY_WAITS_MS = [100, 400, 1500, 5000, 15_000];

/** Of a cluster's reply, which may hold a whole stored page. */
export const MAX_CLUSTER_REPLY_BYTES = 128 * 2 ** 20;

/** How long a cluster's list of collections is trusted, and how long a page waits for the first one. */
export const CLUSTER_LIST_MS = 10_000;
export const CLUSTER_LIST_WAIT_MS = 2000;
