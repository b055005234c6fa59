/** Cells in the overlay of a page's segments, at four bytes each. A page of 1366 x 65,536 pixels can never need more. */
export const MAX_OVERLAY_CELLS = 90_000_000;

/** Pieces that the voters of min-vote cut a page into. Their similarities take memory by the square. */
export const MAX_VOTED_ATOMS = 5000;

/** The width or height that a Webis JSON file may state, in pixels. */
export const MAX_PAGE_SIDE = 1_000_000;

/** Places between texts that a model learns from, at about 500 bytes each. A larger set is sampled evenly. */
export const MAX_TRAINING_SEAMS = 500_000;

/** For one page. A sweep does all its settings on a page in that time. */
export const MAX_SEGMENTING_MS = 600_000;
