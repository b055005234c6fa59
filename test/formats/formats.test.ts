import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packAnalysis, unpackAnalysis } from '../../analysis/formats/stored.ts';
import { analyse, toChunks, toMarkdown } from '../../analysis/index.ts';
import { countWords } from '../../analysis/text/words.ts';

const outlineOf = (...lines) => ({
  title: 'Mills',
  meta: {},
  lines: lines.map((line) => ({ kind: 'text', block: 'paragraph', parent: -1, listDepth: 0, ...line })),
});
const heading = (text, parent = -1) => ({
  kind: 'heading',
  block: 'heading',
  text,
  parent,
  anchor: text.toLowerCase(),
});

test('Markdown keeps headings, lists, tables, quotes and code', () => {
  const row = (cells, labels) => ({ block: 'table-row', text: cells.join(' | '), cells, labels, parent: 1 });
  const page = outlineOf(
    heading('Water'),
    heading('Tides', 0),
    { block: 'list-item', text: 'Open the gate', ordinal: 1, listDepth: 1 },
    { block: 'list-item', text: 'slowly', listDepth: 2 },
    { block: 'list-item', text: 'Wait', ordinal: 2, listDepth: 1 },
    row(['Tide', 'Height']),
    row(['spring|neap', '4 m'], ['Tide', 'Height']),
    { block: 'quote', text: 'Time and tide.' },
    { block: 'code', text: 'open()\n```\nwait()' },
  );
  expect(toMarkdown(page).split('\n\n')).toEqual([
    '# Mills',
    '## Water',
    '### Tides',
    '1. Open the gate\n   - slowly\n2. Wait',
    '| Tide | Height |\n| --- | --- |\n| spring\\|neap | 4 m |',
    '> Time and tide.',
    '````\nopen()\n```\nwait()\n````',
  ]);
});

test.each([
  ['<script>go()</script>', '\\<script>go()\\</script>'],
  ['![a](b) *c* _d_ snake_case &amp;', '!\\[a\\](b) \\*c\\* \\_d\\_ snake_case \\&amp;'],
  ['# no heading', '\\# no heading'],
  ['1984. A year', '1984\\. A year'],
])('the text %s stays text in Markdown', (text, written) => {
  expect(toMarkdown(outlineOf({ text }))).toBe(`# Mills\n\n${written}`);
});

test('passages carry their heading paths and anchors, and cross no heading', () => {
  const page = outlineOf(
    { text: 'An opening.' },
    heading('Water'),
    heading('Tides', 1),
    { text: 'They come twice a day.', parent: 2, anchor: 'tides' },
    { text: 'They are free. They are late by an hour each day.', parent: 2, anchor: 'late' },
    heading('Stones'),
  );
  expect(toChunks(page, 9)).toEqual([
    { path: [], text: 'An opening.', words: 2 },
    { path: ['Water', 'Tides'], anchor: 'tides', text: 'They come twice a day.\nThey are free.', words: 8 },
    { path: ['Water', 'Tides'], anchor: 'late', text: 'They are late by an hour each day.', words: 8 },
    { path: [], anchor: 'stones', text: 'Stones', words: 1 },
  ]);
});

test('passages lose nothing and keep to their length, in any script', () => {
  const text = fc.string({
    unit: fc.constantFrom('tide ', 'Mill. ', '潮', '水車。', '🌊', 'a'),
    minLength: 1,
    maxLength: 60,
    size: 'max',
  });
  const line = fc.record({ text: text.map((words) => words.trim()), block: fc.constantFrom('paragraph', 'code') });
  const lettersOf = (items) => items.map((item) => item.text.replace(/\s/g, '')).join('');
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 2, max: 30 }), (lines, most) => {
      const chunks = toChunks(outlineOf(...lines), most);
      expect(lettersOf(chunks)).toBe(lettersOf(lines));
      for (const chunk of chunks) expect(countWords(chunk.text)).toBeLessThanOrEqual(most);
    }),
  );
});

test('a stored analysis comes back whole; a damaged or later one is refused', async () => {
  const page = await analyse('<h1>Mühlen</h1><h2 id="a">潮</h2><p>The pond fills twice a day.</p>');
  expect(unpackAnalysis(packAnalysis(page))).toEqual(page);
  expect(() => unpackAnalysis(packAnalysis(page).subarray(0, 30))).toThrow('damaged');
  expect(() => unpackAnalysis(gzipSync('{"version":99,"outline":{}}'))).toThrow('later Skimtree');
});
