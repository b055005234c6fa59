import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import { packagePath } from '../files/package-path.ts';

const SERVED_TYPES = new Set(['.css', '.js', '.svg', '.png']);

interface StaticFiles {
  /** By path below /static/. */
  files: Map<string, Buffer>;
  /** A hash of them all. It goes in the path, so that a script's relative imports carry it too. */
  version: string;
}

let loaded: StaticFiles | undefined;

export function staticFiles(): StaticFiles {
  if (loaded) return loaded;
  const files = new Map<string, Buffer>();
  const hash = createHash('sha256');
  for (const folder of [packagePath('static'), packagePath('dist/static')]) {
    for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted()) {
      if (!SERVED_TYPES.has(extname(path))) continue;
      const bytes = readFileSync(join(folder, path));
      files.set(path.replaceAll(sep, '/'), bytes);
      hash.update(bytes);
    }
  }
  return (loaded = { files, version: hash.digest('hex').slice(0, 8) });
}

/** The address of a style sheet, script or image, such as `base.css` or `study/trial.js`. */
export function asset(path: string): string {
  return `/static/${staticFiles().version}/${path}`;
}
