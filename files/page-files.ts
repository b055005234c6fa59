import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join, relative, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { isInside, nameOf, onDisk } from './file-names.ts';
import { fileTypeOf, type PageSource } from './file-type.ts';
import { InputError } from './input-error.ts';
import { MAX_FILE_PAGE_BYTES, MAX_FILE_PDF_BYTES } from './limits.ts';
import { isPacked, readBytes } from './text.ts';

/** A file that holds a page, or many. */
export interface PageFile {
  /** Its path, starting as the user wrote it. */
  file: string;
  /** Its place in the folder that the user named, with `/` between the parts; its own name if it was named itself. */
  path: string;
}

export interface ListingOptions {
  /** Which of a folder's files to give. By default they are the HTML, MHTML, text, Markdown, PDF and WARC files. */
  isWanted?(file: string): unknown;
  /** Takes a subfolder that cannot be read. Without it, that ends the listing. */
  onFault?(folder: string, error: Error): void;
  /** Asked about each link to a hidden file or out of the folder. Without it, they are all followed. */
  mayFollow?(link: string, target: string): boolean;
}

const USUAL_PAGE_BYTES = 4 * 2 ** 20;
const WARC = 'application/warc';
const CONTENT_TYPES: [name: RegExp, type: string][] = [
  [/\.(x?html?|shtml)(\.gz)?$/i, 'text/html'],
  [/\.mht(ml)?(\.gz)?$/i, 'multipart/related'],
  [/\.(txt|text)(\.gz)?$/i, 'text/plain'],
  [/\.(mdx?|markdown)(\.gz)?$/i, 'text/markdown'],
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

/** Where a path leads once every link in it is followed. */
export async function realPathOf(path: string): Promise<string> {
  return nameOf(await realpath(onDisk(path), 'buffer'));
}

/** Whether a real path is one that the owner of a real folder would expect it to show: inside it, and not hidden. */
export function isInPlainSight(real: string, folder: string): boolean {
  return isInside(real, folder) && !(sep + relative(folder, real)).includes(`${sep}.`);
}

/**
 * The file itself, or the files anywhere in a folder, in the order of their names. Hidden entries are passed over, and
 * each subfolder comes once, however many links lead to it.
 */
export async function* listPageFiles(
  fileOrFolder: string,
  { isWanted = contentTypeOfFile, onFault, mayFollow = () => true }: ListingOptions = {},
): AsyncGenerator<PageFile> {
  const found = await stat(fileOrFolder).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new InputError(`There is no file or folder ${fileOrFolder}.`) : error;
  });
  if (!found.isDirectory()) return yield { file: fileOrFolder, path: basename(fileOrFolder) };
  const top = await realPathOf(fileOrFolder);
  const walked = new Set<string>();

  async function* walk(folder: string, real: string, prefix: string): AsyncGenerator<PageFile> {
    if (walked.has(real)) return;
    walked.add(real);
    const names = await readdir(onDisk(folder), 'buffer').catch((error: Error) => {
      if (!prefix || !onFault) throw error;
      onFault(folder, error);
      return [];
    });
    for (const name of names.map(nameOf).sort()) {
      if (name.startsWith('.')) continue;
      const file = join(folder, name);
      let target: string;
      let stats: Stats;
      try {
        stats = lstatSync(onDisk(file));
        target = stats.isSymbolicLink() ? await realPathOf(file) : join(real, name);
        if (stats.isSymbolicLink()) {
          stats = statSync(onDisk(file));
          const isPlain = isInPlainSight(target, top);
          // A folder in plain sight is met under its own name.
          if (stats.isDirectory() ? isPlain : !isWanted(file)) continue;
          if (!isPlain && !mayFollow(file, target)) continue;
        }
      } catch (error) {
        // A link to nothing, or in a circle, holds no page.
        if (!/^(ENOENT|ELOOP|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code!)) onFault?.(file, error as Error);
        continue;
      }
      if (stats.isDirectory()) yield* walk(file, target, `${prefix}${name}/`);
      else if (stats.isFile() && isWanted(file)) yield { file, path: prefix + name };
    }
  }
  yield* walk(fileOrFolder, top, '');
}

/** One page's file, unpacked if its name ends in `.gz`. */
export async function readPageFile(file: string): Promise<PageSource> {
  const bytes = readAtOnce(file);
  const contentType = contentTypeOfFile(file);
  return bytes ? { bytes, contentType } : { ...(await collectPage(readBytes(file))), contentType };
}

/**
 * A page of the usual size is read in one call, since a thread would wait for each of a stream's many steps. The stream
 * is left the large files, which may have to be cut, and those with a fault, for which it has the words.
 */
function readAtOnce(file: string): Buffer | undefined {
  try {
    const stats = statSync(onDisk(file));
    if (!stats.isFile() || stats.size > USUAL_PAGE_BYTES) return undefined;
    const bytes = readFileSync(onDisk(file));
    return isPacked(file) ? gunzipSync(bytes, { maxOutputLength: USUAL_PAGE_BYTES }) : bytes;
  } catch {
    return undefined;
  }
}

/** Reads one page's bytes, up to the limit. A PDF cannot be read from its start alone, so it has a higher one. */
export async function collectPage(chunks: AsyncIterable<Uint8Array>): Promise<PageSource> {
  const kept: Uint8Array[] = [];
  let size = 0;
  let limit = MAX_FILE_PAGE_BYTES;
  for await (const chunk of chunks) {
    kept.push(chunk);
    size += chunk.length;
    if (size > limit && fileTypeOf(kept[0]).kind === 'pdf') limit = MAX_FILE_PDF_BYTES;
    if (size > limit) return { bytes: Buffer.concat(kept, limit), truncated: true };
  }
  return { bytes: Buffer.concat(kept) };
}
