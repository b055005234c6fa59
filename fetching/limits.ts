/** A PDF cannot be read from its start alone, so it gets this many times a page's bytes and is refused past that. */
export const PDF_BYTES_FACTOR = 4;

/**
 * Decoded bytes of all pages that are being downloaded or wait for a thread. A heavy page is turned away much sooner,
 * which leaves the rest of the room to ordinary ones.
 */
export const MAX_HELD_BYTES = 256 * 2 ** 20;
export const MAX_HELD_BYTES_FOR_HEAVY = 80 * 2 ** 20;

/** Redirects and meta refreshes of one page, together. */
export const MAX_REDIRECTS = 8;

/** A request that has taken this long no longer counts against its host, up to twice the host's limit. */
export const STALLED_MS = 2000;

/** Requests that may wait for one host, so that a slow host cannot take up all the room for pages. */
export const MAX_WAITING_PER_HOST = 48;

/** Pages being fetched or analysed at once. Lower results are turned away sooner. */
export const MAX_PAGES_AT_ONCE = 320;

/** The pause after status 429 without a usable Retry-After, and the longest that a site can ask for. */
export const DEFAULT_PAUSE_MS = 30_000;
export const MAX_PAUSE_MS = 3_600_000;

/** RFC 9309 asks that 500 KiB of robots.txt be read, and that it be kept for a day at most. */
export const MAX_ROBOTS_BYTES = 512 * 2 ** 10;
export const ROBOTS_LIFE_MS = 24 * 3_600_000;
export const MAX_ROBOTS_CACHE_BYTES = 4 * 2 ** 20;

/** The length of a site's wildcard rules times that of a path, which is what matching them can cost the main thread. */
export const MAX_ROBOTS_MATCH_STEPS = 2e7;

/** Hosts whose pauses are remembered. */
export const MAX_REMEMBERED_HOSTS = 10_000;

/** The analysis of one result, in a thread. */
export const ANALYSIS_TIME_MS = 10_000;
export const ANALYSIS_HEAP_MB = 512;

/** Pages larger than this never take every thread, so that they cannot hold up the other summaries. */
export const HEAVY_PAGE_BYTES = 750_000;

/** Nearly all of these are quick summaries of cached pages, since `MAX_PAGES_AT_ONCE` bounds the analyses. */
export const MAX_WAITING_PAGE_TASKS = 4096;

/** How long a lasting problem, such as a wall, is remembered so that the site is not asked again. */
export const PROBLEM_LIFE_MS = 5 * 60_000;

/** How long work that nobody watches, such as a batch, waits for a host's allowance, and how often it asks. */
export const PATIENCE_MS = 10 * 60_000;
export const PATIENT_STEP_MS = 1000;

/** The pages of a PDF result that are read. */
export const MAX_RESULT_PDF_PAGES = 40;

/** A crawl reads so many addresses that differ only in their parameters, unless a sitemap lists them. */
export const MAX_CRAWL_QUERIES = 200;
export const MAX_CRAWL_URL_LENGTH = 2000;

/** A site that asks for a longer wait between pages is not crawled. */
export const MAX_CRAWL_DELAY_MS = 600_000;

/** The sitemaps that one crawl reads, and the size that the sitemap protocol allows each. */
export const MAX_SITEMAPS = 500;
export const MAX_SITEMAP_BYTES = 50 * 2 ** 20;

/** Of a page that is frozen for a study. Style sheets come first in its list, so it is images that these leave out. */
export const MAX_ASSETS_PER_PAGE = 40;
export const MAX_ASSET_BYTES_PER_PAGE = 3 * 2 ** 20;
