/** Words looked up in WordNet that are remembered between pages. Past this, the memory starts afresh. */
export const MOST_REMEMBERED_WORDS = 50_000;

/** A longer run of letters is no word. WordNet's longest noun of one word has 31. */
export const LONGEST_WORD = 40;

/** Themes compare every passage with every other, so a long page gets longer passages and not more than about these. */
export const MOST_PASSAGES = 200;

/** The largest themes that are listed. */
export const MOST_THEMES = 12;
