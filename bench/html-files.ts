import { InputError } from '../analysis/input-error.ts';
import { findNpmManual } from '../server/search/collections/sample.ts';
import { contentTypeOfFile, listPageFiles } from '../server/storage/page-files.ts';

/** The HTML files in a folder, by default npm's manual. */
export async function htmlFilesIn(folder = findNpmManual()): Promise<string[]> {
  if (!folder) throw new InputError("npm's manual was not found. Name a folder of pages.");
  const files: string[] = [];
  for await (const { file } of listPageFiles(folder)) if (contentTypeOfFile(file) === 'text/html') files.push(file);
  if (files.length === 0) throw new InputError(`${folder} holds no HTML.`);
  return files;
}
