import { expect, test } from 'vitest';
import { toMarkdown } from '../../analysis/formats/markdown.ts';
import { analyse, extract, outline } from '../../analysis/index.ts';

const AS_MARKDOWN = { contentType: 'text/markdown' };
const textOf = async (markdown) => (await extract(`# Ferry\n\n## Use\n\n${markdown}`, AS_MARKDOWN)).text.slice(4);

test('front matter gives facts, a comment in a fence is code, and a table keeps its columns', async () => {
  const markdown = [
    '---\ntitle: "Ferry guide"\ndate: 2024-03-09\ntags:\n  - boats\n---',
    '## Book a seat',
    '```sh\n# one way\nbook isle\n```',
    '| Route | Adult | Child |\n|---|--:|---|\n| Isle | | 4 |',
  ].join('\n\n');
  expect(await outline(markdown.replaceAll('\n', '\r\n'), AS_MARKDOWN)).toMatchObject({
    title: 'Ferry guide',
    facts: { published: '2024-03-09' },
    sections: [
      {
        text: 'Book a seat',
        anchor: 'book-a-seat',
        children: [
          { block: 'code', text: '# one way\nbook isle' },
          { cells: ['Route', 'Adult', 'Child'] },
          { cells: ['Isle', '', '4'], labels: ['Route', 'Adult', 'Child'] },
        ],
      },
    ],
  });
});

test.each([
  ['> [!NOTE]\n> Bring a coat.', 'Note\nBring a coat.'],
  [':::tip Weather\nBring a coat.\n:::', 'Weather\nBring a coat.'],
  [
    '=== "Bus"\n\n    Take the *41*.\n\n=== "Train"\n    Change once.\n\nOr walk.',
    'Bus\nTake the 41.\nTrain\nChange once.\nOr walk.',
  ],
  ['!!! note\nNot indented.', 'Note\nNot indented.'],
  ['```\n:::tip\nimport a from "a";\n```', ':::tip\nimport a from "a";'],
  ['import Tabs from "@theme/Tabs";\n\nSail.', 'Sail.'],
  ['It is $2*3*4$, or $5 to *$6*.', 'It is $2*3*4$, or $5 to $6.'],
  ['Run book <route> for a List<Seat>, <kbd>now</kbd>.', 'Run book <route> for a List<Seat>, now.'],
  ['Since 1887[^a].\n\n[^a]: By the book.', 'Since 1887.\nBy the book.'],
])('%j reads as %j', async (markdown, text) => {
  expect(await textOf(markdown)).toBe(text);
});

test('a Markdown file that is served as plain text is known by its address', async () => {
  const read = (url) => extract('# Ferry\n\nA **fast** boat.', { contentType: 'text/plain', url });
  expect((await read('https://code.example/README.md?raw=1')).text).toBe('A fast boat.');
  expect((await read('https://code.example/notes.txt')).text).toContain('**fast**');
});

test('links come out absolute, and those that run a script come out as text', async () => {
  const html = `<base href="/guide/"><h1>Ferry</h1><p>The boat leaves the north quay at ten every night, and you can
    see <a href="fares (2024).html?a=1&amp;b=2">the fares</a> before you go or <a href=" JaVa\tScript:go()">book</a> a seat.`;
  const markdown = toMarkdown(await analyse(html, { url: 'https://ferry.example/x' }));
  expect(markdown).toContain(
    '[the fares](https://ferry.example/guide/fares%20\\(2024\\).html?a=1&b=2) before you go or book a',
  );
});

test('struck words stay struck, and tildes that are text stay text', async () => {
  const page = await analyse('# Ferry\n\nIt sails on ~~Monday~~ Friday.\n\nType \\~\\~ twice.', AS_MARKDOWN);
  expect(toMarkdown(page)).toBe('# Ferry\n\nIt sails on ~~Monday~~ Friday.\n\nType \\~\\~ twice.');
});
