import { Parser } from 'htmlparser2';
import { readRobotsDirectives } from '../../analysis/obstacles/robots-directives.ts';
import { decode } from '../../analysis/read/decode.ts';
import { fileTypeOf, type PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';

export type LinkedSource = PageSource & { url: string };

export interface PageLinks {
  /** None if the page says `nofollow`. */
  links: URL[];
  /** The address that the page gives as its proper one. */
  canonical?: URL;
  /** Whether it has a meta refresh. */
  refreshes?: boolean;
}

/** Where a page leads: its links, its frames and its meta refresh. */
export function linksOf(source: LinkedSource): PageLinks {
  if (!/html/i.test(source.contentType ?? 'html') || fileTypeOf(source.bytes).kind !== 'markup') return { links: [] };
  const addresses = new Set<string | undefined>();
  const robots = [...(source.robotsTags ?? [])];
  let base: string | undefined;
  let canonical: string | undefined;
  let refreshes = false;
  const parser = new Parser({
    onopentag(tag, { href, src, rel = '', name = '', content = '', 'http-equiv': header = '' }) {
      if ((tag === 'a' || tag === 'area') && !/\bnofollow\b/i.test(rel)) addresses.add(href?.split('#')[0]);
      else if (tag === 'frame' || tag === 'iframe') addresses.add(src);
      else if (tag === 'base') base ??= href;
      else if (tag === 'link' && /^canonical$/i.test(rel)) canonical ??= href;
      else if (tag === 'meta' && /^(robots|skimtree)$/i.test(name)) robots.push(content);
      else if (tag === 'meta' && /^refresh$/i.test(header)) {
        refreshes = true;
        addresses.add(/url\s*=\s*["']?([^"']+)/i.exec(content)?.[1]);
      }
    },
  });
  parser.end(textOf(source));
  const from = URL.parse(base ?? '', source.url)?.href ?? source.url;
  const resolve = (address?: string): URL[] =>
    [address && URL.parse(address, from)].filter((url) => url instanceof URL);
  const links = readRobotsDirectives(robots).noFollow ? [] : [...addresses].flatMap(resolve);
  return { links, canonical: resolve(canonical)[0], refreshes };
}

/** A page that cannot be decoded leads nowhere. It is reported when it is analysed. */
function textOf(source: PageSource): string {
  try {
    return decode(source);
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}
