import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { seededRandom } from '../../analysis/numbers.ts';
import { termsOf } from '../../analysis/text/tokens.ts';
import { Collections } from '../../search/collections/collections.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { type Row, scratchFolder, usageOf } from '../measure.ts';

const PAGES = Number(process.env.BENCH_PAGES ?? 5000);
const PAGE_WORDS = Number(process.env.BENCH_PAGE_WORDS ?? 400);
const VOCABULARY = 200_000;
const QUERIES = 30;
const STOP_WORDS = 'the of and a to in is that for it as with was on be by at this from or'.split(' ');

let random = seededRandom('collection');

const MADE_UP = Array.from({ length: VOCABULARY }, (_, rank) =>
  [...rank.toString(20)].map((digit) => 'bdkmv'[parseInt(digit, 20) % 5] + 'aiou'[parseInt(digit, 20) % 4]).join(''),
);

/** A word between two ranks, by Zipf's law. Past the stop words they are made up. */
function word(from = 1, to = VOCABULARY): string {
  const rank = Math.floor(from * (to / from) ** random());
  return STOP_WORDS[rank - 1] ?? `${MADE_UP[rank]}x`;
}

/** With one letter changed. */
function mistyped(): string {
  const right = word(1000, 20_000);
  const at = Math.floor(random() * right.length);
  return `${right.slice(0, at)}e${right.slice(at + 1)}`;
}

const words = (count: number, from?: number, to?: number): string =>
  Array.from({ length: count }, () => word(from, to)).join(' ');

function writePages(folder: string, count: number): void {
  const section = (): string =>
    `<h2>${words(3, 10)}</h2><p>The ${words(24)}. A ${words(24)}.</p><p>It ${words(46)}.</p>`;
  for (let page = 0; page < count; page++) {
    const site = join(folder, `site${page % 100}.example`);
    const title = words(5, 10);
    const main = Array.from({ length: Math.ceil(PAGE_WORDS / 100) }, section).join('');
    mkdirSync(site, { recursive: true });
    writeFileSync(
      join(site, `${page}.html`),
      `<html lang="en"><title>${title}</title><main><h1>${title}</h1>${main}</main>`,
    );
  }
}

function timeIndexing(work: string, folder: string, data: string): Row {
  const { seconds, cpuSeconds, peakMb } = usageOf(['index', folder, '--collection', 'bench', '--data', data]);
  const fileMb = statSync(collectionFile(data, 'bench')).size / 2 ** 20;
  return {
    work,
    result: `${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s CPU), peak ${peakMb.toFixed(0)} MB, file ${fileMb.toFixed(0)} MB`,
  };
}

/** The median and the worst CPU time, which a busy machine changes little. */
async function timeEach(
  queries: string[],
  search: (query: string) => unknown,
): Promise<[median: number, worst: number]> {
  const times: number[] = [];
  for (const query of queries) {
    const start = process.cpuUsage();
    await search(query);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  return [times.sort((a, b) => a - b)[times.length >> 1], times.at(-1)!];
}

/** At 400 words a page, a word of rank 21 is in four pages of five, of rank 100 in one of four, of 1,000 in one of 30. */
const QUERY_KINDS: Record<string, () => string> = {
  'one ordinary word': () => word(100, 20_000),
  'three ordinary words': () => words(3, 100, 20_000),
  'a question of eight words': () => words(8),
  'a phrase, -word and site:': () => `"${words(2, 21, 200)}" -${word(21, 1000)} site:site7.example`,
  'one of the commonest words': () => word(21, 40),
  'four of the commonest words': () => words(4, 21, 60),
  'a mistyped word and a right one': () => `${mistyped()} ${word(100, 20_000)}`,
  'a stop word and an ordinary one': () => `the ${word(100, 20_000)}`,
};

const BEGINNINGS: Record<string, () => string> = {
  'one letter': () => word(21).slice(0, 1),
  'three letters': () => word(21).slice(0, 3),
  'four letters': () => word(21).slice(0, 4),
  'a word and three letters': () => `${word(21, 1000)} ${word(21).slice(0, 3)}`,
  'a mistyped word': mistyped,
};

async function timeSearches(data: string): Promise<Row[]> {
  random = seededRandom('queries');
  const collections = new Collections({ data });
  const database = new Sqlite(collectionFile(data, 'bench'), { readonly: true });
  const plain = database.prepare('SELECT rowid FROM text_terms(?) ORDER BY rank LIMIT 10');
  const search = (query: string): unknown => collections.search('bench', { query });
  // The CPU time of the first searches is mostly V8's compiling.
  for (const make of Object.values(QUERY_KINDS)) await timeEach(Array.from({ length: 5 }, make), search);
  for (const make of Object.values(BEGINNINGS)) await collections.suggest('bench', make());
  const rows: Row[] = [];
  for (const [kind, make] of Object.entries(QUERY_KINDS)) {
    const queries = Array.from({ length: QUERIES }, make);
    const [median, worst] = await timeEach(queries, search);
    const [peer] = await timeEach(queries, (query) => plain.all(termsOf(query).join(' OR ')));
    rows.push({
      work: `Ten results with snippets, ${kind}`,
      result: `${median.toFixed(0)} ms CPU, worst ${worst.toFixed(0)}`,
      peer: `FTS5's own ranking of any of the words, no snippets: ${peer.toFixed(1)} ms`,
      ratio: `${(peer / median).toFixed(1)}x`,
    });
  }
  for (const [kind, make] of Object.entries(BEGINNINGS)) {
    const typed = Array.from({ length: QUERIES }, make);
    const [median, worst] = await timeEach(typed, (text) => collections.suggest('bench', text));
    rows.push({ work: `Suggestions for ${kind}`, result: `${median.toFixed(1)} ms CPU, worst ${worst.toFixed(0)}` });
  }
  rows.push({ work: 'Memory after these searches', result: `${(process.memoryUsage.rss() / 2 ** 20).toFixed(0)} MB` });
  database.close();
  await collections.close();
  return rows;
}

/**
 * Generated pages. BENCH_PAGES and BENCH_PAGE_WORDS set how many and how long. In a BENCH_FOLDER they are kept, and the
 * next run only times the searches.
 */
export async function run(): Promise<Row[]> {
  const root = process.env.BENCH_FOLDER ?? scratchFolder();
  const index = (count: number): Row => {
    writePages(join(root, `pages-${count}`), count);
    return timeIndexing(
      `Index ${count} pages of ${PAGE_WORDS} words`,
      join(root, `pages-${count}`),
      join(root, `data-${count}`),
    );
  };
  const data = join(root, `data-${PAGES}`);
  if (existsSync(data)) return timeSearches(data);
  const rows = [index(Math.ceil(PAGES / 10)), index(PAGES)];
  rows.push(timeIndexing('Index them again, unchanged', join(root, `pages-${PAGES}`), data));
  return [...rows, ...(await timeSearches(data))];
}
