/** How long a write waits for another process's write to the same file. */
export const BUSY_WAIT_MS = 5000;

/** Of one page read from a file or an archive, after unpacking. The rest is left out and the page is marked as cut. */
export const MAX_FILE_PAGE_BYTES = 32 * 2 ** 20;

/** The same for a PDF. A larger one is refused, as its start alone cannot be read. */
export const MAX_FILE_PDF_BYTES = 256 * 2 ** 20;

/** Of the headers of a record in an archive, and of the reply that it holds. */
export const MAX_HEADER_LINE_BYTES = 2 ** 16;
export const MAX_HEADER_LINES = 2000;

/** Well above the largest page that a line of JSON may hold, and far below what a string can. */
export const MAX_LINE_CHARACTERS = 64 * 2 ** 20;
/** A JSON Lines file that starts with more lines that are no documents is another kind of file. */
export const MAX_BAD_FIRST_LINES = 20;
/** For files that are read whole, such as topics. */
export const MAX_TEXT_CHARACTERS = 256 * 2 ** 20;
