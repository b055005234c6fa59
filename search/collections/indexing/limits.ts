/** A crawl asks for no more new pages than this, and follows no longer chain of links, unless it is told to. */
export const MAX_CRAWL_PAGES = 10_000;
export const MAX_CRAWL_DEPTH = 20;

/** Of one page of a crawl. A PDF may be four times as large. */
export const MAX_CRAWLED_PAGE_BYTES = 16 * 2 ** 20;

/** After so many requests in a row have failed, the site is taken to be down. */
export const MAX_FAILURES_IN_A_ROW = 20;

/** A slow crawl saves its pages at least this often. */
export const CRAWL_SAVE_MS = 10_000;

/** For this long after a crawl was interrupted, the next one does not ask again for the pages that it had fetched. */
export const MAX_RESUME_MS = 24 * 3_600_000;

/** So many pages that a crawl finds gone are removed without question. More are, unless they are most of the site. */
export const MAX_UNQUESTIONED_REMOVALS = 3;

/** A page that brings more new words than this is no notice that its site is down. */
export const MAX_NOTICE_WORDS = 300;
