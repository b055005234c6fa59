import { expect, test } from 'vitest';
import { outlineOf } from '../../analysis/analyse.ts';
import { readPage } from '../../analysis/read/read.ts';
import { MAX_SENTENCES } from '../../analysis/summary/limits.ts';
import { prepare } from '../../analysis/summary/prepare.ts';
import { textOf } from '../../analysis/summary/prepared-page.ts';

test('past the limit on sentences, a page is taken in longer parts and loses no word', () => {
  const html = `${`<p>${'Ebb. '.repeat(0.4 * MAX_SENTENCES)}`.repeat(3)}Flood.`;
  const page = prepare(outlineOf(readPage({ bytes: Buffer.from(html) })));
  expect(page.count).toBeLessThan(1.01 * MAX_SENTENCES);
  expect(page.passages.words.reduce((sum, words) => sum + words)).toBe(1.2 * MAX_SENTENCES + 1);
  expect(textOf(page, page.count - 1)).toMatch(/Flood\.$/);
});
