import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../files/package-path.ts';
import { inOrder } from '../workers/in-order.ts';
import { renderAnswer } from './pages/summary-slot.ts';
import type { Services } from './services.ts';

/** More gain little, since real pages differ from these, and they would compete with a search that comes at once. */
const PAGES_A_THREAD = 60;
/** As the last of a page of results, so that any real work goes first. */
const PRIORITY = 20;
const QUERIES = ['how much does it cost', 'when to go', 'ferry', 'what the first step is', 'default time'];

/**
 * V8 compiles code only once it has run for a while, and for each thread apart, so a new server's first search would take
 * ten times as long as its later ones. Summarising the example pages has much of that done before anyone waits.
 */
export async function rehearse({ pages, settings }: Services): Promise<void> {
  const folder = packagePath('examples/pages');
  const sources = readdirSync(folder).map((name) => ({ bytes: readFileSync(`${folder}/${name}`) }));
  const turns = Array.from({ length: PAGES_A_THREAD * settings.workers }).keys();
  await inOrder(turns, 2 * settings.workers, async (turn) => {
    const stored = { key: `rehearsal ${turn}`, load: async () => sources[turn % sources.length] };
    const request = { query: QUERIES[turn % QUERIES.length], quoted: true, priority: PRIORITY };
    renderAnswer({ url: '/' }, await pages.summarize({ stored }, request), { href: '/', lines: 6 });
  });
}
