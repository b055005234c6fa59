/** Trees are padded to full depth for speed, so each level doubles their memory. */
export const MAX_TREE_DEPTH = 10;

/** Twenty times the largest shipped forest; at full depth that is 130 MB in memory. */
export const MAX_TREES = 10_000;

/** A model file is parsed whole. All shipped models together are under 3 MB. */
export const MAX_MODEL_BYTES = 64 * 2 ** 20;
