import { gunzipSync } from 'node:zlib';
import { Parser } from 'htmlparser2';
import { MAX_SITEMAP_BYTES, MAX_SITEMAPS } from '../limits.ts';
import { asOutcome, PageError } from '../problems.ts';
import { folderOfStart } from './frontier.ts';
import type { Site } from './site.ts';

/** The pages that a sitemap lists, or the further sitemaps that an index of them does. */
export interface Sitemap {
  /** Its own address, after redirects. */
  url: URL;
  pages: URL[];
  sitemaps: URL[];
}

/** The sitemaps of one crawl. Each is asked for once. */
export class Sitemaps {
  readonly #site: Site;
  readonly #onFault: (address: string, fault: PageError) => void;
  readonly #asked = new Set<string>();

  constructor(site: Site, onFault: (address: string, fault: PageError) => void) {
    this.#site = site;
    this.#onFault = onFault;
  }

  /** Nothing if the address has been asked for already, or holds something else. */
  async read(url: URL): Promise<Sitemap | undefined> {
    if (this.#asked.has(url.href) || this.#asked.size >= MAX_SITEMAPS) return undefined;
    this.#asked.add(url.href);
    const reply = await this.#site.file(url, MAX_SITEMAP_BYTES);
    return parseSitemap(new URL(reply.url), unpacked(reply.bytes));
  }

  /** The pages in the sitemaps that robots.txt names, and in a `sitemap.xml` beside these pages or at the site's top. */
  async *pagesAround(places: URL[]): AsyncGenerator<URL> {
    const named = await this.#site.namedSitemaps(places[0]);
    yield* this.pagesIn({ pages: [], sitemaps: named });
    for (const folder of [...places.map(folderOfStart), ...(named.length > 0 ? [] : ['/'])])
      yield* this.#pagesAt(new URL(`${places[0].origin}${folder}sitemap.xml`), { isGuess: true });
  }

  async *pagesIn({ pages, sitemaps }: Omit<Sitemap, 'url'>): AsyncGenerator<URL> {
    yield* pages;
    for (const url of sitemaps) yield* this.#pagesAt(url, { isGuess: false });
  }

  async *#pagesAt(url: URL, { isGuess }: { isGuess: boolean }): AsyncGenerator<URL> {
    const sitemap = await this.read(url).catch(asOutcome);
    if (sitemap instanceof PageError) {
      // Most sites have no sitemap, so a guess counts only if the site may have one that it cannot give now.
      if (!isGuess || sitemap.problem.retry) this.#onFault(url.href, sitemap);
    } else if (sitemap) yield* this.pagesIn(sitemap);
  }
}

function unpacked(bytes: Uint8Array): string {
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
  try {
    return new TextDecoder().decode(isPacked ? gunzipSync(bytes, { maxOutputLength: MAX_SITEMAP_BYTES }) : bytes);
  } catch {
    throw new PageError('broken', 'It is damaged or too large');
  }
}

/** It may be XML or plain text. */
function parseSitemap(url: URL, text: string): Sitemap | undefined {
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
  if (found.url.length + found.sitemap.length === 0 && !/<(urlset|sitemapindex)\b/.test(text)) return undefined;
  const parse = (addresses: string[]): URL[] => addresses.flatMap((address) => URL.parse(address) ?? []);
  return { url, pages: parse(found.url), sitemaps: parse(found.sitemap) };
}
