import { Parser } from 'htmlparser2';
import { readRobotsDirectives } from '../../analysis/obstacles/robots-directives.ts';
import { decode } from '../../analysis/read/decode.ts';
import { fileTypeOf, type PageSource } from '../../files/file-type.ts';

export interface PageLinks {
  /** None if the page says `nofollow`. */
  links: URL[];
  /** The address that the page gives as its proper one. */
  canonical?: URL;
}

/** Where a page leads: its links, its frames and its meta refresh. */
export function linksOf(source: PageSource & { url: string }): PageLinks {
  if (!/html/i.test(source.contentType ?? 'html') || fileTypeOf(source.bytes).kind !== 'markup') return { links: [] };
  const addresses = new Set<string | undefined>();
  const robots = [...(source.robotsTags ?? [])];
  let base: string | undefined;
  let canonical: string | undefined;
  const parser = new Parser({
    onopentag(tag, { href, src, rel = '', name = '', content = '', 'http-equiv': header = '' }) {
      if ((tag === 'a' || tag === 'area') && !/\bnofollow\b/i.test(rel)) addresses.add(href?.split('#')[0]);
      else if (tag === 'frame' || tag === 'iframe') addresses.add(src);
      else if (tag === 'base') base ??= href;
      else if (tag === 'link' && /^canonical$/i.test(rel)) canonical ??= href;
      else if (tag === 'meta' && /^(robots|skimtree)$/i.test(name)) robots.push(content);
      else if (tag === 'meta' && /^refresh$/i.test(header))
        addresses.add(/url\s*=\s*["']?([^"']+)/i.exec(content)?.[1]);
    },
  });
  parser.end(decode(source));
  const from = URL.parse(base ?? '', source.url)?.href ?? source.url;
  const resolve = (address?: string): URL[] =>
    [address && URL.parse(address, from)].filter((url) => url instanceof URL);
  const links = readRobotsDirectives(robots).noFollow ? [] : [...addresses].flatMap(resolve);
  return { links, canonical: resolve(canonical)[0] };
}

/** The pages that a sitemap lists, or the further sitemaps that an index of them does. It may be XML or plain text. */
export function readSitemap(text: string): { pages: URL[]; sitemaps: URL[] } {
  const found = { url: [] as string[], sitemap: [] as string[] };
  const open: string[] = [];
  let location = '';
  const parser = new Parser(
    {
      onopentag(tag) {
        open.push(tag.replace(/^.*:/, ''));
        location = '';
      },
      ontext: (piece) => (location += piece),
      onclosetag() {
        const [tag, parent] = [open.pop(), open.at(-1)];
        if (tag === 'loc' && (parent === 'url' || parent === 'sitemap')) found[parent].push(location);
      },
    },
    { xmlMode: true },
  );
  if (/^\s*https?:/i.test(text)) found.url = text.split('\n');
  else parser.end(text);
  const parse = (addresses: string[]): URL[] => addresses.flatMap((address) => URL.parse(address) ?? []);
  return { pages: parse(found.url), sitemaps: parse(found.sitemap) };
}
