import { unescape } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import type { PageTarget } from '../fetching/types.ts';
import { HttpError } from '../files/input-error.ts';
import type { Signer } from '../files/signing.ts';
import type { Collections } from './collections/collections.ts';
import { pathOfUrl } from './collections/names.ts';
import { LISTED_HOURS, MAX_LISTED_CHARACTERS } from './limits.ts';
import { storedUrl } from './stored-url.ts';
import type { Hit, StoredPageKey } from './types.ts';

const PURPOSE = 'listed page';
const LOOPBACK_HOSTS = new Set(['localhost', '127.0.0.1', '[::1]']);

/** As much of a result as it takes to read its page again. */
export type ListedPage = Pick<Hit, 'url' | 'stored'>;

/** Links to the server's own views of a result. They are signed, so it reads only pages that it listed itself. */
export class ListedPages {
  readonly #signer: Signer;
  readonly #collections: Collections;
  readonly #recent = new LRUCache<string, ListedPage>({
    maxSize: MAX_LISTED_CHARACTERS,
    sizeCalculation: (_page, address) => address.length,
    ttl: LISTED_HOURS * 3_600_000,
  });

  constructor(signer: Signer, collections: Collections) {
    this.#signer = signer;
    this.#collections = collections;
  }

  /** The address of `path`, such as `/reader`, for this page and query, and perhaps a section's anchor. */
  link(path: string, page: ListedPage, query: string, section?: string): string {
    // A crawled page is read from its collection, though its result leads to the site.
    const url = page.stored ? storedUrl(page.stored) : page.url;
    return `${path}?${new URLSearchParams({ url, q: query, sig: this.#signer.sign(PURPOSE, url), ...(section && { section }) })}`;
  }

  /** The page that a link from `link` names. */
  read(parameters: { text(name: string): string }): ListedPage {
    const url = parameters.text('url');
    if (!this.#signer.verify(PURPOSE, url, parameters.text('sig'))) {
      throw new HttpError(403, 'This server reads only pages that it listed itself. Search for the page again.');
    }
    return url.startsWith('/') ? { url, stored: storedKeyOf(url) } : { url };
  }

  /** An agent gives back a bare address, with no signature, so the addresses of results are remembered for a while. */
  remember(results: ListedPage[]): void {
    for (const { url, stored } of results) if (URL.canParse(url)) this.#recent.set(spellingOf(url), { url, stored });
  }

  /** The page at an address, if a search listed it lately or a collection holds it. `origin` is this server's. */
  async find(address: URL, origin: string): Promise<ListedPage | undefined> {
    const recent = this.#recent.get(spellingOf(address.href));
    if (recent) return recent;
    // Without a server there is no telling on which port one will run.
    const isOurs = address.origin === origin || LOOPBACK_HOSTS.has(address.hostname);
    const own = isOurs && address.pathname.startsWith('/collections/') ? storedKeyOf(address.pathname) : undefined;
    const names = (await this.#collections.list()).map(({ name }) => name);
    const keys = [...(own ? [own] : []), ...names.map((collection) => ({ collection, path: pathOfUrl(address) }))];
    for (const key of keys) {
      const stored = await this.#collections.locate(key).catch(() => undefined);
      if (stored) return { url: address.href, stored };
    }
    if (!own || (address.origin !== origin && !names.includes(own.collection))) return undefined;
    throw new HttpError(404, 'No collection has a page at this address. Search for the page again.');
  }

  async targetOf({ url, stored }: ListedPage): Promise<PageTarget> {
    return stored ? this.#collections.target(stored) : { url };
  }
}

function storedKeyOf(link: string): StoredPageKey {
  const [, , collection, ...path] = link.split('/').map((part) => unescape(part));
  return { collection, path: path.join('/') };
}

/** Markdown needs some brackets escaped, and a fragment names no other page. */
function spellingOf(url: string): string {
  return new URL(url).href.split('#')[0].replaceAll('%28', '(').replaceAll('%29', ')').replaceAll('%5C', '\\');
}
