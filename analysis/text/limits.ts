/** Words are compared by this many characters at most, so one endless word costs no more than a long one. */
export const LONGEST_TERM = 64;

/** The rest of a longer query is ignored. Intl.Segmenter is quadratic, and a query is not a document. */
export const LONGEST_QUERY = 2000;

/** How much of a text is read to tell its language. */
export const LANGUAGE_SAMPLE = 1200;

/** A longer run without a space, such as an address, counts as several words. */
export const LONGEST_WORD = 32;
