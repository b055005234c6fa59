import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, sep } from 'node:path';
import type { RequestHandler } from 'express';
import { packagePath } from '../analysis/package-path.ts';

const SERVED_TYPES = new Set(['.css', '.js', '.svg', '.png']);

interface StaticFiles {
  /** By path below /static/. */
  files: Map<string, Buffer>;
  /** A hash of them all. It goes in the path, so that a script's relative imports carry it too. */
  version: string;
}

let loaded: StaticFiles | undefined;

function staticFiles(): StaticFiles {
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

export const serveStaticFile: RequestHandler<{ version: string; path: string[] }> = (request, response, next) => {
  const { files, version } = staticFiles();
  const path = request.params.path.join('/');
  const bytes = files.get(path);
  if (!bytes) return next();
  // A page from before an upgrade gets today's file, which must not be kept under the old name.
  response.set(
    'Cache-Control',
    request.params.version === version ? 'public, max-age=31536000, immutable' : 'no-cache',
  );
  response.type(extname(path)).send(bytes);
};
