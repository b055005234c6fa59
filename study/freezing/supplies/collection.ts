import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import { storedAssets } from '../../../search/collections/assets.ts';
import { Collections } from '../../../search/collections/collections.ts';
import { indexInto } from '../../../search/collections/manage.ts';
import { SAMPLE_NAME } from '../../../search/collections/sample.ts';
import { createSearch } from '../../../search/search.ts';
import type { Path } from '../../definition/rules.ts';
import { MAX_FROZEN_COLLECTION_PAGES } from '../../limits.ts';
import {
  type Candidate,
  DEFAULT_PAGES_PER_TOPIC,
  NO_COPIES,
  type SuppliedPage,
  type Supply,
  type SupplyRequest,
  topResults,
} from './supply.ts';

interface OpenCollection {
  collections: Collections;
  collection: string;
  unread?: string[];
  close(): Promise<void>;
}

async function openNamed(
  { parsed, settings }: SupplyRequest,
  collection: string,
  setting: Path,
): Promise<OpenCollection> {
  const collections = new Collections(settings);
  if (collection === SAMPLE_NAME) await collections.addSample();
  const all = await collections.list();
  const found = all.find(({ name }) => name === collection);
  if (found && !found.fault) return { collections, collection, close: () => collections.close() };
  const advice =
    all.length > 0 ? `Choose from: ${all.map(({ name }) => name).join(', ')}` : 'Make one with `skimtree index`';
  throw parsed.fault(
    setting,
    found ? `cannot be read. ${found.fault}` : `is "${collection}", but there is no such collection. ${advice}`,
  );
}

/** A folder is indexed apart, so that it does not turn up among the collections that the server searches. */
async function openFolder({ onProgress }: SupplyRequest, path: string): Promise<OpenCollection> {
  const data = mkdtempSync(join(tmpdir(), 'skimtree-study-'));
  const collections = new Collections({ data });
  const close = (): Promise<void> => collections.close().finally(() => rmSync(data, { recursive: true, force: true }));
  const unread: string[] = [];
  await indexInto(
    { data },
    'folder',
    { paths: [path] },
    {
      onProgress: (done, total) => onProgress('Reading the folder', done, total),
      onProblem: ({ place, reason }) => unread.push(`${place}: ${reason}`),
    },
  ).catch((error) => close().then(() => Promise.reject(error)));
  return { collections, collection: 'folder', unread, close };
}

/** The pages of the study's own collection or folder or, given its place in the list, of a condition's collection. */
export async function collectionSupply(request: SupplyRequest, condition?: number): Promise<Supply> {
  const { parsed, folder } = request;
  const { pages, kind, conditions } = parsed.definition;
  const perTopic = pages.perTopic ?? DEFAULT_PAGES_PER_TOPIC;
  const opening =
    condition !== undefined
      ? openNamed(request, conditions[condition].collection!, ['conditions', condition, 'collection'])
      : pages.folder
        ? openFolder(request, resolve(folder, pages.folder))
        : openNamed(request, pages.collection!, ['pages', 'collection']);
  const { collections, collection, unread, close } = await opening;
  const size = (await collections.list()).find(({ name }) => name === collection)?.pages ?? 0;
  if (kind === 'search' && size > MAX_FROZEN_COLLECTION_PAGES) {
    await close();
    throw parsed.fault(['pages'], `has ${size} pages, and a search study can freeze ${MAX_FROZEN_COLLECTION_PAGES}`);
  }
  const search = createSearch({ ...request.settings, providers: [] }, collections);
  const pathOfId = new Map<string, string>();

  async function withAssets(path: string, source: PageSource | undefined): Promise<SuppliedPage> {
    if (!source) throw new InputError('It has left the collection.');
    // An archive's pages are all taken, since a test collection has to be whole.
    if (await collections.isCrawledForSearchOnly({ collection, path })) throw new InputError(NO_COPIES);
    const { base, load } = storedAssets(collections, { collection, path }, source);
    return { source, base, loadAsset: load };
  }

  return {
    remote: false,
    perTopic,
    unread,
    close,
    async candidates({ query }) {
      const candidates: Candidate[] = [];
      for (const { stored, title, snippet } of await topResults(search, { query, collection }, perTopic)) {
        const id = (await collections.idOf(stored!))!;
        pathOfId.set(id, stored!.path);
        candidates.push({ id, title, snippet });
      }
      return candidates;
    },
    async *pages(ids) {
      const wanted = new Set(ids);
      for (const id of wanted) {
        const path = pathOfId.get(id) ?? id;
        if ((await collections.idOf({ collection, path })) !== id) continue;
        wanted.delete(id);
        yield { id, load: async () => withAssets(path, await collections.source({ collection, path })) };
      }
      if (ids && wanted.size === 0) return;
      // A document's number in a run or in qrels need not be its path.
      for await (const { id, path, source } of collections.pages(collection)) {
        if (!ids || wanted.delete(id)) yield { id, load: async () => withAssets(path, source) };
        if (ids && wanted.size === 0) return;
      }
    },
  };
}
