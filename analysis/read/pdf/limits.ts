/** Later pages are left out, and the document is marked as cut. */
export const MAX_PDF_PAGES = 2000;
