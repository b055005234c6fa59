import { summarize } from '../../analysis/index.ts';
import type { Row } from '../measure.ts';

const repeat = (count: number, part: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => part(i)).join('');
const sentence = (i: number): string =>
  `The wheel of mill ${i} turns for ${i % 7} hours after the tide has left the pond. `;

/** Pages that are extreme in one way each, by their size. */
const PAGES: Record<string, (size: number) => string> = {
  'deep nesting': (size) => repeat(size, (i) => `<div><b>${sentence(i)}`),
  'many sections': (size) => repeat(size, (i) => `<h${2 + (i % 3)}>Mill ${i}</h${2 + (i % 3)}><p>${sentence(i)}</p>`),
  'many style rules': (size) =>
    `<style>${repeat(size, (i) => `.c${i} p,div .c${i}{font-size:${10 + (i % 9)}px}`)}</style>${repeat(size, (i) => `<div class=c${i}><p>${sentence(i)}</p></div>`)}`,
  'one endless paragraph': (size) => `<p>${repeat(size, (i) => `<i>${sentence(i)}</i>`)}`,
  'one endless word': (size) => `<p>${'millwheel'.repeat(size * 8)}`,
  'Chinese without punctuation': (size) => `<p>${'潮汐磨坊在涨潮时把海水存进池塘退潮以后再放水推动水轮'.repeat(size)}`,
  'one long table': (size) =>
    `<table><tr><th>Mill<th>Hours${repeat(size, (i) => `<tr><td>Mill ${i}<td>${sentence(i)}`)}`,
  'stray end tags': (size) => `${'<span>'.repeat(300)}${repeat(size, (i) => `</i></div>${sentence(i)}<br>`)}`,
};

const SIZE = 3000;

const ROUNDS = 3;

async function meanMilliseconds(bytes: Uint8Array, times: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < times; i++) await summarize(bytes, { query: 'tide wheel 水轮' });
  return (performance.now() - start) / times;
}

/**
 * One large page takes turns with ten small ones. The best of single small pages would be one that happened to fall
 * between two garbage collections, and so paid for none.
 */
export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, make] of Object.entries(PAGES)) {
    const [large, small] = [Buffer.from(make(10 * SIZE)), Buffer.from(make(SIZE))];
    let [tenfold, plain] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      tenfold = Math.min(tenfold, await meanMilliseconds(large, 1));
      plain = Math.min(plain, await meanMilliseconds(small, 10));
    }
    rows.push({
      work: `Bytes to summary: ${name}, ${(large.length / 1e6).toFixed(1)} MB`,
      result: `${tenfold.toFixed(0)} ms`,
      peer: `a tenth of it, ${plain.toFixed(1)} ms`,
      ratio: `${(tenfold / plain).toFixed(1)}x the time`,
    });
  }
  return rows;
}
