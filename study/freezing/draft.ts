import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import { insert, sql } from '../../files/database.ts';
import { InputError } from '../../files/input-error.ts';
import { readBytes } from '../../files/text.ts';
import { namedPaths } from '../definition/rules.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { findStudy, getStudy, materialHash } from '../store/material.ts';
import type { Study } from '../store/rows.ts';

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

// A launch is for good, so it must not go ahead on a draft that is older than the researcher's last edit.

export interface InputFile {
  path: string;
  hash: string;
}

/** Nothing for a file that has gone, or for a pipe, which can be read only once. */
export async function hashOfFile(path: string): Promise<string | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const hash = createHash('sha256');
  for await (const chunk of readBytes(path, { packed: false })) hash.update(chunk);
  return hash.digest('hex');
}

/** The study file first, and then those that it names. Documents are left out, as they may be a whole corpus. */
export async function hashInputFiles(file: string, definition: StudyDefinition): Promise<InputFile[]> {
  const named = namedPaths(definition).filter(([[, key]]) => key !== 'documents' && key !== 'folder');
  const paths = named.map(([, path]) => resolve(dirname(file), path));
  const files: InputFile[] = [];
  for (const path of new Set([resolve(file), ...paths])) {
    const hash = await hashOfFile(path);
    if (hash) files.push({ path, hash });
  }
  return files;
}

export function storeInputFiles(db: Database, study: string, files: InputFile[]): void {
  sql(db, 'DELETE FROM inputFiles WHERE study = ?').run(study);
  for (const file of files) insert(db, 'inputFiles', { study, ...file });
}

export function readInputFiles(db: Database, study: string): InputFile[] {
  return sql<InputFile>(db, 'SELECT path, hash FROM inputFiles WHERE study = ? ORDER BY rowid').all(study);
}

/** The files that have been edited since the draft was frozen. One that has been moved or deleted has not. */
export async function editedFiles(db: Database, study: string): Promise<string[]> {
  const edited: string[] = [];
  for (const { path, hash } of readInputFiles(db, study)) {
    if (((await hashOfFile(path)) ?? hash) !== hash) edited.push(path);
  }
  return edited;
}
