import { existsSync, lstatSync, type Stats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Format, formatOf, readDocumentFile } from '../../../files/documents.ts';
import { isInside, onDisk } from '../../../files/file-names.ts';
import { InputError } from '../../../files/input-error.ts';
import {
  contentTypeOfFile,
  isInPlainSight,
  isWarc,
  listPageFiles,
  readPageFile,
  realPathOf,
} from '../../../files/page-files.ts';
import { MAX_ASSET_BYTES } from '../limits.ts';
import type { Entry, Notes } from '../types.ts';
import { pageVersion } from '../version.ts';
import { assetType } from './assets.ts';
import { type Archive, indexArchives } from './from-archives.ts';
import type { Known, Ledger } from './ledger.ts';
import { folderOf, isWholeFile, pathOfFile, placeFolders, stampOfFile } from './origins.ts';
import type { IndexOptions, Writer } from './writer.ts';

/** Sphinx publishes each page's source beside it, which would put every page in the results twice. */
const SOURCE_COPY = /(^|\/)_sources\/.*\.txt$/;

/** The names in a folder that may be JSON Lines or TREC SGML. TREC's own files often have no ending, or a number. */
const DOCUMENTS_NAME = /^[^.]+(\.gz)?$|\.(jsonl|ndjson|sgml?|trec\w*|xml|dat|txt|\d+)(\.gz)?$/i;
const JSON_LINES_NAME = /\.(jsonl|ndjson)(\.gz)?$/i;
/** Read as one page, such a file would seem to have been indexed. */
const TABLE_NAME = /\.(tsv|csv|json)(\.gz)?$/i;
/** BEIR keeps its questions beside its documents, and in the same form. */
const QUESTIONS_NAME = /^(queries|topics)\b/i;

export interface Listing {
  /** What the user named, made absolute. */
  places: string[];
  /** The folders that pages' paths start from. */
  folders: string[];
  /** Subfolders and files that could not be read, with the reason. What is stored from them stays. */
  unreadable: Map<string, string>;
  /** Links that were not followed, with their targets. */
  passedOver: Map<string, string>;
  archives: Map<string, Format>;
  files: number;
}

/** Finds the files before anything is written, so that a wrong path changes nothing. */
export async function listFiles(paths: string[], ledger: Ledger, options: IndexOptions): Promise<Listing> {
  const places = paths.map((path) => resolve(path));
  const [unreadable, passedOver] = [new Map<string, string>(), new Map<string, string>()];
  const listing: Listing = { places, folders: [], unreadable, passedOver, archives: new Map(), files: 0 };
  for (const place of places) {
    let found = false;
    let folder: string | undefined;
    for await (const { file, path } of listPageFiles(place, {
      isWanted: (name) => contentTypeOfFile(name) || DOCUMENTS_NAME.test(basename(name)),
      onFault: (subfolder, { message }) => unreadable.set(subfolder, message),
      mayFollow: (link, target) => options.followLinks || !passedOver.set(link, target),
    })) {
      options.signal?.throwIfAborted();
      if (SOURCE_COPY.test(path)) continue;
      const format = await archiveFormatOf(file, file === place);
      if (!format && !contentTypeOfFile(file) && file !== place) continue;
      if (!format && TABLE_NAME.test(file)) {
        const advice = 'Write its documents as JSON Lines, with {"id": "d1", "text": "…"} on each line';
        throw new InputError(`${file} holds data, not a page. ${advice}. Nothing was changed.`);
      }
      found = true;
      if (format) listing.archives.set(file, format);
      else folder = file === place ? dirname(place) : place;
      if (ledger.add('listed', file) && !format) listing.files++;
    }
    // It may be where a disk is not mounted, which must not pass for the removal of all its pages.
    if (!found) {
      const advice = passedOver.size > 0 ? ' Its links lead out of it: add --follow-links to read them.' : '';
      throw new InputError(`${place} holds no HTML, text, PDF or WARC file. Nothing was changed.${advice}`);
    }
    if (folder) listing.folders.push(folder);
  }
  return listing;
}

/** The format of a file that holds many pages. One that only lies in a folder has to prove that it holds documents. */
async function archiveFormatOf(file: string, isNamed: boolean): Promise<Format | undefined> {
  if (isWarc(file)) return 'warc';
  if ((contentTypeOfFile(file) ?? 'text/plain') !== 'text/plain') return undefined;
  if (isNamed && JSON_LINES_NAME.test(file)) return 'json-lines';
  // A file that cannot be read is reported when it is read as a page.
  const format = JSON_LINES_NAME.test(file) ? 'json-lines' : await formatOf(file).catch(() => undefined);
  if (!format || format === 'warc' || (isNamed && !contentTypeOfFile(file))) return format;
  if (format === 'json-lines' && !isNamed && (!JSON_LINES_NAME.test(file) || QUESTIONS_NAME.test(basename(file))))
    return undefined;
  const documents = readDocumentFile(file, format, { onFault() {} });
  const first = await documents.next().catch(() => undefined);
  await documents.return(undefined);
  return first?.value && format;
}

