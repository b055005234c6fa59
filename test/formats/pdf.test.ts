import { expect, test } from 'vitest';
import { analyse, extract, outline } from '../../analysis/index.ts';
import { makePdf, MILL_PDF } from '../helpers/pdf.ts';

const prose = (n) => [
  { text: `The miller opens sluice ${'abcdefg'[n]} when the tide has fallen below the wheel, and`, gap: 8 },
  { text: 'shuts it again as soon as the returning water begins to drag at the paddles.' },
];

test('a PDF gives its title, its sections and whole paragraphs, with their pages as anchors', async () => {
  const { title, sections } = await outline(MILL_PDF);
  expect(title).toBe('Tide mills of the estuary');
  expect(sections.map(({ text, anchor }) => [text, anchor])).toEqual([
    ['The pond', 'page=1'],
    ['The wheel', 'page=1'],
  ]);
  expect(sections[0].children.map(({ text }) => text)).toEqual([
    'The rising tide fills a pond behind the mill through a gate that the ebb pushes shut again, so that the water is held until the miller needs it.',
  ]);
});

test('smaller headings nest under larger ones, and a formula is no heading', async () => {
  const heading = (text, size) => ({ text, size, bold: true, gap: 14 });
  const page = [heading('Handbook', 24), heading('Water', 16), heading('Sluices', 10), ...prose(0)];
  const { sections } = await outline(
    makePdf([page, [heading('P = mgh', 16), ...prose(1), heading('Stones', 16), ...prose(2)]]),
  );
  expect(sections.map(({ text }) => text)).toEqual(['Water', 'Stones']);
  expect(sections[0].children).toMatchObject([{ kind: 'heading', text: 'Sluices' }]);
  expect(sections[1].anchor).toBe('page=2');
});

test('running heads and page numbers go, and a sentence runs on over pages and columns', async () => {
  const bodies = [
    [...prose(0), { text: 'A broken paddle is mended at low water with oak from the', gap: 8 }],
    [
      { text: 'wood above the village, which is well-seasoned and very hard-', gap: 8 },
      { text: 'ened by salt. Only well-', x: 320, y: 786 },
      { text: 'seasoned wood will do.', x: 320 },
    ],
    prose(1),
  ];
  const pages = bodies.map((body, i) => [
    { text: `Mill handbook, page ${i + 1}`, y: 800 },
    ...body,
    { text: `${i + 1}`, y: 30 },
  ]);
  const { text } = await extract(makePdf(pages));
  expect(text).toContain(
    'oak from the wood above the village, which is well-seasoned and very hardened by salt. Only well-seasoned wood',
  );
  expect(text).not.toMatch(/handbook|\d/);
});

test('a PDF with more pages than are read is marked as cut', async () => {
  const { lines, truncated } = await analyse(makePdf([prose(0), prose(1)]), { pdfPages: 1 });
  expect([lines.length, truncated]).toEqual([1, true]);
});

test('a PDF without text, or a damaged one, is named as such', async () => {
  await expect(outline(makePdf([[]]))).rejects.toThrow('This PDF has no text');
  await expect(outline(MILL_PDF.subarray(0, 90))).rejects.toThrow('This PDF is damaged');
});

test("the file's outline says which lines are headings, and contents and running heads are none", async () => {
  const names = ['The pond', 'The wheel', 'The stones'];
  const contents = names.map((name, i) => ({ text: `${name} . . . . . . . . ${i + 2}`, bold: true, gap: 8 }));
  const chapters = names.map((name, i) => [
    { text: `${name} ${i + 2}`, bold: true, y: 800 },
    { text: `${i + 1} ${name}`, gap: 30 },
    ...prose(i),
    { text: 'Take care', bold: true, gap: 14 },
    ...prose(i + 3),
  ]);
  const bookmarks = names.map((name, i) => [name, i + 1]);
  const { lines } = await analyse(
    makePdf([[{ text: 'Mill handbook', size: 24 }, ...contents], ...chapters], bookmarks),
  );
  expect(lines.filter(({ text }) => /pond|The wheel|stones/.test(text))).toMatchObject(
    names.map((name, i) => ({ kind: 'heading', text: `${i + 1} ${name}`, anchor: `page=${i + 2}` })),
  );
  expect(lines.filter(({ kind }) => kind === 'heading')).toHaveLength(3);
});
