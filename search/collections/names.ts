import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../files/input-error.ts';

export const FILE_ENDING = '.sqlite';

export class UnknownCollectionError extends InputError {}

/** A name is also a file's name and a part of a URL. */
export function isCollectionName(name: string): boolean {
  return /^[\p{L}\p{N}]([\p{L}\p{M}\p{N} ._-]{0,58}[\p{L}\p{M}\p{N}])?$/u.test(name);
}

export function collectionsFolder(data: string): string {
  return join(data, 'collections');
}

export function collectionFile(data: string, name: string): string {
  if (isCollectionName(name)) return join(collectionsFolder(data), name + FILE_ENDING);
  throw new InputError(
    `"${name}" cannot name a collection. Use up to 60 letters and digits, with spaces, dots, dashes or underscores between them.`,
  );
}

/** The name of a collection whose user gave none: that of its folder, archive or site. */
export function nameAfter(path: string): string {
  const full = resolve(/^https?:\/\//i.test(path) ? (URL.parse(path)?.hostname.replace(/^www\./, '') ?? path) : path);
  // Manuals often lie in a folder called html, and a single page is best known by its folder.
  const named = /(^html|\.(x?html?|mht(ml)?|txt|md|pdf)(\.gz)?)$/i.test(basename(full)) ? dirname(full) : full;
  const words = basename(named)
    .replace(/\.(warc|jsonl|ndjson|sgml|trec)(\.gz)?$/i, '')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['pages'];
  return words.join('-').slice(0, 60).replace(/-$/, '');
}

/** An archived page's path in a collection. */
export function pathOfUrl(url: string | URL): string {
  const { host, pathname, search } = new URL(url);
  return host + unescaped(pathname.replace(/\/$/, '/index.html')) + search;
}

/** Stands for the collection's root while the links of a page without an address are resolved. It is never fetched. */
const ROOT = 'http://collection.invalid/';

export function baseOfPath(path: string): string {
  return ROOT + path.split('/').map(encodeURIComponent).join('/');
}

/** The path that a link names, whether it was resolved against `baseOfPath` or leads to the web. */
export function pathOfLink(url: URL): string {
  return url.href.startsWith(ROOT) ? unescaped(url.pathname.slice(1)) : pathOfUrl(url);
}

/** A link with a stray `%` stands for itself. */
export function unescaped(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}

/** The path of the page that may have been made from a text or Markdown file. Any other path stays as it is. */
export function htmlBeside(path: string): string {
  return path.replace(/\.(txt|md)$/i, '.html');
}
