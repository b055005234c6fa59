import type { Database } from 'better-sqlite3';
import { collectAssets } from '../../fetching/assets.ts';
import { insert, sql } from '../../files/database.ts';
import { StorageError } from '../../files/faults.ts';
import { InputError } from '../../files/input-error.ts';
import { packagePath } from '../../files/package-path.ts';
import { sha256 } from '../../files/signing.ts';
import { inOrder } from '../../workers/in-order.ts';
import { PoolError } from '../../workers/pool-error.ts';
import { Pool } from '../../workers/pool.ts';
import type { Qrels, Run } from '../inputs/trec.ts';
import { FREEZE_TIME_MS, MAX_PAGES_PER_TOPIC, PAGES_AT_ONCE } from '../limits.ts';
import { findPage, readPages, readTopics, saveBlob } from '../store/material.ts';
import type { PageRow, RankingRow } from '../store/rows.ts';
import type { Candidate, OfferedPage, OnProgress, SuppliedPage, Supply } from './supplies/supply.ts';

export interface Freezer {
  db: Database;
  study: string;
  pool: StudyPool;
  onProgress: OnProgress;
}

/** A fault that costs only its own page. */
export function isPageFault(error: unknown): error is Error {
  return error instanceof PoolError || (error instanceof InputError && !(error instanceof StorageError));
}

function savePage({ db, study }: Freezer, id: string, rest: Partial<PageRow>): void {
  insert(db, 'pages', { study, id, title: id, frozenAt: new Date().toISOString(), ...rest }, 'REPLACE');
}

/** A page's title and length, and the HTML that participants see, with its style sheets and images inside it. */
export async function freezeView(
  pool: StudyPool,
  page: SuppliedPage,
): Promise<{ title: string; words: number; view: string }> {
  const { bytes, url, contentType } = page.source;
  const source = { bytes, contentType, url: page.base ?? url };
  const assets = page.loadAsset ? await collectAssets(await pool.run('assetsOf', source), page.loadAsset) : new Map();
  return pool.run('freezePage', { source, assets });
}

/** Each page is committed as it is done, which is what lets an interrupted run go on. */
async function freezePage(freezer: Freezer, { id, load }: OfferedPage, remote: boolean): Promise<void> {
  const { db, study, pool } = freezer;
  const frozen = findPage(db, study, id);
  if (frozen?.hash && remote) return;
  try {
    const loaded = await load();
    const { bytes, url = null, contentType = null } = loaded.source;
    if (frozen?.hash === sha256(bytes) && frozen.url === url) return;
    const { title, words, view } = await freezeView(pool, loaded);
    db.transaction(() => {
      const hashes = { hash: saveBlob(db, bytes), viewHash: saveBlob(db, view) };
      savePage(freezer, id, { url, contentType, title: title || id, words, ...hashes });
    }).immediate();
  } catch (error) {
    if (!isPageFault(error)) throw error;
    savePage(freezer, id, { error: error.message });
  }
}

/** Clears the way for a draft's new lists. Call it in a transaction. */
function keepOnly({ db, study }: Freezer, kept: ReadonlySet<string>): void {
  const drop = sql(db, 'DELETE FROM pages WHERE study = ? AND id = ?');
  for (const { id } of readPages(db, study)) if (!kept.has(id)) drop.run(study, id);
  for (const table of ['items', 'rankings']) sql(db, `DELETE FROM ${table} WHERE study = ?`).run(study);
}

/**
 * Freezes what a search study searches: whole collections and the top of runs, both by condition. The study's own
 * collection comes first, under an empty name.
 */
export async function freezeSearchable(
  freezer: Freezer,
  collections: Map<string, Supply>,
  runs: Map<string, Run>,
): Promise<void> {
  const { db, study, onProgress } = freezer;
  const tried = new Set<string>();
  const rankings: RankingRow[] = [];
  for (const [condition, supply] of collections) {
    await inOrder(supply.pages(), PAGES_AT_ONCE, async ({ id: own, load }) => {
      // Two collections may each have their own index.html.
      const clashes =
        condition && tried.has(own) && findPage(db, study, own)?.hash !== sha256((await load()).source.bytes);
      const id = clashes ? `${condition}:${own}` : own;
      await freezePage(freezer, { id, load }, false);
      if (condition || collections.size > 1) rankings.push({ condition, topic: '', page: id, rank: 0 });
      onProgress('Freezing pages', tried.add(id).size);
    });
  }
  for (const [condition, run] of runs) {
    for (const { id: topic } of readTopics(db, study)) {
      const ranked = (run.get(topic) ?? []).slice(0, MAX_PAGES_PER_TOPIC);
      for (const [index, page] of ranked.entries()) rankings.push({ condition, topic, page, rank: index + 1 });
    }
  }
  db.transaction(() => {
    keepOnly(freezer, tried);
    for (const row of rankings) insert(db, 'rankings', { study, ...row }, 'REPLACE');
  }).immediate();
}

type Item = Candidate & { rank: number; gold?: number };

/** Freezes the top pages of each topic, and those of its gold questions. The next candidate replaces one that fails. */
export async function freezeTopPages(freezer: Freezer, supply: Supply, gold: Qrels): Promise<void> {
  const { db, study, onProgress } = freezer;
  const topics = readTopics(db, study);
  const lists = new Map<string, Item[]>();
  for (const topic of topics) {
    const ranked = (await supply.candidates(topic)).map((candidate, index) => ({ ...candidate, rank: index + 1 }));
    onProgress('Searching', lists.set(topic.id, ranked).size, topics.length);
  }

  const tried = new Set<string>();
  const isUsable = ({ id }: Candidate): boolean => !tried.has(id) || Boolean(findPage(db, study, id)?.hash);
  function chosen(topic: string): Item[] {
    const top = lists.get(topic)!.filter(isUsable).slice(0, supply.perTopic);
    const items = new Map(top.map((item) => [item.id, item]));
    for (const [id, grade] of gold.get(topic) ?? []) items.set(id, { id, rank: 0, ...items.get(id), gold: grade });
    return [...items.values()].filter(isUsable);
  }
  for (;;) {
    const wanted = new Set(
      topics.flatMap((topic) => chosen(topic.id).map(({ id }) => id)).filter((id) => !tried.has(id)),
    );
    if (wanted.size === 0) break;
    const total = tried.size + wanted.size;
    await inOrder(supply.pages([...wanted]), PAGES_AT_ONCE, async (page) => {
      await freezePage(freezer, page, supply.remote);
      onProgress('Freezing pages', tried.add(page.id).size, total);
    });
    for (const id of wanted) {
      if (!tried.has(id)) savePage(freezer, id, { error: 'No document has this id.' });
      tried.add(id);
    }
  }

  db.transaction(() => {
    keepOnly(freezer, tried);
    for (const { id: topic } of topics) {
      for (const { id: page, rank, snippet, title, gold: known } of chosen(topic)) {
        insert(db, 'items', { study, topic, page, rank, snippet: snippet || null, gold: known ?? null });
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
