import type { Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type Format, formatOf, readDocumentFile } from '../../../files/documents.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import {
  contentTypeOfFile,
  type FilePage,
  isWarc,
  listPageFiles,
  readPageFile,
  readPages,
} from '../../../files/page-files.ts';
import { MAX_ASSET_BYTES } from '../limits.ts';
import { pathOfUrl } from '../names.ts';
import type { Entry, Notes } from '../types.ts';
import { pageVersion } from '../version.ts';
import { assetType } from './assets.ts';
import { folderOf, isInside, pathOfFile, placeFolders } from './folders.ts';
import type { Ledger } from './ledger.ts';
import type { IndexOptions, Writer } from './writer.ts';

/** Sphinx publishes each page's source beside it, which would put every page in the results twice. */
const SOURCE_COPY = /(^|\/)_sources\/.*\.txt$/;

export interface Listing {
  /** What the user named, made absolute. */
  places: string[];
  /** The folders that pages' paths start from. */
  folders: string[];
  /** Subfolders that could not be read, with the reason. What is stored from them stays. */
  unreadable: Map<string, string>;
  files: number;
}

/** Finds the files before anything is written, so that a wrong path changes nothing. */
export async function listFiles(paths: string[], ledger: Ledger, { signal }: IndexOptions): Promise<Listing> {
  const listing: Listing = { places: paths.map((path) => resolve(path)), folders: [], unreadable: new Map(), files: 0 };
  for (const place of listing.places) {
    let found = false;
    let folder: string | undefined;
    for await (const { file, path } of listPageFiles(place, ({ file }, error) =>
      listing.unreadable.set(file, error.message),
    )) {
      signal?.throwIfAborted();
      found = true;
      if (!isWarc(file)) folder = file === place ? dirname(place) : place;
      if (!SOURCE_COPY.test(path) && ledger.add('listed', file)) listing.files++;
    }
    // It may be where a disk is not mounted, which must not pass for the removal of all its pages.
    if (!found) throw new InputError(`${place} holds no HTML, text, PDF or WARC file. Nothing was changed.`);
    if (folder) listing.folders.push(folder);
  }
  return listing;
}

/** Brings what is stored from the listed places up to date with them. Pages from elsewhere stay. */
export async function indexFiles(listing: Listing, writer: Writer): Promise<void> {
  const { store, ledger, options } = writer;
  const notes = await store.notes();
  const namesInUse = new Set<string>();
  for (const { path } of ledger.known()) if (path.includes('/')) namesInUse.add(path.split('/')[0]);
  placeFolders(notes, listing.folders, namesInUse);
  for (const [folder, reason] of listing.unreadable) writer.fail(folder, reason);

  const isWithin = (file: string, places: Iterable<string>): boolean =>
    [...places].some((place) => isInside(file, place));
  const isCovered = (file: string): boolean =>
    isWithin(file, listing.places) && !isWithin(file, listing.unreadable.keys());
  const isGone = (file: string): boolean => !ledger.has('listed', file) && isCovered(file);
  // The archives that are left may hold earlier captures of a lost archive's pages, so they are read again.
  if (Object.keys(notes.archives).some(isGone)) notes.archives = {};
  await store.saveNotes(notes);
  await writer.remove(ledger.known(), ({ kind, file }) => kind !== 'asset' && isGone(file));

  let done = 0;
  for (const file of ledger.files('listed')) {
    options.signal?.throwIfAborted();
    const stats = await stat(file).catch((error: Error) => writer.fail(file, error.message));
    const format = stats && !contentTypeOfFile(file) && (await formatOf(file));
    if (stats && (isWarc(file) || format)) await indexArchive(file, stats, notes, writer, format || 'warc');
    else if (stats) await indexFile(file, stats, pathOfFile(notes, file)!, writer);
    if (!isWarc(file)) options.onProgress?.(done + 1, listing.files);
    done++;
  }
  await indexAssets(notes, writer, isCovered);
}

const stampOf = ({ size, mtimeMs }: Stats): string => `${size} ${mtimeMs}`;

async function indexFile(file: string, stats: Stats, path: string, writer: Writer, isAsset = false): Promise<void> {
  const known = writer.ledger.get(path);
  const stamp = stampOf(stats);
  if (known?.file === file && known.stamp === stamp && known.version === pageVersion()) return writer.keep(known);
  if (file.replace(/\.gz$/i, '') !== file && writer.ledger.has('listed', file.slice(0, -3))) return;
  if (known?.stamp && known.file !== file)
    return writer.fail(file, `${known.file} already has its place in the collection.`);
  const read = async (): Promise<PageSource> =>
    isAsset ? { bytes: await readFile(file), contentType: assetType(file) } : readPageFile(file);
  const source = await read().catch((error: Error) => writer.fail(file, error.message));
  if (source) await writer.offer({ path, file, stamp, modified: Math.round(stats.mtimeMs), source, isAsset });
}

async function indexArchive(file: string, stats: Stats, notes: Notes, writer: Writer, format: Format): Promise<void> {
  const { report, ledger } = writer;
  if (notes.archives[file] === stampOf(stats)) return void (report.unchanged += ledger.countFrom(file));
  const failedBefore = report.failed;
  const onFault = ({ message }: Error): void => writer.fail(file, message);
  const pages = format === 'warc' ? readPages(file) : readDocumentFile(file, format, { onFault });
  for (;;) {
    const next = await pages.next().catch((error: Error) => writer.fail(file, error.message));
    if (!next || next.done) break;
    const page: FilePage & { id?: string } = next.value;
    const { source, id = page.trecId, date: modified = Math.round(stats.mtimeMs) } = page;
    await writer.offer({ path: page.id ?? pathOfUrl(source.url!), file, stamp: '', modified, source, id });
    writer.options.onProgress?.(report.added + report.changed + report.unchanged);
  }
  await writer.flush();
  if (report.failed > failedBefore) return;
  await writer.remove(ledger.known(file), ({ seen }) => !seen);
  notes.archives[file] = stampOf(stats);
  await writer.store.saveNotes(notes);
}

/** Stores only what pages name, so that indexing a folder does not publish the other pictures in it. */
async function indexAssets(notes: Notes, writer: Writer, isCovered: (file: string) => boolean): Promise<void> {
  const { ledger } = writer;
  const want = ({ file, refers }: Pick<Entry, 'file' | 'refers'>): void =>
    refers.forEach((link) =>
      ledger.add('wanted', join(link.startsWith('/') ? (folderOf(notes, file) ?? file) : dirname(file), link)),
    );
  await writer.flush();
  for (const entry of ledger.known()) if (entry.kind !== 'asset') want(entry);
  for (const file of ledger.files('wanted')) {
    const path = pathOfFile(notes, file);
    const stats = path && !/(^|\/)\./.test(path) && (await stat(file).catch(() => undefined));
    if (!path || !stats || !stats.isFile() || stats.size > MAX_ASSET_BYTES) continue;
    await indexFile(file, stats, path, writer, true);
    if (assetType(file) !== 'text/css') continue;
    await writer.flush();
    for (const entry of ledger.known(file)) want(entry);
  }
  await writer.flush();
  await writer.remove(ledger.known(), ({ kind, file, seen }) => kind === 'asset' && !seen && isCovered(file));
}
