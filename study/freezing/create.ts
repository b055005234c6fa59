import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import { SUMMARISER_VERSION } from '../../analysis/version.ts';
import { insert, sql } from '../../files/database.ts';
import { InputError } from '../../files/input-error.ts';
import { readText } from '../../files/text.ts';
import type { Settings } from '../../settings/schema.ts';
import { type ParsedStudy, parseStudy } from '../definition/parse.ts';
import type { Path } from '../definition/rules.ts';
import type { Condition, StudyDefinition } from '../definition/schema.ts';
import { MAX_STUDY_FILE_BYTES } from '../limits.ts';
import { ensureIndex } from '../search-index.ts';
import { dropUnusedBlobs, getStudy } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { changeDraft, hashInputFiles, readInputFiles, settleDraft, storeInputFiles } from './draft.ts';
import { readInputs, type StudyInputs } from './inputs.ts';
import { createStudyPool, freezeSearchable, freezeTopPages } from './pages.ts';
import { makeSummaries } from './summaries.ts';
import { collectionSupply } from './supplies/collection.ts';
import { runSupply } from './supplies/run.ts';
import type { OnProgress, Supply, SupplyRequest } from './supplies/supply.ts';
import { providerSupply, storableProviders, urlSupply } from './supplies/web.ts';

export interface CreateOptions {
  /** Ask the providers and fetch the pages again, instead of keeping what an earlier run froze. */
  refetch?: boolean;
  /** These take the place of the file's `pages.providers`. */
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
  return pages.run || pages.runs ? runSupply(request) : collectionSupply(request);
}

/** Opens the sources of a study's pages: its own under an empty name, and the collections of its conditions. */
async function openSupplies(request: SupplyRequest, supplies: Map<string, Supply>): Promise<void> {
  const { kind, pages, conditions } = request.parsed.definition;
  if (kind !== 'search' || !pages.providers) supplies.set('', await openSupply(request));
  for (const [index, { name, collection }] of conditions.entries()) {
    if (collection) supplies.set(name, await collectionSupply(request, index));
  }
}

/** What is stored of a study file. Its definition names providers without their addresses, which may hold passwords. */
interface Settled {
  definition: StudyDefinition;
  source: string;
  /** The addresses by condition, with those of `pages` under an empty name. */
  providers: Record<string, string[]>;
}

function settle(parsed: ParsedStudy, { wording }: StudyInputs, settings: Settings, given?: string[]): Settled {
  const { definition, source } = parsed;
  const providers: Settled['providers'] = {};
  function namesOf(owner: string, setting: Path, listed: Condition['providers']): string[] | undefined {
    const checked = listed && storableProviders(parsed, [...setting, 'providers'], listed, settings);
    if (checked) providers[owner] = checked.addresses;
    return checked?.names;
  }
  const own = definition.pages.providers;
  const pages = { ...definition.pages, providers: namesOf('', ['pages'], own && (given ?? own)) };
  const conditions = definition.conditions.map((condition, index) => ({
    ...condition,
    providers: namesOf(condition.name, ['conditions', index], condition.providers),
  }));
  return { definition: { ...definition, pages, conditions, wording }, source, providers };
}

function storeInputs(db: Database, { definition, source, providers }: Settled, { topics, qrels }: StudyInputs): void {
  const study = definition.name;
  sql(
    db,
    `INSERT INTO studies (name, state, definition, source, summariser, providers, createdAt)
     VALUES (?, 'freezing', ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET state = excluded.state, definition = excluded.definition, source = excluded.source,
       summariser = excluded.summariser, acceptedSummariser = NULL, providers = excluded.providers`,
  ).run(
    study,
    JSON.stringify(definition),
    source,
    SUMMARISER_VERSION,
    JSON.stringify(providers),
    new Date().toISOString(),
  );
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
  const settled = settle(parsed, inputs, settings, providers);
  const supplies = new Map<string, Supply>();
  const pool = createStudyPool();
  try {
    const { topics } = inputs;
    await openSupplies(
      { db, parsed, folder, settings, topics, providers: settled.providers[''], onProgress },
      supplies,
    );
    changeDraft(db, name, () => {
      storeInputs(db, settled, inputs);
      storeInputFiles(db, name, files);
      if (refetch) sql(db, 'UPDATE topics SET listing = NULL WHERE study = ?').run(name);
      if (refetch) sql(db, 'DELETE FROM pages WHERE study = ?').run(name);
    });
    const freezer = { db, study: name, pool, onProgress };
    if (kind === 'search') await freezeSearchable(freezer, supplies, inputs.runs);
    else await freezeTopPages(freezer, supplies.get('')!, inputs.gold);
    const freezing = getStudy(db, name);
    await makeSummaries({ db, study: freezing, pool, conditions, imported: inputs.imported, onProgress });
    changeDraft(db, name, () => dropUnused(db, freezing));
  } finally {
    await Promise.all([pool.close(), ...[...supplies.values()].map((supply) => supply.close?.())]);
  }
  const droppedSessions = settleDraft(db, name);
  const study = getStudy(db, name);
  if (kind === 'search')
    await ensureIndex(db, study, settings.data, (done, total) => onProgress('Indexing', done, total));
  return {
    study,
    replaced: earlier === resolve(file) ? undefined : earlier,
    droppedSessions,
    unread: supplies.get('')?.unread ?? [],
  };
}
