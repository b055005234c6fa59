/** For a page's style sheets and images together. What has not come by then is left out of its picture. */
export const MAX_ASSETS_MS = 8000;

/** For one task of the inspector or the editor. Cormier's method on a long page is the slowest. */
export const MAX_INSPECTION_MS = 60_000;

/** Inspections that may wait for the one thread, which keeps them from slowing searches. */
export const MAX_WAITING_INSPECTIONS = 16;

/** A save from the editor: the largest page in Base64, and its labels. */
export const MAX_SAVE_BYTES = 64 * 2 ** 20;
