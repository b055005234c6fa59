import { existsSync } from 'node:fs';
import { type Format, readDocumentFile } from '../../../files/documents.ts';
import { onDisk } from '../../../files/file-names.ts';
import { type Capture, readCaptures } from '../../../files/warc.ts';
import { pathOfUrl } from '../names.ts';
import type { Notes } from '../types.ts';
import type { Latest } from './ledger.ts';
import { isWholeFile, replyOf, stampOfReply } from './origins.ts';
import type { Writer } from './writer.ts';

/** Raise it when the same archive would give other pages, so that those already indexed are read again. */
const READING_VERSION = 3;

/** A file that holds many pages. */
export interface Archive {
  file: string;
  format: Format;
  stamp: string;
  size: number;
  /** The file's time. */
  modified: number;
}

/** Reads the archives that are new or have changed. One that fails in any part is read again by the next run. */
export async function indexArchives(archives: Archive[], notes: Notes, writer: Writer): Promise<void> {
  const { ledger, report, store } = writer;
  const fresh = archives.filter(({ file, stamp }) => notes.archives[file] !== `${stamp} ${READING_VERSION}`);
  const finish = async ({ file, stamp, size }: Archive, isWhole: boolean): Promise<void> => {
    // A download or an export that failed leaves an empty file, which must not pass for the removal of all its pages.
    if (isWhole && size === 0) writer.fail(file, 'It is empty. Any pages that it had were kept.');
    isWhole &&= size > 0;
    if (isWhole) await writer.remove(ledger.known(file), ({ seen }) => !seen);
    notes.archives[file] = isWhole ? `${stamp} ${READING_VERSION}` : '';
  };
  for (const archive of fresh) {
    if (archive.format === 'warc') continue;
    const failedBefore = report.failed;
    await indexDocuments(archive.file, archive.format, archive.modified, writer);
    await writer.flush();
    await finish(archive, report.failed === failedBefore);
    await store.saveNotes(notes);
  }
  const warcs = fresh.filter(({ format }) => format === 'warc');
  if (warcs.length > 0) {
    const faulty = await indexCaptures(warcs, Object.keys(notes.archives), writer);
    for (const archive of warcs) await finish(archive, !faulty.has(archive.file));
    await store.saveNotes(notes);
  }
  const read = new Set(fresh);
  for (const archive of archives) if (!read.has(archive)) report.unchanged += ledger.countFrom(archive.file);
}

/** The items of a reader up to its first fault, which goes to `onFault`. A fault in the caller's own work is not caught. */
async function* untilFault<T>(items: AsyncIterable<T>, onFault: (error: Error) => void): AsyncGenerator<T> {
  try {
    yield* items;
  } catch (error) {
    onFault(error as Error);
  }
}

function showCount({ report, options }: Writer): void {
  options.onProgress?.(report.added + report.changed + report.unchanged);
}

/** A document of JSON Lines or TREC SGML is stored under its id. */
async function indexDocuments(
  file: string,
  format: Exclude<Format, 'warc'>,
  modified: number,
  writer: Writer,
): Promise<void> {
  const { ledger } = writer;
  const onFault = ({ message }: Error): void => writer.fail(file, message);
  for await (const { id, source } of untilFault(readDocumentFile(file, format, { onFault }), onFault)) {
    const url = /^https?:/i.test(source.url ?? '') ? URL.parse(source.url!) : undefined;
    // A browser would read "." and ".." in a link as steps between folders.
    const path = id === source.url && url ? pathOfUrl(url) + url.hash : id.replace(/(?<=^|\/)\.\.?(?=\/|$)/g, '$&_');
    const other = ledger.get(path)?.file;
    if (other && other !== file && existsSync(onDisk(other)))
      writer.fail(file, `The id ${id} is taken by a document of ${other}, which stays.`);
    else if (!ledger.add('read', path)) writer.fail(file, `The id ${id} comes twice. Its first document stays.`);
    else await writer.offer({ path, file, stamp: '', modified, source: { ...source, url: url?.href }, id });
    showCount(writer);
  }
}

/**
 * Stores the latest capture of each page. Captures come in any order, so the files are read twice: first to find the
 * latest ones, then for their bytes. It gives the files of which something could not be read.
 */
