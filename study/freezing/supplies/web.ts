import { LRUCache } from 'lru-cache';
import { allowsCopy } from '../../../analysis/obstacles/robots-directives.ts';
import { type LoadAsset, webAssets } from '../../../fetching/assets.ts';
import { type Fetcher, patientFetcher } from '../../../fetching/fetcher.ts';
import { createPageService } from '../../../fetching/service.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { InputError } from '../../../files/input-error.ts';
import type { Settings } from '../../../settings/schema.ts';
import { ASSET_CACHE_BYTES } from '../../limits.ts';
import type { SuppliedPage, Supply } from './types.ts';

function remembering(load: LoadAsset): LoadAsset {
  const cache = new LRUCache<string, PageSource>({
    maxSize: ASSET_CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
    fetchMethod: (url) => load(url),
    ignoreFetchAbort: true,
  });
  return (url) => cache.fetch(url);
}

/** The part of a supply that fetches pages by their addresses, under the same rules as a search. */
export function webPages(
  settings: Settings,
  fetcher: Fetcher = patientFetcher(settings),
): Pick<Supply, 'remote' | 'pages' | 'close'> {
  const service = createPageService(settings, fetcher);
  const loadAsset = remembering(webAssets(fetcher));

  async function load(url: string): Promise<SuppliedPage> {
    const answer = await service.source({ url }, { patient: true });
    if (answer.problem) throw new InputError(answer.problem.message);
    if (!allowsCopy(answer.page.robots)) throw new InputError('The site does not allow copies of its page');
    return { source: answer.source, loadAsset };
  }

  return {
    remote: true,
    pages: (urls = []) => urls.map((url) => ({ id: url, load: () => load(url) })),
    close: () => service.close(),
  };
}
