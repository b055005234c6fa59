import { readFileSync, statSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { collectPage } from './collect-page.ts';
import type { PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { MAX_FILE_PAGE_BYTES, SMALL_FILE_BYTES } from './limits.ts';
import { readBytes } from './text.ts';
import type { ArchivedPage } from './warc.ts';

/** A file that holds a page, or a WARC file that holds many. */
export interface PageFile {
  /** Its path, starting as the user wrote it. */
  file: string;
  /** Its place in the folder that the user named, with `/` between the parts; its own name if it was named itself. */
  path: string;
}

/** A page from a file. Only an archived one has a URL, ids and a date. */
export interface FilePage extends Omit<ArchivedPage, 'source'> {
  source: PageSource;
}

const WARC = 'application/warc';
const CONTENT_TYPES: [name: RegExp, type: string][] = [
  [/\.(x?html?|shtml)(\.gz)?$/i, 'text/html'],
  [/\.(txt|text)(\.gz)?$/i, 'text/plain'],
  [/\.(md|markdown)(\.gz)?$/i, 'text/markdown'],
  [/\.pdf(\.gz)?$/i, 'application/pdf'],
  [/\.warc(\.gz)?$/i, WARC],
];

/** By its name; undefined for a name that is not a page's. */
export function contentTypeOfFile(file: string): string | undefined {
  return CONTENT_TYPES.find(([name]) => name.test(file))?.[1];
}

export function isWarc(file: string): boolean {
  return contentTypeOfFile(file) === WARC;
}

/**
 * The file itself, or the HTML, text, PDF and WARC files anywhere in a folder, in the order of their names.
 * Hidden entries are passed over. A subfolder that cannot be read goes to `onFault`, or else ends the listing.
 */
export async function* listPageFiles(
  fileOrFolder: string,
  onFault?: (folder: PageFile, error: Error) => void,
): AsyncGenerator<PageFile> {
  const found = await stat(fileOrFolder).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new InputError(`There is no file or folder ${fileOrFolder}.`) : error;
  });
  if (!found.isDirectory()) return yield { file: fileOrFolder, path: basename(fileOrFolder) };

  // Links are followed, so a folder can turn up inside itself.
  async function* walk(folder: string, prefix: string, ancestors: string[]): AsyncGenerator<PageFile> {
    const real = await realpath(folder);
    if (ancestors.includes(real)) return;
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: Error) => {
      if (!prefix || !onFault) throw error;
      onFault({ file: folder, path: prefix }, error);
      return [];
    });
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (entry.name.startsWith('.')) continue;
      const file = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(file).catch(() => undefined) : entry;
      if (target?.isDirectory()) yield* walk(file, `${prefix}${entry.name}/`, [...ancestors, real]);
      else if (target?.isFile() && contentTypeOfFile(entry.name)) yield { file, path: prefix + entry.name };
    }
  }
  yield* walk(fileOrFolder, '', []);
}

/** One page's file, unpacked if its name ends in `.gz`. */
export async function readPageFile(file: string): Promise<PageSource> {
  const source = readSmallFile(file) ?? (await collectPage(readBytes(file)));
  return { ...source, contentType: contentTypeOfFile(file) };
}

/** For a usual page, a stream costs a quarter of all the work. Any fault is left for the stream to meet and explain. */
function readSmallFile(file: string): PageSource | undefined {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > SMALL_FILE_BYTES) return undefined;
    const bytes = readFileSync(file);
    return { bytes: /\.gz$/i.test(file) ? gunzipSync(bytes, { maxOutputLength: MAX_FILE_PAGE_BYTES }) : bytes };
  } catch {
    return undefined;
  }
}

/** The one page of a file, or each page of a WARC file in turn. */
export async function* readPages(file: string): AsyncGenerator<FilePage> {
  if (isWarc(file)) yield* (await import('./warc.ts')).readWarc(file);
  else yield { source: await readPageFile(file) };
}
