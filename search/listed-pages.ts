import type { PageTarget } from '../fetching/types.ts';
import { HttpError } from '../files/input-error.ts';
import type { Signer } from '../files/signing.ts';
import type { Collections } from './collections/collections.ts';
import type { Hit } from './types.ts';

const PURPOSE = 'listed page';

/** As much of a result as it takes to read its page again. */
export type ListedPage = Pick<Hit, 'url' | 'stored'>;

/** Links to the server's own views of a result. They are signed, so it reads only pages that it listed itself. */
export class ListedPages {
  readonly #signer: Signer;
  readonly #collections: Collections;

  constructor(signer: Signer, collections: Collections) {
    this.#signer = signer;
    this.#collections = collections;
  }

  /** The address of `path`, such as `/reader`, for this page and query. */
  link(path: string, { url }: ListedPage, query: string): string {
    return `${path}?${new URLSearchParams({ url, q: query, sig: this.#signer.sign(PURPOSE, url) })}`;
  }

  /** The page that a link from `link` names. */
  read(parameters: { text(name: string): string }): ListedPage {
    const url = parameters.text('url');
    if (!this.#signer.verify(PURPOSE, url, parameters.text('sig'))) {
      throw new HttpError(403, 'This server reads only pages that it listed itself. Search for the page again.');
    }
    if (!url.startsWith('/')) return { url };
    const [, , collection, ...path] = url.split('/').map(decodeURIComponent);
    return { url, stored: { collection, path: path.join('/') } };
  }

  async targetOf({ url, stored }: ListedPage): Promise<PageTarget> {
    return stored ? this.#collections.target(stored) : { url };
  }
}
