import { deserialize, serialize } from 'node:v8';
import { seededRandom } from '../../analysis/numbers.ts';
import { toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { structureByRules } from '../../analysis/structure/rules.ts';
import type { Outline } from '../../analysis/structure/types.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { summarize } from '../../analysis/summary/summarize.ts';
import { loadSummaryModel } from '../../analysis/summary/tree/model.ts';
import type { Row } from '../measure.ts';

const STOP_WORDS = 'the of and to a in is that for with'.split(' ');
const SENTENCE_WORDS = 20;
const SECTION_SENTENCES = 10;

const random = seededRandom('summary');

/** Common words come more often than rare ones, as in real text. */
function phrase(vocabulary: string[], length: number): string {
  const word = (): string =>
    random() < 0.35
      ? STOP_WORDS[Math.floor(random() * STOP_WORDS.length)]
      : vocabulary[Math.floor(vocabulary.length ** random()) - 1];
  return Array.from({ length }, word).join(' ');
}

function article(vocabulary: string[], words: number): string {
  const sentence = (): string => `The ${phrase(vocabulary, 10)}, ${phrase(vocabulary, SENTENCE_WORDS - 11)}.`;
  const section = (): string =>
    `<h2>${phrase(vocabulary, 3)}</h2><p>${Array.from({ length: SECTION_SENTENCES }, sentence).join(' ')}</p>`;
  return Array.from({ length: words / SENTENCE_WORDS / SECTION_SENTENCES }, section).join('');
}

function outlineOf(html: string): Outline {
  const page = readPage({ bytes: Buffer.from(`<article>${html}</article>`), contentType: 'text/html; charset=utf-8' });
  return toOutline(page, structureByRules(page));
}

/** The median of the second half of the runs, once the code is compiled. */
function milliseconds(runs: number, work: (run: number) => unknown): number {
  const times = Array.from({ length: runs }, (_, run) => {
    const start = performance.now();
    work(run);
    return performance.now() - start;
  }).slice(runs >> 1);
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const show = (time: number): string => `${time.toFixed(2)} ms`;

export async function run(): Promise<Row[]> {
  const rows: Row[] = [
    { work: "Loading the summary's model", result: show(milliseconds(1, () => loadSummaryModel())) },
  ];
  const vocabulary = loadSummaryModel()
    .rarity.join('')
    .match(/[a-z]{4,}/g)!;
  const queries = Array.from({ length: 600 }, () => phrase(vocabulary, 4));

  const outline = outlineOf(article(vocabulary, 2000));
  const page = prepare(outline);
  const query = milliseconds(queries.length, (turn) => summarize(page, { query: queries[turn] }));
  const paper = milliseconds(200, (turn) => summarize(page, { query: queries[turn], method: 'paper' }));
  rows.push(
    { work: 'Preparing a page of 2,000 words', result: show(milliseconds(300, () => prepare(outline))) },
    {
      work: 'A new query on that page',
      result: show(query),
      peer: `the paper's method, ${show(paper)}`,
      ratio: `${(paper / query).toFixed(1)}x`,
    },
    {
      work: `Copying it between threads (${serialize(page).length >> 10} KB)`,
      result: show(milliseconds(100, () => deserialize(serialize(page)))),
    },
  );

  const shapes: Record<string, (words: number) => string> = {
    'An article': (words) => article(vocabulary, words),
    'One endless paragraph': (words) => `<p>${phrase(vocabulary, words)}</p>`,
    'Chinese without punctuation': (words) => `<p>${'港口的渔船很多'.repeat(words / 4)}</p>`,
  };
  for (const [shape, make] of Object.entries(shapes)) {
    const [small, large] = [20_000, 200_000].map((words) => {
      const long = outlineOf(make(words));
      return milliseconds(4, (turn) => summarize(prepare(long), { query: `${queries[turn]} 渔船` }));
    });
    rows.push({
      work: `${shape} of 200,000 words, prepared and summarised`,
      result: show(large),
      peer: `a tenth of it, ${show(small)}`,
      ratio: `${(large / small).toFixed(1)}x the time`,
    });
  }
  return rows;
}
