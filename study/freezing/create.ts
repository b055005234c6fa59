import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { InputError } from '../../files/input-error.ts';
import { insert, sql } from '../../files/statements.ts';
import { readText } from '../../files/text.ts';
import type { Settings } from '../../settings/schema.ts';
import { type ParsedStudy, parseStudy } from '../definition/parse.ts';
import { MAX_STUDY_FILE_BYTES } from '../limits.ts';
import { ensureIndex } from '../search-index.ts';
import { dropUnusedBlobs, getStudy } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { changeDraft, hashInputFiles, readInputFiles, settleDraft, storeInputFiles } from './draft.ts';
import { readInputs, type StudyInputs } from './inputs.ts';
import { createStudyPool, freezeCollection, freezeTopPages } from './pages.ts';
import { makeSummaries } from './summaries.ts';
import { collectionSupply } from './supplies/collection.ts';
import { runSupply } from './supplies/run.ts';
import type { OnProgress, Supply, SupplyRequest } from './supplies/types.ts';
import { providerSupply, urlSupply } from './supplies/web.ts';

export interface CreateOptions {
  /** Ask the providers and fetch the pages again, instead of keeping what an earlier run froze. */
  refetch?: boolean;
  /** These take the place of the file's. */
  providers?: string[];
  onProgress?: OnProgress;
}

export interface Created {
  study: Study;
  /** The file of the draft that had this name before, if that was another. */
  replaced?: string;
  droppedSessions: number;
  unread: string[];
}

async function readStudyFile(file: string): Promise<ParsedStudy> {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_STUDY_FILE_BYTES) {
    throw new InputError(`${file} is over ${MAX_STUDY_FILE_BYTES / 2 ** 20} MB, too large for a study file.`);
  }
  return parseStudy(await readText(file), file);
}

/** The source of pages that a study file names. What is wrong with it is refused here, before anything is stored. */
function openSupply(request: SupplyRequest): Promise<Supply> {
  const { pages } = request.parsed.definition;
  if (pages.providers) return providerSupply(request);
  if (pages.urls) return urlSupply(request);
  return pages.run ? runSupply(request) : collectionSupply(request);
}

function storeInputs(db: Database, { definition, source }: ParsedStudy, { topics, qrels }: StudyInputs): void {
  const study = definition.name;
  sql(
    db,
    `INSERT INTO studies (name, state, definition, source, summariser, createdAt) VALUES (?, 'freezing', ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET state = excluded.state, definition = excluded.definition, source = excluded.source,
       summariser = excluded.summariser, acceptedSummariser = NULL`,
  ).run(study, JSON.stringify(definition), source, SUMMARISER_VERSION, new Date().toISOString());
  const listed = sql<{ id: string; listing: string | null }>(
    db,
    'DELETE FROM topics WHERE study = ? RETURNING id, listing',
  );
  const listings = new Map(listed.all(study).map(({ id, listing }) => [id, listing]));
  sql(db, 'DELETE FROM qrels WHERE study = ?').run(study);
  for (const topic of topics) {
    insert(db, 'topics', { study, ...topic, listing: listings.get(topic.id) ?? null });
    for (const [page, grade] of qrels.get(topic.id) ?? []) insert(db, 'qrels', { study, topic: topic.id, page, grade });
  }
}

function forgetFetched(db: Database, study: string): void {
  sql(db, 'UPDATE topics SET listing = NULL WHERE study = ?').run(study);
  sql(db, 'DELETE FROM pages WHERE study = ?').run(study);
}

/** What an earlier version of the draft needed and this one does not. Marked outlines are people's work, and stay. */
function dropUnused(db: Database, { name, definition }: Study): void {
  sql(
    db,
    `DELETE FROM summaries WHERE study = @name AND (condition NOT IN (SELECT value FROM json_each(@conditions))
       OR (topic, page) NOT IN (SELECT topic, page FROM items WHERE study = @name))`,
  ).run({ name, conditions: JSON.stringify(definition.conditions.map((condition) => condition.name)) });
  dropUnusedBlobs(db);
}

/** Makes the draft of a study file, or brings it up to date. Work that an earlier run finished is not done again. */
export async function createStudy(
  db: Database,
  file: string,
  settings: Settings,
  { refetch, providers, onProgress = () => {} }: CreateOptions = {},
): Promise<Created> {
  const parsed = await readStudyFile(file);
  const { name, kind, conditions } = parsed.definition;
  const folder = dirname(file);
  changeDraft(db, name, () => {});
  const inputs = await readInputs(parsed, folder);
  const files = await hashInputFiles(file, parsed.definition);
  const earlier = readInputFiles(db, name).at(0)?.path;
  const supply = await openSupply({ db, parsed, folder, settings, topics: inputs.topics, providers, onProgress });
  const pool = createStudyPool();
  try {
    changeDraft(db, name, () => {
      // The record names the providers that were really asked, without their addresses, which may hold passwords.
      const pages = { ...parsed.definition.pages, providers: supply.providers };
      storeInputs(db, { ...parsed, definition: { ...parsed.definition, pages } }, inputs);
      storeInputFiles(db, name, files);
      if (refetch) forgetFetched(db, name);
    });
    await (kind === 'search' ? freezeCollection : freezeTopPages)({ db, study: name, pool, supply, onProgress });
    const freezing = getStudy(db, name);
    await makeSummaries({ db, study: freezing, pool, conditions, imported: inputs.imported, onProgress });
    changeDraft(db, name, () => dropUnused(db, freezing));
  } finally {
    await Promise.all([pool.close(), supply.close?.()]);
  }
  const droppedSessions = settleDraft(db, name);
  const study = getStudy(db, name);
  if (kind === 'search')
    await ensureIndex(db, study, settings.data, (done, total) => onProgress('Indexing', done, total));
  return {
    study,
    replaced: earlier === resolve(file) ? undefined : earlier,
    droppedSessions,
    unread: supply.unread ?? [],
  };
}
