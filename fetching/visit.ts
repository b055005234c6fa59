import type { Obstacle } from '../analysis/obstacles/find.ts';
import type { FetchedPage, Fetcher, PageFetch } from './fetcher.ts';
import { PageError, problemOf } from './problems.ts';

/**
 * Fetches the page that an address leads to. `examine` reads each page on the way: a meta refresh is followed like a
 * redirect, within the same deadline and number of hops, and a wall becomes a PageError.
 */
export async function visit<Result extends { obstacle?: Obstacle }>(
  fetcher: Fetcher,
  address: string,
  options: PageFetch,
  examine: (page: FetchedPage) => Promise<Result>,
): Promise<{ fetched: FetchedPage; result: Result }> {
  let next = { address, redirects: 0, deadlineMs: fetcher.deadlineMs };
  for (;;) {
    const startedAt = performance.now();
    const fetched = await fetcher.fetchPage(next.address, { ...options, ...next });
    const deadlineMs = next.deadlineMs - (performance.now() - startedAt);
    const result = await fetcher.holding(fetched, examine(fetched));
    const { obstacle } = result;
    if (!obstacle || obstacle.kind === 'teaser') return { fetched, result };
    if (obstacle.kind !== 'refresh') throw new PageError({ ...problemOf(obstacle.kind), ...obstacle });
    next = { address: obstacle.target, redirects: fetched.redirects + 1, deadlineMs };
  }
}
