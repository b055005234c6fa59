import { load } from 'cheerio/slim';
import { decode } from '../../analysis/read/decode.ts';
import type { PageSource } from '../../files/file-type.ts';
import { storedUrl } from '../stored-url.ts';
import { pathOfUrl } from './names.ts';

export interface Relinking {
  collection: string;
  source: PageSource & { url: string };
  /** The paths among the page's links that the collection holds. */
  held: string[];
}

/** An archived page's links: each with the path that its target would have in a collection. */
function linksOf(source: Relinking['source']): {
  html(): string;
  links: { path: string; target: URL; point(href: string): void }[];
} {
  const $ = load(decode(source), { xml: { xmlMode: false, encodeEntities: 'utf8' } });
  const declared = $('base[href]').remove().attr('href') ?? '';
  const base = URL.parse(declared, source.url)?.href ?? source.url;
  const links = $('a[href], area[href]')
    .toArray()
    .flatMap(({ attribs }) => {
      const target = URL.parse(attribs.href, base);
      if (!target || attribs.href.startsWith('#')) return [];
      return [{ path: pathOfUrl(target), target, point: (href: string) => void (attribs.href = href) }];
    });
  return { html: () => $.html(), links };
}

export function linkedPaths(source: Relinking['source']): string[] {
  return [...new Set(linksOf(source).links.map((link) => link.path))];
}

/** The page in UTF-8, with its links leading to the collection's copies or, where it has none, to the web. */
export function relink({ collection, source, held }: Relinking): Uint8Array {
  const { html, links } = linksOf(source);
  const paths = new Set(held);
  for (const { path, target, point } of links) {
    point(paths.has(path) ? storedUrl({ collection, path }) + target.hash : target.href);
  }
  return new TextEncoder().encode(html());
}
