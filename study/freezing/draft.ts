import type { Database } from 'better-sqlite3';
import { InputError } from '../../files/input-error.ts';
import { sql } from '../../files/statements.ts';
import { findStudy, getStudy } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { materialHash } from '../store/seal.ts';

export function isLaunched(study: Study | undefined): boolean {
  return Boolean(study?.launchedAt);
}

/** Runs a change to a study's material in a transaction, unless the study has been launched. */
export function changeDraft<T>(db: Database, name: string, change: () => T): T {
  const guarded = db.transaction(() => {
    if (!isLaunched(findStudy(db, name))) return change();
    throw new InputError(`The study "${name}" is launched and cannot change. To make another, give it a new name.`);
  });
  return guarded.immediate();
}

/** Ends a round of changes. Pilots and previews of other material are dropped, and their number is returned. */
export function settleDraft(db: Database, name: string): number {
  return changeDraft(db, name, () => {
    const study = getStudy(db, name);
    const hash = materialHash(db, study);
    sql(db, `UPDATE studies SET state = 'draft', hash = ? WHERE name = ?`).run(hash, name);
    return hash === study.hash ? 0 : sql(db, 'DELETE FROM participants WHERE study = ?').run(name).changes;
  });
}
