/**
 * Names all that lies between a page's bytes and its summary. Raise it when the outline or the summary of any page
 * changes: stored analyses are then made again, and launched search studies pause.
 */
export const SUMMARISER_VERSION = '4';
