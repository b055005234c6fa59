import { basename, relative, sep } from 'node:path';
import { isInside, shownPath } from '../../../files/file-names.ts';
import type { Entry, Notes } from '../types.ts';

// Where a collection's pages came from: files in folders, files of many documents, and crawls.

/** What is kept, as its stamp, of the reply that a crawled or archived page came in. */
export interface KeptReply {
  etag?: string;
  lastModified?: string;
  robotsTags?: string[];
  /** An archive's name for its bytes. */
  digest?: string;
  /** In milliseconds since 1970. */
  fetchedAt?: number;
}

export function stampOfFile({ size, mtimeMs }: { size: number; mtimeMs: number }): string {
  return `${size} ${mtimeMs}`;
}

export function stampOfReply({ robotsTags, ...rest }: KeptReply): string {
  const stamp = JSON.stringify({ ...rest, robotsTags: robotsTags?.length ? robotsTags : undefined });
  return stamp === '{}' ? '' : stamp;
}

export function replyOf({ stamp }: Pick<Entry, 'stamp'>): KeptReply {
  return stamp.startsWith('{') ? JSON.parse(stamp) : {};
}

/** Whether it was a file of its own. */
export function isWholeFile({ stamp }: Pick<Entry, 'stamp'>): boolean {
  return /^\d/.test(stamp);
}

export function isCrawled({ file }: Pick<Entry, 'file'>): boolean {
  return /^https?:\/\//i.test(file);
}

/** The folder, archive or address by which a person knows where an entry came from; '' if a program gave it. */
export function originOf(notes: Notes, entry: Entry): string {
  return (isWholeFile(entry) && folderOf(notes, entry.file)) || entry.file;
}

/**
 * Gives each new folder its place in the collection. A lone first one is the top; any other goes under its own name,
 * so that two files called index.html can both be kept, and links between folders that lie side by side still work.
 */
export function placeFolders({ folders }: Notes, given: string[], namesInUse: Set<string>): void {
  const outermost = [...new Set(given)].filter(
    (folder) => !given.some((other) => other !== folder && isInside(folder, other)),
  );
  const fresh = outermost.filter((folder) => !Object.keys(folders).some((known) => isInside(folder, known)));
  const isAlone = fresh.length === 1 && Object.keys(folders).length === 0;
  for (const folder of fresh) {
    const wish = shownPath(basename(folder)) || 'files';
    let name = wish;
    for (let count = 2; namesInUse.has(name) || Object.values(folders).includes(`${name}/`); count++)
      name = `${wish}-${count}`;
    folders[folder] = isAlone ? '' : `${name}/`;
  }
}

/** The indexed folder that holds a file. It is the first one placed, so indexing a folder above it moves nothing. */
export function folderOf({ folders }: Notes, file: string): string | undefined {
  return Object.keys(folders).find((known) => isInside(file, known));
}

/** A file's path in the collection. It has none if it is outside the indexed folders. */
export function pathOfFile(notes: Notes, file: string): string | undefined {
  const folder = folderOf(notes, file);
  // Links name a packed page without its .gz.
  return folder && notes.folders[folder] + shownPath(relative(folder, file)).replaceAll(sep, '/').replace(/\.gz$/i, '');
}
