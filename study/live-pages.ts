import { gzipSync } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { Fetcher } from '../fetching/fetcher.ts';
import { insert, sql } from '../files/database.ts';
import { HttpError } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { createStudyPool, freezeView, isPageFault } from './freezing/pages.ts';
import { webPages } from './freezing/supplies/web.ts';
import { MAX_OPENED_PAGES } from './limits.ts';
import type { Commit } from './store/open.ts';

/**
 * The pages that people open from live results. The server fetches each, so the site never hears from the person, and
 * keeps it with their answers as they saw it.
 */
export class LivePages {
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