/** Brings what is stored from the listed places up to date with them. Pages from elsewhere stay. */
export async function indexFiles(listing: Listing, writer: Writer): Promise<void> {
  const { store, ledger, options } = writer;
  const notes = await store.notes();
  noticeMoves(listing, notes, writer);
  const namesInUse = new Set<string>();
  for (const { path } of ledger.known()) if (path.includes('/')) namesInUse.add(path.split('/')[0]);
  placeFolders(notes, listing.folders, namesInUse);
  for (const [link, target] of listing.passedOver) passOver(link, target, writer);

  const isWithin = (file: string, places: Iterable<string>): boolean =>
    [...places].some((place) => isInside(file, place));
  // A file of documents that is now empty or spoiled at its start no longer looks like one, but it has not gone.
  for (const file of Object.keys(notes.archives)) {
    if (ledger.has('listed', file) || !isWithin(file, listing.places) || !existsSync(onDisk(file))) continue;
    if (options.prune || isWithin(file, [...listing.passedOver.keys(), ...listing.unreadable.keys()])) continue;
    listing.unreadable.set(
      file,
      'It no longer starts with a document. Its pages were kept; add --prune to remove them.',
    );
  }
  for (const [place, reason] of listing.unreadable) writer.fail(place, reason);
  const isMissing = (file: string): boolean =>
    !ledger.has('listed', file) && isWithin(file, listing.places) && !isWithin(file, listing.unreadable.keys());
  const absent = options.prune ? [] : findAbsentPlaces(isMissing, notes, writer);
  const isGone = (file: string): boolean => isMissing(file) && !isWithin(file, absent);
  // The archives that are left may hold earlier captures of a lost archive's pages, so they are read again.
  if (Object.keys(notes.archives).some(isGone))
    notes.archives = Object.fromEntries(
      Object.keys(notes.archives).flatMap((file) => (isGone(file) ? [] : [[file, '']])),
    );
  await store.saveNotes(notes);
  // A moved folder's pages stay until their new files have replaced them.
  await writer.remove(
    ledger.known(),
    (entry) => entry.kind !== 'asset' && isGone(entry.file) && !isLeftBehind(entry, notes),
  );

  const archives: Archive[] = [];
  let done = 0;
  for (const file of ledger.files('listed')) {
    options.signal?.throwIfAborted();
    const stats = await stat(onDisk(file)).catch((error: Error) => writer.fail(file, error.message));
    const format = listing.archives.get(file);
    if (stats && format)
      archives.push({ file, format, stamp: stampOfFile(stats), size: stats.size, modified: Math.round(stats.mtimeMs) });
    else if (stats) await indexFile(file, stats, notes, writer);
    if (!format) options.onProgress?.(++done, listing.files);
  }
  await indexArchives(archives, notes, writer);
  await writer.flush();
  await writer.remove(ledger.known(), (entry) => entry.kind !== 'asset' && isLeftBehind(entry, notes));
  await indexAssets(notes, writer);
  await writer.remove(
    ledger.known(),
    (entry) => entry.kind === 'asset' && !entry.seen && (isGone(entry.file) || isLeftBehind(entry, notes)),
  );
}

function passOver(link: string, target: string, writer: Writer): void {
  writer.notify(link, `Passed over: it links to ${target}, which is hidden or outside the folder. See --follow-links.`);
}

/**
 * The links to nothing, and the subfolders without a page, that stored pages came from. That is how a disk looks when it
 * is not mounted, so their pages stay and the user is told.
 */
function findAbsentPlaces(isMissing: (file: string) => boolean, notes: Notes, writer: Writer): string[] {
  const { ledger } = writer;
  const isThere = (path: string): boolean => {
    try {
      return Boolean(lstatSync(onDisk(path)));
    } catch {
      return false;
    }
  };
  const pagesOf = new Map<string, number>();
  for (const entry of ledger.known()) {
    const { file, kind } = entry;
    if (isLeftBehind(entry, notes)) continue;
    // A file that is there but was not listed lies behind a link that is no longer followed.
    if (kind !== 'page' || !isMissing(file) || existsSync(onDisk(file))) continue;
    let place = file;
    while (!isThere(place)) place = dirname(place);
    if (!ledger.hasListedIn(place)) pagesOf.set(place, (pagesOf.get(place) ?? 0) + 1);
  }
  for (const [place, pages] of pagesOf) {
    const state = existsSync(onDisk(place)) ? 'It holds no page any more' : 'It links to nothing';
    const kept = pages === 1 ? 'Its page was kept' : `Its ${pages} pages were kept`;
    writer.fail(
      place,
      `${state}, as if a disk were not mounted. ${kept}; add --prune to remove what is gone for good.`,
    );
  }
  return [...pagesOf.keys()];
}

