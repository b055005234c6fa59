import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { InputError } from '../../files/input-error.ts';
import { type Content, writeWhole } from '../../files/whole-files.ts';
import { hashOfFile, readInputFiles } from '../freezing/draft.ts';
import type { Subject } from '../report/scoring.ts';
import { listStudies } from '../store/material.ts';
import { unrecordedFiles } from './unrecorded.ts';

export interface ExportedFile {
  /** Its path in the folder. */
  name: string;
  content: Content;
  /** People adapt it, so one that they changed is kept, and the export goes on. */
  editable?: boolean;
}

/** Lies in each exported folder, and tells a later export which files there are its own to replace. */
const RECORD_FILE = '.skimtree-export.json';

const recordSchema = z.object({
  study: z.string(),
  createdAt: z.string(),
  /** By their paths, none of which leads out of the folder. Several formats may share a folder. */
  files: z.record(z.string().regex(/^(?:\w+\/)?\w[\w.-]*$/), z.object({ format: z.string(), sha256: z.string() })),
});
type ExportRecord = z.output<typeof recordSchema>;

/** What each file that must not be replaced is, by its real path. */
function sourcesOf(db: Database, qrelsFile?: string): Map<string, string> {
  const sources = [
    ...['', '-wal', '-shm'].map((suffix) => [db.name + suffix, 'the database of the studies']),
    ...listStudies(db).flatMap(({ name }) =>
      readInputFiles(db, name).map(({ path }) => [path, `a file that the study "${name}" was made from`]),
    ),
    ...(qrelsFile ? [[qrelsFile, 'the file that --qrels names']] : []),
  ];
  return new Map(sources.filter(([path]) => existsSync(path)).map(([path, what]) => [realpathSync(path), what]));
}

/** Writes an export or a report, but never over what it came from: an export has a `topics.csv` too. */
export function writeOutput({ db, qrelsFile }: Subject, files: Iterable<[string, Content]>): Promise<void> {
  const sources = sourcesOf(db, qrelsFile);
  function* checked(): Generator<[string, Content]> {
    for (const [path, content] of files) {
      const what = existsSync(path) && sources.get(realpathSync(path));
      if (what) throw new InputError(`${path} is ${what}. Give --out another place.`);
      yield [path, content];
    }
  }
  return writeWhole(checked());
}

/** The exported folder that a path lies in, if there is one. */
export function exportAround(path: string): string | undefined {
  const folder = dirname(resolve(path));
  if (existsSync(join(folder, RECORD_FILE))) return folder;
  return folder === resolve(path) ? undefined : exportAround(folder);
}

function readRecord(path: string): ExportRecord | undefined {
  if (!existsSync(path)) return undefined;
  try {
    return recordSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new InputError(`${path} is damaged, so the earlier export cannot be replaced. Give --out a new folder.`);
  }
}

type Earlier = Map<string, ExportRecord['files'][string] & { unchanged: boolean }>;

/** The files of this study's earlier exports that are still there, and whether each is as it was written. */
async function earlierFiles({ study }: Subject, folder: string, format: string): Promise<Earlier> {
  const record = readRecord(join(folder, RECORD_FILE));
  const files: Earlier = new Map();
  for (const [name, entry] of Object.entries(record?.files ?? {})) {
    const path = join(folder, name);
    if (existsSync(path)) files.set(name, { ...entry, unchanged: (await hashOfFile(path)) === entry.sha256 });
  }
  if (files.size > 0 && (record!.study !== study.name || record!.createdAt !== study.createdAt)) {
    const other = record!.study === study.name ? 'another study of the same name' : `the study "${record!.study}"`;
    throw new InputError(`${folder} holds an export of ${other}. Give --out another folder.`);
  }
  if ([...files.values()].some((entry) => entry.format === format)) return files;
  for (const name of await unrecordedFiles(folder, study, format))
    files.set(name, { format, sha256: '', unchanged: true });
  return files;
}

/**
 * Writes a format's folder, and returns what the user should know of it. It replaces or removes only what an earlier
 * export of the same study wrote and nobody has changed since.
 */
export async function writeFolder(
  subject: Subject,
  folder: string,
  format: string,
  files: Iterable<ExportedFile>,
): Promise<string[]> {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new InputError(`${folder} is a file, and this format writes a folder.`);
  }
  const earlier = await earlierFiles(subject, folder, format);
  const record: ExportRecord = { study: subject.study.name, createdAt: subject.study.createdAt, files: {} };
  for (const [name, { format: its, sha256 }] of earlier)
    if (its !== format) record.files[name] = { format: its, sha256 };
  const notes: string[] = [];

  async function* recorded(name: string, content: Content): AsyncGenerator<string | Uint8Array> {
    const path = join(folder, name);
    const hash = createHash('sha256');
    for await (const chunk of content) {
      hash.update(chunk);
      yield chunk;
    }
    const sha256 = hash.digest('hex');
    // Nothing is lost where the file already holds the same bytes.
    if (isTaken(name) && (await hashOfFile(path)) !== sha256) {
      const whose = earlier.has(name) ? 'has been changed since it was exported' : 'is not recorded as an export';
      throw new InputError(`${path} ${whose}, so nothing was written. Move it, or give --out another folder.`);
    }
    record.files[name] = { format, sha256 };
  }
  function isTaken(name: string): boolean {
    return !earlier.get(name)?.unchanged && lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined;
  }
  function* placed(): Generator<[string, Content]> {
    for (const { name, content, editable } of files) {
      if (editable && isTaken(name)) notes.push(`Your own ${name} is kept.`);
      else yield [join(folder, name), recorded(name, content)];
    }
    yield [join(folder, RECORD_FILE), [`${JSON.stringify(record, null, 2)}\n`]];
  }
  await writeOutput(subject, placed());

  const sources = sourcesOf(subject.db);
  for (const [name, { unchanged }] of earlier) {
    const path = join(folder, name);
    if (unchanged && !Object.hasOwn(record.files, name) && !sources.has(realpathSync(path))) rmSync(path);
  }
  return notes;
}
