/** In characters. Search engines take a few hundred; a pasted paragraph or error message still fits. */
export const MAX_QUERY_LENGTH = 2000;
