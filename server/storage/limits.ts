/** How long a write waits for another process's write to the same file. */
export const BUSY_WAIT_MS = 5000;

/** Of one page read from a file or an archive, after unpacking. The rest is left out and the page is marked as cut. */
export const MAX_FILE_PAGE_BYTES = 32 * 2 ** 20;
