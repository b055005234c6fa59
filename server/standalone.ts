import { readFileSync } from 'node:fs';
import { packagePath } from '../analysis/package-path.ts';

const read = (folder: string, path: string): string => readFileSync(packagePath(folder, path), 'utf8');

/** One of our pages as a single file, with its icon, styles and scripts in it. Those scripts may import nothing. */
export function standalone(html: string): string {
  const end = html.indexOf('</head>');
  const head = html
    .slice(0, end)
    .replace(/(<link rel="icon" href=")\/static\/\w+\/([^"]+)/, (_, start: string, path: string) => {
      return `${start}data:image/svg+xml,${encodeURIComponent(read('static', path))}`;
    })
    .replace(/<link rel="stylesheet" href="\/static\/\w+\/([^"]+)">/g, (_, path: string) => {
      return `<style>${read('static', path)}</style>`;
    })
    .replace(/<script type="module" src="\/static\/\w+\/([^"]+)">/g, (_, path: string) => {
      return `<script type="module">${read('dist/static', path)}`;
    });
  return head + html.slice(end);
}
