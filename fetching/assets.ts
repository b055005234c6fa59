import PQueue from 'p-queue';
import type { Assets } from '../analysis/frozen/view.ts';
import type { PageSource } from '../files/file-type.ts';
import type { Fetcher } from './fetcher.ts';
import { MAX_ASSET_BYTES_PER_PAGE, MAX_ASSETS_PER_PAGE } from './limits.ts';
import { PageError } from './problems.ts';

const ASSETS_AT_ONCE = 4;

/** Gives a style sheet or an image by its absolute address, if it can be had. */
export type LoadAsset = (url: string) => Promise<PageSource | undefined>;

/** From the web, under the fetcher's address rules and caps. */
export function webAssets(fetcher: Fetcher, signal?: AbortSignal): LoadAsset {
  return async (url) => {
    try {
      const { status, truncated, bytes, headers } = await fetcher.fetchResource(url, { signal });
      return status === 200 && !truncated ? { bytes, contentType: headers['content-type'] } : undefined;
    } catch (error) {
      if (error instanceof PageError || signal?.aborted) return undefined;
      throw error;
    }
  };
}

/** As many of a page's style sheets and images as there is room for, taken in their order. */
export async function collectAssets(urls: readonly string[], load: LoadAsset): Promise<Assets> {
  const assets: Assets = new Map();
  const queue = new PQueue({ concurrency: ASSETS_AT_ONCE });
  const loaded = await queue.addAll(urls.slice(0, MAX_ASSETS_PER_PAGE).map((url) => () => load(url)));
  let room = MAX_ASSET_BYTES_PER_PAGE;
  for (const [index, asset] of loaded.entries()) {
    if (!asset || asset.bytes.length > room) continue;
    room -= asset.bytes.length;
    assets.set(urls[index], asset);
  }
  return assets;
}
