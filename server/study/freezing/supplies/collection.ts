import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../../../analysis/input-error.ts';
import type { PageSource } from '../../../../analysis/page/types.ts';
import { Collections } from '../../../search/collections/collections.ts';
import { indexInto } from '../../../search/collections/manage.ts';
import { pathOfUrl, unescaped } from '../../../search/collections/names.ts';
import { SAMPLE_NAME } from '../../../search/collections/sample.ts';
import { createSearch } from '../../../search/search.ts';
import { MAX_FROZEN_COLLECTION_PAGES } from '../../limits.ts';
import { topResults } from './results.ts';
import { type Candidate, DEFAULT_PAGES_PER_TOPIC, type LoadedPage, type Supply, type SupplyRequest } from './types.ts';

/** Stands for the collection's root while the references of a page without an address are resolved. Never fetched. */
const ROOT = 'http://collection.invalid/';

interface OpenCollection {
  collections: Collections;
  collection: string;
  close(): Promise<void>;
}

async function openNamed({ parsed, settings }: SupplyRequest, collection: string): Promise<OpenCollection> {
  const collections = new Collections(settings);
  if (collection === SAMPLE_NAME) await collections.addSample();
  const all = await collections.list();
  const found = all.find(({ name }) => name === collection);
  if (found && !found.fault) return { collections, collection, close: () => collections.close() };
  const advice =
    all.length > 0 ? `Choose from: ${all.map(({ name }) => name).join(', ')}` : 'Make one with `skimtree index`';
  throw parsed.fault(
    ['pages', 'collection'],
    found ? `cannot be read. ${found.fault}` : `is "${collection}", but there is no such collection. ${advice}`,
  );
}

/** A folder is indexed apart, so that it does not turn up among the collections that the server searches. */
async function openFolder(path: string): Promise<OpenCollection> {
  const data = mkdtempSync(join(tmpdir(), 'skimtree-study-'));
  const collections = new Collections({ data });
  const close = (): Promise<void> => collections.close().finally(() => rmSync(data, { recursive: true, force: true }));
  await indexInto({ data }, 'folder', { paths: [path] }).catch((error) => close().then(() => Promise.reject(error)));
  return { collections, collection: 'folder', close };
}

export async function collectionSupply(request: SupplyRequest): Promise<Supply> {
  const { parsed, folder } = request;
  const { pages, kind } = parsed.definition;
  const perTopic = pages.perTopic ?? DEFAULT_PAGES_PER_TOPIC;
  const opening = pages.folder ? openFolder(resolve(folder, pages.folder)) : openNamed(request, pages.collection!);
  const { collections, collection, close } = await opening;
  const size = (await collections.list()).find(({ name }) => name === collection)!.pages;
  if (kind === 'search' && size > MAX_FROZEN_COLLECTION_PAGES) {
    await close();
    throw parsed.fault(['pages'], `has ${size} pages, and a search study can freeze ${MAX_FROZEN_COLLECTION_PAGES}`);
  }
  const search = createSearch({ ...request.settings, providers: [] }, collections);
  const pathOfId = new Map<string, string>();

  function withAssets(path: string, source: PageSource | undefined): LoadedPage {
    if (!source) throw new InputError('It has left the collection.');
    const pathOf = (url: string): string =>
      url.startsWith(ROOT) ? unescaped(new URL(url).pathname.slice(1)) : pathOfUrl(url);
    const base = source.url ?? ROOT + path.split('/').map(encodeURIComponent).join('/');
    return { source, base, loadAsset: (url) => collections.source({ collection, path: pathOf(url) }) };
  }

  return {
    remote: false,
    perTopic,
    close,
    async candidates({ query }) {
      const candidates: Candidate[] = [];
      for (const { stored, snippet } of await topResults(search, { query, collection }, perTopic)) {
        const id = (await collections.idOf(stored!))!;
        pathOfId.set(id, stored!.path);
        candidates.push({ id, snippet });
      }
      return candidates;
    },
    async *pages(ids) {
      for (const id of ids ?? []) {
        const path = pathOfId.get(id)!;
        yield { id, load: async () => withAssets(path, await collections.source({ collection, path })) };
      }
      if (ids) return;
      for await (const { id, path, source } of collections.pages(collection)) {
        yield { id, load: async () => withAssets(path, source) };
      }
    },
  };
}
