import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, posix, sep } from 'node:path';
import ejs from 'ejs';
import { packagePath } from '../files/package-path.ts';
import { directionOf } from './text.ts';

const templates = new Map<string, ejs.TemplateFunction>();

/**
 * Renders `views/NAME.ejs`. Besides its data a template gets `asset(path)`, `directionOf(text)` and
 * `partial(name, data)`. Unlike EJS's `include`, `partial` does not look at the disk on each call, and hands on only the
 * data that it is given.
 */
export function renderView(name: string, data: object = {}): string {
  let template = templates.get(name);
  if (!template) {
    const filename = packagePath('views', `${name}.ejs`);
    template = ejs.compile(readFileSync(filename, 'utf8'), { filename, rmWhitespace: true, compileDebug: false });
    templates.set(name, template);
  }
  return template({ asset, directionOf, partial: renderView, ...data });
}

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

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src data:; base-uri 'none'";

const read = (folder: string, path: string): string => readFileSync(packagePath(folder, path), 'utf8');
const dataUrl = (type: string, text: string): string => `data:${type};base64,${Buffer.from(text).toString('base64')}`;

/** A script as an address that holds it, and in the same way all that it imports. */
function scriptUrl(path: string): string {
  const inline = (imported: string): string => scriptUrl(posix.join(posix.dirname(path), imported));
  return dataUrl('text/javascript', read('dist/static', path).replace(/(?<=from ["'])\.[^"']+/g, inline));
}

/** One of our pages as a single file, which holds its icon, styles and scripts and may load nothing else. */
export function standalone(html: string): string {
  const end = html.indexOf('</head>');
  const head = html
    .slice(0, end)
    .replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<title>`)
    .replace(/<link rel="stylesheet" href="\/static\/\w+\/([^"]+)">/g, (_, path: string) => {
      return `<style>${read('static', path)}</style>`;
    })
    .replace(/(?<=<(?:link|script) [^<>]*")\/static\/\w+\/([^"]+)/g, (_, path: string) => {
      return path.endsWith('.js') ? scriptUrl(path) : dataUrl('image/svg+xml', read('static', path));
    });
  return head + html.slice(end);
}
