import { rmSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { SUMMARISER_VERSION } from '../analysis/version.ts';
import { sql } from '../files/database.ts';
import { InputError } from '../files/input-error.ts';
import { HAND_MARKED } from './definition/schema.ts';
import { editedFiles, isLaunched, settleDraft } from './freezing/draft.ts';
import { createStudyPool } from './freezing/pages.ts';
import { readinessOf } from './freezing/readiness.ts';
import { makeSummaries } from './freezing/summaries.ts';
import { indexesFolder } from './search-index.ts';
import { dropUnusedBlobs, getStudy, summariserFault } from './store/material.ts';
import { emptyLog } from './store/open.ts';
import { readParticipants } from './store/responses.ts';
import type { Study } from './store/rows.ts';

function frozenStudy(db: Database, name: string): Study {
  const study = getStudy(db, name);
  if (study.state !== 'freezing') return study;
  throw new InputError(`The study "${name}" is not wholly frozen. Run \`skimtree study create\` again to finish it.`);
}

/** The study, with summaries for the outlines that have been marked since it was frozen. */
export async function refreshStudy(db: Database, name: string): Promise<Study> {
  const study = frozenStudy(db, name);
  const { conditions: all } = study.definition;
  const marked = all.filter(({ structure }) => structure === HAND_MARKED);
  if (isLaunched(study) || marked.length === 0) return study;
  const conditions = all.filter((one) => marked.some((other) => other === one || other.name === one.lengthOf));
  const pool = createStudyPool();
  await makeSummaries({ db, study, pool, conditions }).finally(() => pool.close());
  // `study create` may have begun again meanwhile, and settles the draft itself.
  db.transaction(() => settleDraft(db, frozenStudy(db, name).name)).immediate();
  return getStudy(db, name);
}

function refuseIf(reasons: string[], name: string, what: string): void {
  if (reasons.length === 0) return;
  throw new InputError([`The study "${name}" cannot be ${what}.`, ...reasons].join('\n'));
}

/** The study, if a pilot or a preview can go through it. Missing summaries do not stop those. */
export async function rehearsable(db: Database, name: string): Promise<Study> {
  const study = await refreshStudy(db, name);
  refuseIf(readinessOf(db, study).faults, name, 'run');
  return study;
}

/** Fixes a draft for good and opens it. A closed study is opened again. */
export async function launchStudy(db: Database, name: string): Promise<Study> {
  const edited = isLaunched(await refreshStudy(db, name)) ? [] : await editedFiles(db, name);
  const stale = edited.map((path) => `${path} has changed since it was frozen. Run \`skimtree study create\` again.`);
  refuseIf(stale, name, 'launched');
  db.transaction(() => {
    refuseIf(readinessOf(db, frozenStudy(db, name)).blockers, name, 'launched');
    const launch = sql(
      db,
      `UPDATE studies SET state = 'launched', launchedAt = coalesce(launchedAt, ?) WHERE name = ?`,
    );
    launch.run(new Date().toISOString(), name);
  }).immediate();
  return getStudy(db, name);
}

/** Lets a paused study go on with this summariser. False if it was not paused. */
export function resumeStudy(db: Database, name: string): boolean {
  if (!summariserFault(frozenStudy(db, name))) return false;
  sql(db, 'UPDATE studies SET acceptedSummariser = ? WHERE name = ?').run(SUMMARISER_VERSION, name);
  return true;
}

/** Admits no more people. Those who have begun can finish, and anyone can still withdraw. */
export function closeStudy(db: Database, name: string): void {
  if (!isLaunched(getStudy(db, name))) throw new InputError(`The study "${name}" has not been launched.`);
  sql(db, `UPDATE studies SET state = 'closed' WHERE name = ?`).run(name);
}

/** What a study holds that no command can make again. */
export interface Losses {
  people: number;
  outlines: number;
  frozenPages: number;
}

/** What deleting a study would erase. It refuses one that people can enter or are in. */
export function lossesOf(db: Database, name: string): Losses {
  const study = getStudy(db, name);
  if (study.state === 'launched')
    throw new InputError(`"${name}" is open. Close it first, with \`skimtree study close\`.`);
  const people = readParticipants(db, study);
  const active = people.filter(({ status }) => status === 'active').map(({ pseudonym }) => pseudonym);
  if (active.length > 0) {
    throw new InputError(
      `"${name}" has sessions under way: ${active.join(', ')}. Let them end, or set them aside on the researcher's page.`,
    );
  }
  const count = (rows: string): number =>
    sql<{ count: number }>(db, `SELECT count(*) AS count FROM ${rows}`).get(name)!.count;
  return {
    people: people.filter(({ status }) => status !== 'withdrawn').length,
    outlines: count('labels WHERE study = ?'),
    frozenPages: count('pages WHERE study = ? AND hash NOT NULL'),
  };
}

/** Erases a study whole. Frozen pages that another study shares stay. */
export function deleteStudy(db: Database, name: string, dataFolder: string): void {
  db.transaction(() => {
    lossesOf(db, name);
    sql(db, 'DELETE FROM studies WHERE name = ?').run(name);
    dropUnusedBlobs(db);
  }).immediate();
  emptyLog(db);
  rmSync(indexesFolder(dataFolder, name), { recursive: true, force: true });
}

/** Erases a study's scripted participants and previews, and gives their number. */
export function deleteRehearsals(db: Database, name: string): number {
  return sql(db, `DELETE FROM participants WHERE study = ? AND mode != 'person'`).run(getStudy(db, name).name).changes;
}
