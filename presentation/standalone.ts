import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { packagePath } from '../files/package-path.ts';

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
