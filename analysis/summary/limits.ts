/** The length of the paper's summaries, and ours unless a user asks for another. */
export const DEFAULT_WORDS = 280;

/** A longer sentence, table row or block of code is taken in parts, since no short summary could hold it. */
export const MAX_PASSAGE_LENGTH = 80;

/** Code has long words and deep indents, so a passage is also bounded in characters. */
export const MAX_PASSAGE_CHARACTERS = 1000;

/** After so many passages a page is taken in parts as long sentences are, since each passage costs the same memory. */
export const MAX_SENTENCES = 500_000;

/** A query's words are bits of one integer. Of a longer query, the first so many count. */
export const MAX_QUERY_WORDS = 31;

/** The model scores this many passages of a page, which a plain formula picks. The rest follow in its order. */
export const MAX_CANDIDATES = 48;

/** The most headings that are listed for the sections that a summary leaves out. */
export const MAX_FOLDED = 12;

/** How far a chain of "It … This …" is followed, and how many parts make an over-long sentence, not a run of text. */
export const MAX_CONTEXT = 3;

/** A question, a term or a line with a colon brings the next passage if that has no more words than this. */
export const MAX_SEQUEL_LENGTH = 30;

/** A line that introduces code says nothing without it, so code may be longer. */
export const MAX_CODE_SEQUEL_LENGTH = 50;
