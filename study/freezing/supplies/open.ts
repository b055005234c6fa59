import { collectionSupply } from './collection.ts';
import { providerSupply } from './providers.ts';
import { runSupply } from './run.ts';
import type { Supply, SupplyRequest } from './types.ts';
import { urlSupply } from './urls.ts';

/** The source of pages that a study file names. What is wrong with it is refused here, before anything is stored. */
export function openSupply(request: SupplyRequest): Promise<Supply> {
  const { pages } = request.parsed.definition;
  if (pages.providers) return providerSupply(request);
  if (pages.urls) return urlSupply(request);
  return pages.run ? runSupply(request) : collectionSupply(request);
}
