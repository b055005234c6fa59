import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { Fetcher } from '../fetching/fetcher.ts';
import { insert, sql } from '../files/database.ts';
import { explainFault, StorageError } from '../files/faults.ts';
import { HttpError } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { createStudyPool, freezeView, isPageFault } from './freezing/pages.ts';
import { webPages } from './freezing/supplies/web.ts';
import { MAX_OPENED_PAGES } from './limits.ts';
import { findStudy } from './store/material.ts';
import { type Commit, groupCommit, openStudies, studiesFile } from './store/open.ts';
import type { Study } from './store/rows.ts';
import { TaskSearches } from './task-search.ts';

const NO_STUDY = 'There is no study at this address.';

/** What the routes of studies share. Studies are read from the database each time, so a new one is served at once. */
export class StudyService {
  readonly settings: Settings;
  readonly searches: TaskSearches;
  #livePages?: LivePages;
  #store?: { db: Database; commit: Commit };
  #lastFault = '';

  constructor(settings: Settings) {
    this.settings = settings;
    this.searches = new TaskSearches(settings);
  }

  get db(): Database {
    return this.#open().db;
  }

  study(name: string): Study {
    const study = findStudy(this.db, name);
    if (!study) throw new HttpError(404, NO_STUDY);
    return study;
  }

  commit<T>(write: () => T): Promise<T> {
    return this.#open()
      .commit(write)
      .catch((error: unknown) => Promise.reject(this.#explain(error)));
  }

  /** A page of the live web as gzipped HTML, if it can be had. */
  openLivePage(participantId: number, url: string): Promise<Buffer | undefined> {
    this.#livePages ??= new LivePages(this.settings);
    return this.#livePages.open(this.db, (write) => this.commit(write), participantId, url);
  }

  async close(): Promise<void> {
    await Promise.all([this.searches.close(), this.#livePages?.close()]);
    this.#store?.db.close();
  }

  /** A server that only searches never makes or opens the file. */
  #open(): { db: Database; commit: Commit } {
    if (this.#store) return this.#store;
    if (!existsSync(studiesFile(this.settings.data))) throw new HttpError(404, NO_STUDY);
    try {
      const db = openStudies(this.settings.data);
      return (this.#store = { db, commit: groupCommit(db) });
    } catch (error) {
      throw this.#explain(error);
    }
  }

  /** A fault of the disk is for whoever runs the server to read. A participant's browser only needs to try again. */
  #explain(error: unknown): unknown {
    const fault = explainFault(error, studiesFile(this.settings.data));
    if (!(fault instanceof StorageError)) return fault;
    if (fault.message !== this.#lastFault) console.error(`skimtree: ${(this.#lastFault = fault.message)}`);
    return new HttpError(503, 'The study’s storage cannot be used just now. The server’s log says why.');
  }
}

/**
 * The pages that people open from live results. The server fetches each, so the site never hears from the person, and
 * keeps it with their answers as they saw it.
 */
class LivePages {
  readonly #pool = createStudyPool();
  readonly #web: ReturnType<typeof webPages>;

  constructor(settings: Settings) {
    this.#web = webPages({ ...settings, model: undefined }, new Fetcher(settings), false);
  }

  /** The page as gzipped HTML, or nothing if it cannot be had or may not be copied. */
  async open(db: Database, commit: Commit, participantId: number, url: string): Promise<Buffer | undefined> {
    const seen = sql<{ gzipped: Buffer }>(db, 'SELECT gzipped FROM openedPages WHERE participantId = ? AND url = ?');
    const earlier = seen.get(participantId, url);
    if (earlier) return earlier.gzipped;
    const opened = sql(db, 'SELECT 1 FROM openedPages WHERE participantId = ?').all(participantId);
    if (opened.length >= MAX_OPENED_PAGES) return undefined;
    try {
      const gzipped = gzipSync((await freezeView(this.#pool, await this.#web.load(url))).view);
      await commit(() => {
        // They may have withdrawn while it was fetched.
        const isThere = sql(db, `SELECT 1 FROM participants WHERE id = ? AND status != 'withdrawn'`).get(participantId);
        if (isThere)
          insert(db, 'openedPages', { participantId, url, frozenAt: new Date().toISOString(), gzipped }, 'REPLACE');
      });
      return gzipped;
    } catch (error) {
      if (isPageFault(error) && !(error instanceof HttpError)) return undefined;
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#pool.close(), this.#web.close?.()]);
  }
}
