/** A study file holds settings and a few pages of text; topics and pages have files of their own. */
export const MAX_STUDY_FILE_BYTES = 1024 * 1024;

/** Enough for every summariser of a shared task. A Williams square of this many needs 20 people. */
export const MAX_CONDITIONS = 20;

/** The depth of a TREC run. */
export const MAX_PAGES_PER_TOPIC = 1000;

/** A run that is no deeper is a list of pages that somebody chose. A deeper one is a system's ranking. */
export const MAX_WHOLE_RUN_DEPTH = 50;

/** About three times the paper's 600, which took three hours. */
export const MAX_TRIALS_PER_PARTICIPANT = 2000;

/** A search study copies its whole collection into the studies' database. */
export const MAX_FROZEN_COLLECTION_PAGES = 100_000;

/** One request from a participant's outbox. The browser sends longer queues in parts. */
export const MAX_EVENTS_PER_REQUEST = 100;
export const MAX_REQUEST_BYTES = 1024 * 1024;

/** Far above a day of searching; it bounds what one link can write to the disk. */
export const MAX_EVENTS_PER_PARTICIPANT = 50_000;
/** A long event counts against that once for each so many characters. */
export const CHARACTERS_PER_EVENT = 1000;

/** An id from a recruiting service. Prolific's have 24 characters. */
export const MAX_EXTERNAL_ID_LENGTH = 200;

/** Sessions that are under way in one study. Anyone with the link can start one. */
export const MAX_ACTIVE_SESSIONS = 5000;

/** Style sheets and images that are kept in memory while freezing, as the pages of one site share most of theirs. */
export const MAX_ASSET_CACHE_BYTES = 64 * 1024 * 1024;

/** The time in a thread for one page's view, or for all its summaries. */
export const FREEZE_TIME_MS = 60_000;

/** Pages that are being frozen at once. The fetcher keeps each host to its own, lower limit. */
export const PAGES_AT_ONCE = 8;

/** In one run of `study pilot`. */
export const MAX_PILOT_PARTICIPANTS = 10_000;
export const SCRIPTS_AT_ONCE = 8;

/** Far more than anybody would fill in. */
export const MAX_QUESTIONNAIRES = 50;
export const MAX_QUESTIONS = 200;

/** A typed answer: about two pages. */
export const MAX_ANSWER_CHARACTERS = 5000;

/** Pages of the live web that one person can open, each of which is stored. */
export const MAX_OPENED_PAGES = 500;
