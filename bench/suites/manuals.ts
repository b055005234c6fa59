import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Collections } from '../../search/collections/collections.ts';
import { type Row, scratchFolder, usageOf } from '../measure.ts';
import { copyPages, type KnownQuery, type Manual, MANUALS, queriesOf, QUERY_KINDS } from '../search/manuals.ts';
import { indexWithPagefind, openPagefind } from '../search/pagefind.ts';

type Search = (query: string) => Promise<string[]>;

/** The mean reciprocal rank of a right page for each kind of query, and the median CPU time of a search. */
async function measure(queries: KnownQuery[], search: Search): Promise<{ ranks: string; ms: number }> {
  const outcomes: { kind: string; reciprocal: number; ms: number }[] = [];
  for (const { query, kind, pages } of queries) {
    const start = process.cpuUsage();
    const rank = 1 + (await search(query)).findIndex((page) => pages.includes(page));
    const { user, system } = process.cpuUsage(start);
    outcomes.push({ kind, reciprocal: rank && 1 / rank, ms: (user + system) / 1000 });
  }
  const ranks = QUERY_KINDS.map((kind) => {
    const ofKind = outcomes.filter((outcome) => outcome.kind === kind);
    const sum = ofKind.reduce((total, { reciprocal }) => total + reciprocal, 0);
    return ofKind.length > 0 ? (sum / ofKind.length).toFixed(3) : 'none';
  });
  return { ranks: ranks.join(' / '), ms: outcomes.sort((a, b) => a.ms - b.ms)[outcomes.length >> 1].ms };
}

async function compare(manual: Manual, root: string): Promise<Row[]> {
  const { name } = manual;
  const scratch = scratchFolder();
  const [pages, data, bundle] = ['pages', 'data', 'pagefind'].map((part) => join(scratch, part));
  copyPages(manual, root, pages);
  const { cpuSeconds } = usageOf(['index', pages, '--collection', name, '--data', data]);
  const peerSeconds = indexWithPagefind(pages, bundle);

  const queries = queriesOf(manual, root);
  const collections = new Collections({ data });
  const ours = await measure(queries, async (query) =>
    (await collections.search(name, { query })).hits.map(({ stored }) => stored!.path),
  );
  await collections.close();
  const pagefind = await openPagefind(bundle);
  const peer = await measure(queries, pagefind.search);
  pagefind.close();
  return [
    { work: `${name}: MRR of names / phrases / typos`, result: ours.ranks, peer: `Pagefind: ${peer.ranks}` },
    {
      work: `${name}: indexing`,
      result: `${cpuSeconds.toFixed(1)} s CPU`,
      peer: `Pagefind: ${peerSeconds.toFixed(1)} s`,
      ratio: `${(peerSeconds / cpuSeconds).toFixed(1)}x`,
    },
    {
      work: `${name}: ten results with snippets, median`,
      result: `${ours.ms.toFixed(0)} ms CPU`,
      peer: `Pagefind: ${peer.ms.toFixed(0)} ms`,
      ratio: `${(peer.ms / ours.ms).toFixed(1)}x`,
    },
  ];
}

/** Searches manuals for the entries of their own indexes, beside Pagefind. BENCH_MANUALS names some of them. */
export async function run(root = '/usr/share/doc'): Promise<Row[]> {
  const rows: Row[] = [];
  for (const manual of MANUALS.filter(({ name }) => process.env.BENCH_MANUALS?.includes(name) ?? true)) {
    if (existsSync(join(root, manual.folder))) rows.push(...(await compare(manual, root)));
    else rows.push({ work: manual.name, result: `not installed in ${join(root, manual.folder)}` });
  }
  return rows;
}
