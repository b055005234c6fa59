/** The largest page that is read at all. The longest real pages, such as the HTML standard, are about 15 MB. */
export const MAX_PAGE_BYTES = 64 * 2 ** 20;

/**
 * A page is cut after so many elements and texts, or so many lines. Each costs the same memory however short it is, so
 * a limit on bytes alone would let a page of tiny ones take gigabytes.
 */
export const MAX_NODES = 1_000_000;
export const MAX_LINES = 200_000;

/** Elements nested deeper become siblings, as in browsers. This is what makes it safe to walk a page by recursion. */
export const MAX_DEPTH = 400;

/** How far into a page a `<meta charset>` is looked for. */
export const MAX_CHARSET_SEARCH_BYTES = 128 * 2 ** 10;

/** Of the style rules that end in the same tag, class or id, only the last so many apply. It keeps the cascade linear. */
export const MAX_RULES_PER_KEY = 64;

/** A longer selector is ignored. */
export const MAX_SELECTOR_LENGTH = 400;

/**
 * A longer class list, colour, font name or column head is cut, and a longer id is no anchor. Each is read again for
 * every line under it, so without this a page could take time and memory that grow with the square of its size.
 */
export const MAX_NAME_LENGTH = 1000;

/** Pixels of a screenshot or edge image: 2732 x 16,384 fit. */
export const MAX_IMAGE_PIXELS = 48_000_000;

/** Cells past this column of a table are read, but stand under no head. */
export const MAX_COLUMNS = 200;

/**
 * A cell that spans rows or columns is written again in each, unless it is longer than this. A page gets so many cells
 * that its markup does not have, after which spans are ignored: a small page could otherwise ask for gigabytes.
 */
export const MAX_REPEATED_LENGTH = 200;
export const MAX_ADDED_CELLS = 200_000;

/** How deep and how far the data in a page's scripts is searched for its text. */
export const MAX_DATA_DEPTH = 60;
export const MAX_DATA_VALUES = 500_000;

/** The pages, style sheets and pictures in a page that was saved as MHTML. */
export const MAX_ARCHIVE_PARTS = 10_000;

/** Later pages of a PDF are left out, and the document is marked as cut. */
export const MAX_PDF_PAGES = 2000;

/** Later entries of a PDF's outline are ignored. */
export const MAX_BOOKMARKS = 20_000;
