/** The width of Webis-WebSeg-20's pages, and the height of a laptop's screen that wide. */
export const WINDOW = { width: 1366, height: 768 };

/** A page that is still loading after this share of its time is taken as it stands. */
export const LOADING_SHARE = 0.6;

/** A page with scripts counts as built once nothing has changed or loaded for this long. */
export const QUIET_MS = 400;

/** Clocks and carousels never rest: with no request under way, this is the longest wait for quiet. */
export const MAX_RESTLESS_MS = 2000;

/** Windows scrolled through to set off lazy content. */
export const MAX_SCROLLS = 25;

/** For the style sheets, scripts, images and data of one page. Further requests fail and the page goes on. */
export const MAX_REQUESTS = 1000;
export const MAX_RESOURCE_BYTES = 64 * 2 ** 20;

/** A snapshot takes about 1 KB an element on its way out of the browser. */
export const MAX_ELEMENTS = 200_000;

/** The heap of one page's scripts. */
export const SCRIPT_HEAP_MB = 512;

/** A screenshot is cut off here, as Webis-WebSeg-20's are. */
export const MAX_SCREENSHOT_HEIGHT = 16_384;

/** An unused browser is closed, as it holds some hundred megabytes. */
export const IDLE_MS = 60_000;