async function indexCaptures(warcs: Archive[], earlier: string[], writer: Writer): Promise<Set<string>> {
  const { ledger, report } = writer;
  const files = new Set(warcs.map(({ file }) => file));
  const faulty = new Set<string>();
  const fail = (file: string, reason: string): void => {
    faulty.add(file);
    writer.fail(file, reason);
  };
  for (const archive of warcs) await findLatest(archive, files, writer, fail);

  let sought = 0;
  for (const latest of ledger.allLatest()) {
    if (latest.kind === 'page') continue;
    const capture = JSON.parse(latest.capture) as Capture;
    const known = ledger.get(latest.path);
    const isStored = known && capture.digest && replyOf(known).digest === capture.digest;
    const stored = latest.kind === 'revisit' && isStored && (await writer.stored(latest.path));
    if (latest.kind === 'gone') await offer(latest, capture, { bytes: new Uint8Array() }, writer);
    else if (stored) await offer(latest, capture, stored.source, writer);
    else {
      for (const name of namesOf(capture)) ledger.seek(name, latest.path);
      sought++;
    }
  }

  const isLatest = (file: string, { url, ordinal }: Capture): boolean => {
    const latest = ledger.latest(pathOfUrl(url));
    return latest?.file === file && latest.ordinal === ordinal;
  };
  const seekers = (capture: Capture): string[] =>
    sought > 0
      ? namesOf(capture)
          .flatMap((name) => ledger.seekers(name))
          .filter((path) => !ledger.has('read', path))
      : [];
  // The bytes that a revisit repeats may lie in an archive that an earlier run read.
  for (const file of new Set([...files, ...earlier])) {
    if (sought === 0 && !files.has(file)) break;
    const failedBefore = report.failed;
    const captures = readCaptures(file, (capture) => isLatest(file, capture) || seekers(capture).length > 0);
    // Damage was reported when the file was first read.
    for await (const capture of untilFault(captures, () => {})) {
      if (!capture.source) continue;
      if (isLatest(file, capture)) await offer(ledger.latest(pathOfUrl(capture.url))!, capture, capture.source, writer);
      for (const path of new Set(seekers(capture))) {
        const revisit = ledger.latest(path)!;
        await offer(revisit, JSON.parse(revisit.capture), capture.source, writer);
        sought--;
      }
    }
    await writer.flush();
    if (report.failed > failedBefore) faulty.add(file);
  }

  for (const { kind, path, file, capture } of sought > 0 ? ledger.allLatest() : []) {
    if (kind !== 'revisit' || ledger.has('read', path)) continue;
    const { url, contentType } = JSON.parse(capture) as Capture;
    // Without a type it may well be a picture.
    if (contentType) fail(file, `Its capture of ${url} repeats an earlier one. Index the archive of that one too.`);
  }
  return faulty;
}

async function findLatest(
  { file, modified }: Archive,
  beingRead: Set<string>,
  { ledger, options }: Writer,
  fail: (file: string, reason: string) => void,
): Promise<void> {
  const captures = readCaptures(file, () => false);
  for await (const capture of untilFault(captures, ({ message }) => fail(file, message))) {
    options.signal?.throwIfAborted();
    const { kind, url, movedTo, ordinal, date = modified } = capture;
    const path = pathOfUrl(url);
    // A redirect from http to https, or from index.html to its folder, leads to the same page.
    const target = movedTo && URL.parse(movedTo, url);
    if (target && pathOfUrl(target) === path) continue;
    const known = ledger.get(path);
    const isOutdone =
      known && (known.modified > date || (kind === 'gone' && (known.modified === date || isWholeFile(known))));
    if (isOutdone && !beingRead.has(known.file)) continue;
    ledger.propose({ path, file, ordinal, date, kind, capture: kind === 'page' ? '' : JSON.stringify(capture) });
  }
}

async function offer(
  { path, file, date, kind }: Latest,
  { url, trecId, robotsTags, digest }: Capture,
  source: Omit<NonNullable<Capture['source']>, 'url'>,
  writer: Writer,
): Promise<void> {
  const stamp = stampOfReply({ robotsTags, digest });
  writer.ledger.add('read', path);
  await writer.offer(
    {
      path,
      file,
      stamp,
      modified: date,
      source: { ...source, url, robotsTags },
      id: trecId,
      kind: kind === 'gone' ? 'gone' : 'page',
      // A test collection has to be whole for its judgments to hold.
      heedsRobots: !trecId,
    },
    (known) => known.modified === date && known.stamp === stamp,
  );
  showCount(writer);
}

/** The names by which a revisit and the capture that it repeats find each other. */
function namesOf({ kind, digest, recordId, refersTo }: Capture): string[] {
  return [digest, kind === 'revisit' ? refersTo : recordId].filter((name) => name !== undefined);
}
