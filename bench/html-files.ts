import { InputError } from '../files/input-error.ts';
import { contentTypeOfFile, listPageFiles } from '../files/page-files.ts';
import { findNpmManual } from '../search/collections/sample.ts';

/** The HTML files in a folder, by default npm's manual. */
export async function htmlFilesIn(folder = findNpmManual()): Promise<string[]> {
  if (!folder) throw new InputError("npm's manual was not found. Name a folder of pages.");
  const files: string[] = [];
  for await (const { file } of listPageFiles(folder)) if (contentTypeOfFile(file) === 'text/html') files.push(file);
  if (files.length === 0) throw new InputError(`${folder} holds no HTML.`);
  return files;
}
