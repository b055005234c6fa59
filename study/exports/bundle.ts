import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import Sqlite, { type Database } from 'better-sqlite3';
import { z } from 'zod';
import { insert, sql } from '../../files/database.ts';
import { InputError } from '../../files/input-error.ts';
import { parseJsonLine } from '../../files/json-lines.ts';
import { faultAt, readBytes, readLines } from '../../files/text.ts';
import type { Content } from '../../files/whole-files.ts';
import { parseStudy } from '../definition/parse.ts';
import type { Subject } from '../report/scoring.ts';
import { findStudy, MATERIAL_TABLES, materialHash, readBlob, readPages, saveBlob } from '../store/material.ts';
import type { Study } from '../store/rows.ts';
import { jsonLinesOf } from './csv.ts';

// A bundle is JSON Lines: the study, its material row by row, and its pages' bytes. It holds no participant.

const FORMAT = 'skimtree-study';
const VERSION = 1;

const headSchema = z.object({
  hash: z.string(),
  summariser: z.string(),
  definition: z.looseObject({ name: z.string() }),
});
const recordSchema = z.union([
  z.object({
    table: z.enum(MATERIAL_TABLES),
    row: z.record(z.string().regex(/^\w+$/), z.union([z.string(), z.number(), z.null()])),
  }),
  z.object({ bytes: z.string() }),
]);

function blobsOf(db: Database, study: string): Set<string> {
  return new Set(readPages(db, study).flatMap(({ hash, viewHash }) => [hash ?? [], viewHash ?? []].flat()));
}

function* bundleRecords({ db, study }: Subject): Generator<object> {
  // The study file as it was written stays behind: its providers' addresses may hold passwords.
  const { name, definition, summariser } = study;
  yield { format: FORMAT, version: VERSION, hash: materialHash(db, study), summariser, definition };
  for (const table of MATERIAL_TABLES) {
    const rows = db.prepare<[string], { study: string }>(`SELECT * FROM ${table} WHERE study = ?`).iterate(name);
    for (const { study: _, ...row } of rows) yield { table, row };
  }
  for (const hash of blobsOf(db, name)) yield { bytes: readBlob(db, hash).toString('base64') };
}

export function bundleOf(subject: Subject): Content {
  if (subject.study.state === 'freezing') {
    throw new InputError(`The study ${subject.study.name} is not whole. Run \`skimtree study create\` again first.`);
  }
  return pipeline(Readable.from(jsonLinesOf(bundleRecords(subject))), createGzip(), () => {});
}

function addStudy(db: Database, path: string, head: Record<string, unknown>, newName?: string): Study {
  if (head.format !== FORMAT) throw new InputError(`${path} is not a bundle from \`study export --format bundle\`.`);
  if (Number(head.version) > VERSION) throw new InputError(`${path} comes from a newer Skimtree. Upgrade to read it.`);
  const parsed = headSchema.safeParse(head);
  if (!parsed.success) throw faultAt(path, 1, 'the bundle is damaged.');
  const { summariser, definition } = parsed.data;
  const name = newName ?? definition.name;
  // The definition is kept as it was hashed, once it has passed the checks of a study file.
  const { source } = parseStudy(JSON.stringify({ ...definition, name }), path);
  if (findStudy(db, name)) throw new InputError(`There is a study "${name}" already. Give another name with --name.`);
  const createdAt = new Date().toISOString();
  const row = { name, state: 'draft', source, summariser, createdAt, hash: null, launchedAt: null };
  insert(db, 'studies', { ...row, definition: JSON.stringify(head.definition) });
  return findStudy(db, name)!;
}

async function addBundle(db: Database, path: string, newName?: string): Promise<Study> {
  let study: Study | undefined;
  let expected: unknown;
  for await (const numbered of readLines(path, readBytes(path, { packed: true }))) {
    const value = parseJsonLine(path, numbered);
    if (!study) {
      study = addStudy(db, path, value, newName);
      expected = value.hash;
      continue;
    }
    const { data: record } = recordSchema.safeParse(value);
    if (!record) throw faultAt(path, numbered.line, 'the bundle is damaged.');
    if ('bytes' in record) saveBlob(db, Buffer.from(record.bytes, 'base64'));
    else insert(db, record.table, { ...record.row, study: study.name });
  }
  if (!study || materialHash(db, study) !== expected) {
    throw new InputError(`${path} is damaged or has been changed: its material does not match its hash.`);
  }
  for (const hash of blobsOf(db, study.name)) readBlob(db, hash);
  const definition = { ...study.definition, name: study.name };
  const hash = materialHash(db, { ...study, definition });
  sql(db, 'UPDATE studies SET definition = ?, hash = ? WHERE name = ?').run(
    JSON.stringify(definition),
    hash,
    study.name,
  );
  return { ...study, definition, hash };
}

/** Adds a bundle's study as a draft: all of it, checked against its hashes, or nothing. */
export async function importBundle(db: Database, path: string, newName?: string): Promise<Study> {
  db.exec('BEGIN IMMEDIATE');
  try {
    const study = await addBundle(db, path, newName);
    db.exec('COMMIT');
    return study;
  } catch (error) {
    if (db.inTransaction) db.exec('ROLLBACK');
    const misfit = error instanceof Sqlite.SqliteError && /^SQLITE_(ERROR|CONSTRAINT)/.test(error.code);
    throw misfit ? new InputError(`${path} is damaged: ${(error as Error).message}.`) : error;
  }
}
