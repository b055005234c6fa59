import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { packagePath } from '../package-path.ts';

/** The code between a page's bytes and its summary, and the models that it loads. */
const SOURCES = ['page', 'content', 'structure', 'learning/trees', 'text', 'summary'].map(
  (area) => `dist/analysis/${area}`,
);
const FILES = ['dist/analysis/outline.js'];
const MODELS = /^(?:structure|summary)\.json$/;

function filesIn(folder: string, wanted: RegExp): string[] {
  return readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => wanted.test(name))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);
}

let version: string | undefined;

/** A hash that changes whenever the summary of a page could. It is taken from the files, so nobody has to raise it. */
export function summariserVersion(): string {
  if (version) return version;
  const files = [...SOURCES.flatMap((folder) => filesIn(folder, /\.js$/)), ...FILES, ...filesIn('models', MODELS)];
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(readFileSync(packagePath(file), 'utf8').replaceAll('\r', ''));
  return (version = hash.digest('hex').slice(0, 12));
}
