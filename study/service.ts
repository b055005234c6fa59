import { existsSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { explainFault, StorageError } from '../files/faults.ts';
import { HttpError } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { LivePages } from './live-pages.ts';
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
