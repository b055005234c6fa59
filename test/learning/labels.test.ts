import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatLabels, hashLine, labelsFromStructure, structureFromLabels } from '../../analysis/labels/labels.ts';
import {
  goldOf,
  labelledStructure,
  readLabelledSet,
  readLabelledSource,
} from '../../training/labels/labelled-pages.ts';
import { scratchFolder } from '../helpers/cli.ts';

const unitsOf = (...texts) => texts.map((text) => ({ text }));
const units = unitsOf('Home', 'Kites', 'Making one', 'Notes', 'Cut the sail.', 'Flying', 'Notes', 'Face the wind.');
const structure = {
  roles: ['clutter', 'headline', 'heading', 'heading', 'text', 'heading', 'heading', 'text'],
  parents: [-1, -1, -1, 2, 3, -1, 5, 6],
};

function labelFile(text) {
  const path = join(scratchFolder(), 'mine.jsonl');
  writeFileSync(path, text);
  return path;
}
const pageWith = (...lines) => JSON.stringify({ source: 'a.html', lines });

describe('labels', () => {
  it('keep the hashes that stored files hold', () => {
    // The start of the SHA-256 of "abc".
    expect(['abc', 'A | B | c.', ' ａbc'].map(hashLine)).toEqual(Array(3).fill('ba7816bf8f01'));
    expect(hashLine('***')).not.toBe(hashLine('---'));
  });

  it('give back any structure', () => {
    const line = fc.record({
      text: fc.constantFrom('a', 'b', 'c'),
      role: fc.constantFrom('clutter', 'heading', 'text'),
      pick: fc.nat(),
    });
    fc.assert(
      fc.property(fc.array(line, { maxLength: 15 }), (lines) => {
        const roles = lines.map(({ role }) => role);
        const parents = lines.map(({ role, pick }, i) => {
          const choices = [-1, ...[...roles.keys()].filter((j) => j < i && roles[j] === 'heading')];
          return role === 'clutter' ? -1 : choices[pick % choices.length];
        });
        expect(structureFromLabels(lines, labelsFromStructure(lines, { roles, parents }))).toEqual({
          roles,
          parents,
          unmatched: [],
        });
      }),
    );
  });

  it('survive another splitting of the page', async () => {
    const text = formatLabels([{ id: 'kites', source: 'kites.html', lines: labelsFromStructure(units, structure) }]);
    const [page] = await readLabelledSet(labelFile(text));
    const resplit = unitsOf(
      'Ho',
      'me',
      'KITES',
      'Making one:',
      'Notes',
      'Cut',
      'the sail.',
      'Flying',
      'Notes',
      'Face the wind',
    );
    expect(labelledStructure(page, resplit)).toMatchObject({
      parents: [-1, -1, -1, -1, 3, -1, -1, -1, 7, 8],
      unmatched: { length: 1 },
    });
    expect(() => labelledStructure(page, unitsOf('Another', 'page'))).toThrow(
      'line 1: 7 of the 7 labelled lines are not in',
    );
    const gold = goldOf(page, units);
    expect(gold.title).toBe('Kites');
    expect(gold.headings.map(({ level }) => level)).toEqual([1, 2, 3, 2, 3]);
    expect(gold.mainText).toMatch(/^Making one\n.*wind\.$/s);
  });

  it('may be typed by hand, and saved by Windows', async () => {
    const typed = pageWith(
      { text: 'Flying', role: ' Heading', level: '1' },
      { text: 'Notes', occurrence: 2, role: 'TEXT', level: null },
    );
    const [page] = await readLabelledSet(labelFile(Buffer.from(`\ufeff\r\n${typed}\r\n\r\n`, 'utf16le')));
    expect(labelledStructure(page, units).parents).toEqual([-1, -1, -1, -1, -1, -1, 5, -1]);
  });

  it('are read from a folder of texts and packed pages', async () => {
    const folder = join(scratchFolder(), 'news');
    mkdirSync(join(folder, 'pages'), { recursive: true });
    writeFileSync(join(folder, 'pages/7.html.gz'), gzipSync('<p>Hello'));
    writeFileSync(
      join(folder, 'gold.jsonl'),
      '{"id":7,"lines":[{"text":"A","level":1},{"text":"b"}]}\n{"id":8,"mainText":"c"}',
    );
    const [first, second] = await readLabelledSet(folder);
    expect(first).toMatchObject({ id: '7', set: 'news', headings: [{ text: 'A', level: 1 }] });
    expect(String((await readLabelledSource(first)).bytes)).toBe('<p>Hello');
    await expect(readLabelledSource(second)).rejects.toThrow(/gold.jsonl, line 2: .*There is no file/);
  });

  it.each([
    ['{"source": "a.html",', 'this is not JSON'],
    ['{"lines": []}', '"source" must give the path'],
    ['{"source": "https://example.org/"}', 'labels hold only for the page as it was'],
    ['{"version": 2, "source": "a.html"}', 'version: is from a later release'],
    ['{"source": "first.html"}', 'the page "first.html" is labelled already'],
    [pageWith({ hash: 'xyz', role: 'text' }), 'lines[0].hash: must be 12 hexadecimal digits'],
    [pageWith({ role: 'text' }), 'lines[0]: needs a "hash" or a "text"'],
    [pageWith({ text: 'a', role: 'title' }), 'lines[0].role: must be one of headline, heading, text, clutter'],
    [pageWith({ text: 'a', role: 'text' }, { text: 'b' }), 'lines[1]: needs a "role"'],
    [pageWith({ text: 'a', role: 'text', parent: {} }), 'lines[0].parent'],
    [pageWith({ text: 'a', role: 'heading' }), 'lines[0]: needs a "level" or a "parent"'],
    [pageWith({ text: 'a', role: 'heading', levle: 1 }), 'lines[0]: Unrecognized key: "levle"'],
    [pageWith({ text: 'a', role: 'text' }, { text: 'A', role: 'text' }), 'lines[1]: names the same line'],
    [
      pageWith({ text: 'a', role: 'text', parent: { text: 'b' } }),
      'lines[0]: has a "parent" that is not an earlier heading',
    ],
    [pageWith({ text: 'a', role: 'headline' }, { text: 'b', role: 'headline' }), 'lines[1]: is a second headline'],
  ])('name file, line and cause for %s', async (line, cause) => {
    const path = labelFile(`{"source": "first.html", "mainText": ""}\n\n${line}\n`);
    await expect(readLabelledSet(path)).rejects.toThrow(`${path}, line 3: ${cause}`);
  });
});

it('labels outlive a change to the words that code, rows and marked lines are put into', () => {
  const before = ['Menu', 'Gates', '1open()', 'Oak | 4', 'Elm | 5', 'Built in 19201', 'Ponds', 'Deep.', 'Tel | 1'];
  const roles = ['clutter', 'heading', 'text', 'text', 'text', 'text', 'heading', 'text', 'clutter'];
  const labels = labelsFromStructure(
    before.map((text) => ({ text })),
    { roles, parents: [-1, -1, 1, 1, 1, 1, -1, 6, -1] },
  );
  const now = [
    { text: 'Menu' },
    { text: 'Gates' },
    { text: 'open()', block: 'code' },
    { text: 'Oak Elm | 4 5', block: 'table-row' },
    { text: 'Built in 1920', edits: [{ start: 13, end: 13 }] },
    { text: 'Ponds' },
    { text: 'Deep.' },
    { text: 'Tel | 1', block: 'table-row' },
  ];
  expect(structureFromLabels(now, labels)).toEqual({
    roles: ['clutter', 'heading', 'text', 'text', 'text', 'heading', 'text', 'clutter'],
    parents: [-1, -1, 1, 1, 1, -1, 5, -1],
    unmatched: [],
  });
});
