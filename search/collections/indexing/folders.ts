import { basename, relative, sep } from 'node:path';
import type { Notes } from '../types.ts';

export function isInside(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(sep) ? folder : folder + sep);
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
    const wish = basename(folder) || 'files';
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
  return folder && notes.folders[folder] + relative(folder, file).replaceAll(sep, '/').replace(/\.gz$/i, '');
}
