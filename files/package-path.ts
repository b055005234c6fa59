import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Resolving the package by its own name works alike from the sources and from dist/.
const packageRoot = dirname(createRequire(import.meta.url).resolve('skimtree/package.json'));

/** The absolute path of a file that ships with Skimtree, such as `views` or `dist/workers/thread.js`. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}

export const RELEASE = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
