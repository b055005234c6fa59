import { InputError } from '../../../../analysis/input-error.ts';
import type { PageSource } from '../../../../analysis/page/types.ts';
import { Fetcher } from '../../../pages/fetcher.ts';
import { isSuccess } from '../../../pages/page-reply.ts';
import { PageError } from '../../../pages/problems.ts';
import { createPageService } from '../../../pages/service.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { LoadedPage, Supply } from './types.ts';

/** The part of a supply that fetches pages by their addresses, under the same rules as a search. */
export function webPages(
  settings: Settings,
  fetcher = new Fetcher(settings),
): Pick<Supply, 'remote' | 'pages' | 'close'> {
  const service = createPageService(settings, fetcher);

  async function loadAsset(url: string): Promise<PageSource | undefined> {
    try {
      const { status, truncated, bytes, headers } = await fetcher.fetchResource(url);
      return isSuccess(status) && !truncated ? { bytes, contentType: headers['content-type'] } : undefined;
    } catch (error) {
      if (error instanceof PageError) return undefined;
      throw error;
    }
  }

  async function load(url: string): Promise<LoadedPage> {
    const answer = await service.source({ url }, { patient: true });
    if (answer.problem) throw new InputError(answer.problem.message);
    return { source: answer.source, loadAsset };
  }

  return {
    remote: true,
    pages: (urls = []) => urls.map((url) => ({ id: url, load: () => load(url) })),
    close: () => service.close(),
  };
}
