import type { Database } from 'better-sqlite3';
import { collectAssets } from '../../fetching/assets.ts';
import { StorageError } from '../../files/faults.ts';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { insert, sql } from '../../files/statements.ts';
import { inOrder } from '../../workers/in-order.ts';
import { PoolError } from '../../workers/pool-error.ts';
import { Pool } from '../../workers/pool.ts';
import { FREEZE_TIME_MS, PAGES_AT_ONCE } from '../limits.ts';
import { findPage, hashOf, readPages, readTopics, saveBlob } from '../store/material.ts';
import type { PageRow } from '../store/rows.ts';
import type { Candidate, OfferedPage, OnProgress, Supply } from './supplies/types.ts';

export interface Freezer {
  db: Database;
  study: string;
  pool: StudyPool;
  supply: Supply;
  onProgress: OnProgress;
}

/** A fault that costs only its own page. */
export function isPageFault(error: unknown): error is Error {
  return error instanceof PoolError || (error instanceof InputError && !(error instanceof StorageError));
}

function savePage({ db, study }: Freezer, id: string, rest: Partial<PageRow>): void {
  insert(db, 'pages', { study, id, title: id, frozenAt: new Date().toISOString(), ...rest }, 'REPLACE');
}

/** Each page is committed as it is done, which is what lets an interrupted run go on. */
async function freezePage(freezer: Freezer, { id, load }: OfferedPage): Promise<void> {
  const { db, study, pool, supply } = freezer;
  const frozen = findPage(db, study, id);
  if (frozen?.hash && supply.remote) return;
  try {
    const loaded = await load();
    const { bytes, url = null, contentType = null } = loaded.source;
    if (frozen?.hash === hashOf(bytes) && frozen.url === url) return;
    const source = { bytes, contentType: contentType ?? undefined, url: loaded.base ?? url ?? undefined };
    const assets = loaded.loadAsset
      ? await collectAssets(await pool.run('assetsOf', source), loaded.loadAsset)
      : new Map();
    const { title, words, view } = await pool.run('freezePage', { source, assets });
    db.transaction(() => {
      const hashes = { hash: saveBlob(db, bytes), viewHash: saveBlob(db, view) };
      savePage(freezer, id, { url, contentType, title: title || id, words, ...hashes });
    }).immediate();
  } catch (error) {
    if (!isPageFault(error)) throw error;
    savePage(freezer, id, { error: error.message });
  }
}

function dropOtherPages({ db, study }: Freezer, kept: ReadonlySet<string>): void {
  const drop = sql(db, 'DELETE FROM pages WHERE study = ? AND id = ?');
  for (const { id } of readPages(db, study)) if (!kept.has(id)) drop.run(study, id);
}

/** Freezes a whole collection, for a search study. */
export async function freezeCollection(freezer: Freezer): Promise<void> {
  const { db, study, supply, onProgress } = freezer;
  const tried = new Set<string>();
  await inOrder(supply.pages(), PAGES_AT_ONCE, async (page) => {
    await freezePage(freezer, page);
    onProgress('Freezing pages', tried.add(page.id).size);
  });
  db.transaction(() => {
    dropOtherPages(freezer, tried);
    sql(db, 'DELETE FROM items WHERE study = ?').run(study);
  }).immediate();
}

/** Freezes the top pages of each topic. The next candidate takes the place of one that fails. */
export async function freezeTopPages(freezer: Freezer): Promise<void> {
  const { db, study, supply, onProgress } = freezer;
  const topics = readTopics(db, study);
  const lists = new Map<string, (Candidate & { rank: number })[]>();
  for (const topic of topics) {
    const ranked = (await supply.candidates(topic)).map((candidate, index) => ({ ...candidate, rank: index + 1 }));
    onProgress('Searching', lists.set(topic.id, ranked).size, topics.length);
  }

  const tried = new Set<string>();
  const isUsable = ({ id }: Candidate): boolean => !tried.has(id) || Boolean(findPage(db, study, id)?.hash);
  const chosen = (topic: string): (Candidate & { rank: number })[] =>
    lists.get(topic)!.filter(isUsable).slice(0, supply.perTopic);
  for (;;) {
    const wanted = new Set(
      topics.flatMap((topic) => chosen(topic.id).map(({ id }) => id)).filter((id) => !tried.has(id)),
    );
    if (wanted.size === 0) break;
    const total = tried.size + wanted.size;
    await inOrder(supply.pages([...wanted]), PAGES_AT_ONCE, async (page) => {
      await freezePage(freezer, page);
      onProgress('Freezing pages', tried.add(page.id).size, total);
    });
    for (const id of wanted) {
      if (!tried.has(id)) savePage(freezer, id, { error: 'No document has this id.' });
      tried.add(id);
    }
  }

  db.transaction(() => {
    dropOtherPages(freezer, tried);
    sql(db, 'DELETE FROM items WHERE study = ?').run(study);
    for (const { id: topic } of topics) {
      for (const { id: page, rank, snippet, title } of chosen(topic)) {
        insert(db, 'items', { study, topic, page, rank, snippet: snippet || null });
        // Every condition shows a page under the title that the results gave it.
        if (title) sql(db, 'UPDATE pages SET title = ? WHERE study = ? AND id = ?').run(title, study, page);
      }
    }
  }).immediate();
}

export type StudyPool = Pool<typeof import('../../workers/study-tasks.ts')>;

/** The threads that read a study's pages. None starts before it has work. */
export function createStudyPool(): StudyPool {
  return new Pool({ module: packagePath('dist/workers/study-tasks.js'), timeoutMs: FREEZE_TIME_MS });
}
