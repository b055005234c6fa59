/** Headings nest no deeper than this, which keeps the work for each line bounded. A deeper one becomes a sibling. */
export const MAX_HEADING_DEPTH = 8;

/** Ten times the paper's widest beam. Time and memory grow with it. */
export const MAX_BEAM = 1000;
