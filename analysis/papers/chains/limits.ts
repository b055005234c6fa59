/** Words looked up in WordNet that are remembered between pages. Past this, the memory starts afresh. */
export const MAX_REMEMBERED_WORDS = 50_000;

/** A longer run of letters is no word. WordNet's longest noun of one word has 31. */
export const MAX_WORD_LENGTH = 40;

/** Themes compare every passage with every other, so a long page gets longer passages and not more than about these. */
export const MAX_PASSAGES = 200;

/** The largest themes that are listed. */
export const MAX_THEMES = 12;
