/** Words are compared by this many characters at most, so one endless word costs no more than a long one. */
export const MAX_TERM_LENGTH = 64;

/** The rest of a longer query is ignored. Intl.Segmenter is quadratic, and a query is not a document. */
export const MAX_QUERY_LENGTH = 2000;

/** How much of a text is read to tell its language. */
export const LANGUAGE_SAMPLE = 1200;

/** A longer run without a space, such as an address, counts as several words. */
export const MAX_WORD_LENGTH = 32;