/** Gives the place of each folder that has vanished to the folder that it has become, if that is among those listed. */
function noticeMoves({ folders }: Listing, notes: Notes, writer: Writer): void {
  for (const [old, pages] of vanishedFolders(notes, writer.ledger)) {
    const folder = successorOf(old, pages, folders, notes, writer.ledger);
    if (!folder) continue;
    // Inside a folder that is already indexed, its pages have their places.
    const isPlaced = folderOf(notes, folder) !== undefined;
    const places = Object.entries(notes.folders).filter(([known]) => known !== old || !isPlaced);
    notes.folders = Object.fromEntries(places.map(([known, place]) => [known === old ? folder : known, place]));
    writer.notify(folder, `It takes the place of ${old}, which has moved here.`);
  }
}

/** The indexed folders of which no page is left on the disk, each with its number of pages. */
function vanishedFolders(notes: Notes, ledger: Ledger): Map<string, number> {
  const pages = new Map<string, number>();
  const present = new Set<string>();
  for (const entry of ledger.known()) {
    const folder = folderOfPage(entry, notes);
    if (!folder || present.has(folder)) continue;
    if (existsSync(onDisk(entry.file))) present.add(folder);
    pages.set(folder, (pages.get(folder) ?? 0) + 1);
  }
  return new Map([...pages].filter(([folder]) => !present.has(folder)));
}

function folderOfPage(entry: Known | undefined, notes: Notes): string | undefined {
  return entry?.kind === 'page' && isWholeFile(entry) ? folderOf(notes, entry.file) : undefined;
}

/** The listed folder or subfolder in which at least half of a vanished folder's pages have turned up under their names. */
function successorOf(old: string, pages: number, listed: string[], notes: Notes, ledger: Ledger): string | undefined {
  const found = new Map<string, number>();
  // Two unrelated sites may both consist of an index.html, so the names of the pages are not proof enough.
  const alike = new Set<string>();
  for (const file of ledger.files('listed')) {
    if (ledger.countFrom(file) > 0) continue;
    for (const folder of foldersAround(file)) {
      if (!listed.some((top) => isInside(folder, top))) break;
      const entry = ledger.get(pathOfFile(notes, join(old, relative(folder, file)))!);
      if (folder === old || folderOfPage(entry, notes) !== old) continue;
      found.set(folder, (found.get(folder) ?? 0) + 1);
      const size = statSync(onDisk(file), { throwIfNoEntry: false })?.size;
      if (basename(folder) === basename(old) || size === parseInt(entry!.stamp)) alike.add(folder);
    }
  }
  const [best] = [...alike].sort((a, b) => found.get(b)! - found.get(a)!);
  return best && found.get(best)! >= pages / 2 ? best : undefined;
}

/** The nearest first. */
function* foldersAround(file: string): Generator<string> {
  for (let path = file; path !== dirname(path); path = dirname(path)) yield dirname(path);
}

/** Whether it is still recorded as a file of a folder that has since moved, so that its file no longer has its path. */
function isLeftBehind(entry: Pick<Entry, 'file' | 'stamp' | 'path'>, notes: Notes): boolean {
  return isWholeFile(entry) && pathOfFile(notes, entry.file) !== entry.path;
}

async function indexFile(file: string, stats: Stats, notes: Notes, writer: Writer, kind?: 'asset'): Promise<void> {
  const path = pathOfFile(notes, file)!;
  const known = writer.ledger.get(path);
  const stamp = stampOfFile(stats);
  if (known?.file === file && known.stamp === stamp && known.version === pageVersion()) return writer.keep(known);
  if (file.replace(/\.gz$/i, '') !== file && writer.ledger.has('listed', file.slice(0, -3))) return;
  if (known && isWholeFile(known) && known.file !== file && !isLeftBehind(known, notes))
    return writer.fail(file, `${known.file} already has its place in the collection.`);
  const source = await readPageFile(file).catch((error: Error) => writer.fail(file, error.message));
  if (!source) return;
  if (kind) source.contentType = assetType(file);
  await writer.offer({ path, file, stamp, modified: Math.round(stats.mtimeMs), source, kind });
}

/** Stores only what pages name, so that indexing a folder does not publish the other pictures in it. */
async function indexAssets(notes: Notes, writer: Writer): Promise<void> {
  const { ledger, options } = writer;
  const want = ({ file, refers }: Pick<Entry, 'file' | 'refers'>): void =>
    refers.forEach((link) =>
      ledger.add('wanted', join(link.startsWith('/') ? (folderOf(notes, file) ?? file) : dirname(file), link)),
    );
  for (const entry of ledger.known()) if (entry.kind !== 'asset') want(entry);
  for (const file of ledger.files('wanted')) {
    const path = pathOfFile(notes, file);
    const stats = path && !/(^|\/)\./.test(path) && (await stat(onDisk(file)).catch(() => undefined));
    if (!stats || !stats.isFile() || stats.size > MAX_ASSET_BYTES) continue;
    const [target, folder] = await Promise.all([file, folderOf(notes, file)!].map(realPathOf));
    if (!options.followLinks && !isInPlainSight(target, folder)) {
      passOver(file, target, writer);
      continue;
    }
    await indexFile(file, stats, notes, writer, 'asset');
    if (assetType(file) !== 'text/css') continue;
    await writer.flush();
    for (const entry of ledger.known(file)) want(entry);
  }
  await writer.flush();
}
