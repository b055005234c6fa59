import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mainText, toOutline } from '../../analysis/outline.ts';
import { readPage } from '../../analysis/read/read.ts';
import { loadStructureMethod } from '../../analysis/structure-methods.ts';
import { explainStructure } from '../../analysis/structure/explain.ts';
import { decide, PASSES } from '../../analysis/structure/learned/decide.ts';
import { searchForHeadings } from '../../analysis/structure/learned/heading-features.ts';
import { findStructure } from '../../analysis/structure/learned/method.ts';
import { loadStructureModel } from '../../analysis/structure/learned/model.ts';
import { surveyPage } from '../../analysis/structure/learned/survey.ts';
import { numberingOf } from '../../analysis/structure/numbering.ts';
import { titleOf } from '../../analysis/structure/titles.ts';
import { alignContent } from '../../training/structure/align.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

const read = (html) => readPage({ bytes: Buffer.from(html) });
const prose = (n) =>
  `The wheel of mill number ${n} turns for some hours after the tide has left the pond, and then it rests.`;
const outlineOf = (html) => toOutline(read(html), findStructure(read(html)));
const parentsIn = ({ lines }) => lines.map((line) => [line.text, lines[line.parent]?.text]);

describe('the default method', () => {
  test('keeps a page of one short sentence', () => {
    expect(mainText(outlineOf('<p>The pond fills twice a day.'))).toBe('The pond fills twice a day.');
  });

  test.each([
    ['a clear page', '', 0.95, ['clutter', 'clutter']],
    ['an unclear page', '', 0.6, ['heading', 'text']],
    ['an unclear page of a shop', '<meta property="og:type" content="product">', 0.6, ['heading', 'clutter']],
  ])('a doubtful heading and a doubtful line on %s', (_, head, usualScore, roles) => {
    const paragraphs = Array.from({ length: 50 }, (_, n) => `<p>${prose(n)}`);
    const page = read(head + paragraphs.toSpliced(20, 0, '<h2>Ponds</h2>').join(''));
    const isDoubtful = (i) => i === 20 || i === 21;
    const scores = Float32Array.from(page.units, (_, i) => (isDoubtful(i) ? 0.3 : usualScore));
    const search = searchForHeadings(surveyPage(page, loadStructureModel().lexicon), scores);
    const headingScores = Float32Array.from(page.units, (_, i) => (i === 20 ? 0.35 : 0));
    expect(decide(search, headingScores, [PASSES['mark headings']]).roles.slice(20, 22)).toEqual(roles);
  });

  test("a note's label opens no section", () => {
    const html = `<h1>Mills</h1><h2>Ponds</h2><p>${prose(1)}</p><div class=note><h3>Note</h3><p>${prose(2)}</p></div><p>${prose(3)}`;
    expect(parentsIn(outlineOf(html)).at(-1)).toEqual([prose(3), 'Ponds']);
  });

  test('a byline is no heading, however bold', () => {
    const { lines } = outlineOf(`<h1>Mills</h1><h3>By Ada Miller</h3><p>${prose(1)}<p>${prose(2)}`);
    expect(lines.filter((line) => line.kind === 'heading')).toEqual([]);
  });

  test.each(['By: Ada Miller', 'Ada Miller | 5 min read', 'Figure 2. The sluice', 'Warning'])(
    '%s is no heading',
    (label) => {
      const sections = [label, 'Ponds', 'Gates'].map((name, n) => `<p><b>${name}</b><p>${prose(n)}`);
      const { lines } = outlineOf(`<h1>Mills</h1><p>${prose(9)}${sections.join('')}`);
      expect(lines.filter((line) => line.kind === 'heading').map((line) => line.text)).toEqual(['Ponds', 'Gates']);
    },
  );

  test('a sentence under the headline sums the page up, and heads nothing', () => {
    const html = `<h1>Mills</h1><h2>The tide did the work of grinding corn along this coast for six hundred years.</h2><p>${prose(1)}<h2>Ponds</h2><p>${prose(2)}`;
    expect(parentsIn(outlineOf(html)).slice(1)).toEqual([
      [prose(1), undefined],
      ['Ponds', undefined],
      [prose(2), 'Ponds'],
    ]);
  });

  test('the toggle of an accordion heads its panel, though it is a link', () => {
    const toggle = '<div><a href="#more" aria-controls="more" aria-expanded="false">Transcript</a></div>';
    const html = `<h1>Mills</h1><p>${prose(1)}${toggle}<div id=more><p>${prose(2)}<p>${prose(3)}</div>`;
    expect(parentsIn(outlineOf(html)).at(-1)).toEqual([prose(3), 'Transcript']);
  });

  test('a table of contents leaves no heading behind', () => {
    const names = ['Ponds', 'Gates', 'Wheels'];
    const contents = names.map((name) => `<li><a href="#${name}">${name}</a>`).join('');
    const sections = names.map((name, n) => `<h2 id=${name}>${name}</h2><p>${prose(n)}`).join('');
    const html = `<h1>Mills</h1><div><h2>On this page</h2><nav><ul>${contents}</ul></nav></div><p>${prose(9)}${sections}`;
    expect(parentsIn(outlineOf(html))[0]).toEqual([prose(9), undefined]);
  });

  test('terms are all terms, whatever their letters', () => {
    const terms = ['FULL', 'TRUNCATE', 'table_name'].map((term, n) => `<dt><b>${term}</b><dd>${prose(n)}`).join('');
    const { lines } = outlineOf(`<h1>Mills</h1><h2>Use</h2><p>${prose(9)}<h2>Options</h2><dl>${terms}</dl>`);
    expect(lines.flatMap((line) => line.defines ?? [])).toEqual(['FULL', 'TRUNCATE', 'table_name']);
  });

  test.each([
    ['Terms of hire', ['Repairs.', 'Payment.', 'Notice.']],
    ['Tips for millers', []],
    ['Energy policy explained', []],
  ])('the opening words of paragraphs in "%s"', (title, headings) => {
    const clauses = ['Repairs', 'Payment', 'Notice'].map((name, n) => `<p><b>${name}.</b> ${prose(n)}`);
    const { lines } = outlineOf(`<h1>${title}</h1>${clauses.join('')}`);
    expect(lines.filter((line) => line.kind === 'heading').map((line) => line.text)).toEqual(headings);
  });

  test.each([
    [['By Product Type', 'By Zip Code', 'Last Modified header'], '<h2>', '</h2>'],
    [['Water in the morning.', 'Feed the soil.', 'Prune in winter.'], '<h2>', '</h2>'],
    [['2.4', '2.3', '1.9'], '<h2>', '</h2>'],
    [['May 3, 2004', 'May 4, 2004', 'May 9, 2004'], '<p><font size=5><b>', '</b></font></p>'],
  ])('%j are a series of headings', (names, open, close) => {
    const sections = names.map((name, n) => `${open}${name}${close}<p>${prose(n)}<p>${prose(n + 5)}`);
    const { title, lines } = outlineOf(`<h1>Mills</h1>${sections.join('')}`);
    expect([title, ...lines.filter((line) => line.kind === 'heading').map((line) => line.text)]).toEqual([
      'Mills',
      ...names,
    ]);
  });

  test.each(['Ponds | The Mill Book', 'The Mill Book: Ponds'])("the site's name is not the headline of %s", (title) => {
    const menu = '<ul><li><a href=a>Home</a><li><a href=b>Index</a></ul>';
    const html = `<title>${title}</title><h1>The Mill Book</h1>${menu}<h2>Ponds</h2><p>${prose(1)}<p>${prose(2)}`;
    const outline = outlineOf(html);
    expect([outline.title, mainText(outline)]).toEqual(['Ponds', `${prose(1)}\n${prose(2)}`]);
  });

  test.each(['aside', 'blockquote', 'div class=answer'])('a heading in <%s> heads nothing after it', (box) => {
    const inset = `<${box}><h3>Gates</h3><p>${prose(2)}</${box.split(' ')[0]}>`;
    const html = `<h1>Mills</h1><h2>Ponds</h2><p>${prose(1)}</p>${inset}<p>${prose(3)}`;
    expect(parentsIn(outlineOf(html)).at(-1)).toEqual([prose(3), 'Ponds']);
  });

  test("a plan's name is the heading, and not its larger price", () => {
    const plans = ['Free', 'Team'].map(
      (name, n) => `<div><h4>${name}</h4><h2>$${n * 9} / month</h2><p>${prose(n)}</div>`,
    );
    const { lines } = outlineOf(`<h1>Plans</h1><p>${prose(9)}</p>${plans.join('')}`);
    expect(lines.filter((line) => line.kind === 'heading').map((line) => line.text)).toEqual(['Free', 'Team']);
  });

  test('opening hours in heading tags stay at the end of a page', () => {
    const html = `<h1>Mills</h1><p>${prose(1)}<h2>Opening hours</h2><h4>Monday to Friday</h4><h4>Nine to five</h4>`;
    expect(parentsIn(outlineOf(html)).slice(-2)).toEqual([
      ['Monday to Friday', 'Opening hours'],
      ['Nine to five', 'Opening hours'],
    ]);
  });

  test('a bare part stands above its name', () => {
    const parts = ['I', 'II'].map(
      (part, n) => `<p><b>PART ${part}</b><p><b>${['PONDS', 'GATES'][n]}</b><p>${prose(n)}`,
    );
    const parents = parentsIn(outlineOf(`<h1>Mills Act</h1><p>${prose(9)}${parts.join('')}`));
    expect(parents.slice(-3)).toEqual([
      ['PART II', undefined],
      ['GATES', 'PART II'],
      [prose(1), 'GATES'],
    ]);
  });

  test("a recipe's lists are whole, though they stand outside the article", () => {
    const items = ['2 eggs', '200 g flour', '1 lemon'];
    const card = `<div><h2>Ingredients</h2><ul>${items.map((item) => `<li>${item}`).join('')}</ul></div>`;
    const article = `<article><h1>Cake</h1><div><p>${prose(1)}<p>${prose(2)}<p>${prose(3)}</div></article>`;
    const html = `<meta property="og:type" content="article"><main>${article}${card}</main>`;
    expect(parentsIn(outlineOf(html)).slice(-3)).toEqual(items.map((item) => [item, 'Ingredients']));
  });

  test("a picture's numbered caption is no heading, in any language", () => {
    const figure = (n) => `<div><img src=a.png><p><b>Рисунок 4.${n}. Колесо</b></div><p>${prose(n)}`;
    const { lines } = outlineOf(`<h1>Mills</h1><p>${prose(9)}${figure(1)}${figure(2)}`);
    expect(lines.filter((line) => line.kind === 'heading')).toEqual([]);
  });

  test('a sentence repeated under another heading stays', () => {
    const html = `<h1>Mills</h1><h2>East wheel</h2><p>${prose(1)}<h2>West wheel</h2><p>${prose(1)}`;
    expect(mainText(outlineOf(html)).split('\n')).toEqual(['East wheel', prose(1), 'West wheel', prose(1)]);
  });

  test('says why a line is a heading', async () => {
    const page = read(`<h1>Mills</h1><p>${prose(1)}<h2>Ponds</h2><p>${prose(2)}`);
    const reasons = (await explainStructure(page)).reasons(2);
    expect(reasons.find(({ name }) => name === 'how much it stands out').value).toBeGreaterThan(0);
  });
});

test('a run-in heading is split from its paragraph with no word lost', () => {
  const page = read(`<p><b>Repairs</b>. ${prose(1)}`);
  const outline = toOutline(page, { roles: ['text'], parents: [-1], leads: [0] });
  expect(parentsIn(outline)).toEqual([
    ['Repairs.', undefined],
    [prose(1), 'Repairs.'],
  ]);
});

test('a run-in heading heads the text up to the next heading', () => {
  const page = read(`<p><b>Repairs</b>. ${prose(1)}<p>${prose(2)}<h2>Gates</h2><p>${prose(3)}`);
  const outline = toOutline(page, { roles: ['text', 'text', 'heading', 'text'], parents: [-1, -1, -1, 2], leads: [0] });
  expect(parentsIn(outline).map(([, parent]) => parent)).toEqual([
    undefined,
    'Repairs.',
    'Repairs.',
    undefined,
    'Gates',
  ]);
});

test.each(['learned', 'rules'])(
  '%s: on any page, a line hangs under an earlier heading, and none is lost',
  async (name) => {
    const method = await loadStructureMethod({ structure: name });
    const text = fc.oneof(
      fc.lorem({ maxCount: 4 }),
      fc.lorem({ mode: 'sentences' }),
      fc.constantFrom('1. Ponds', '1.2 Gates', 'Why?'),
    );
    const tag = fc.constantFrom('p', 'h1', 'h2', 'h4', 'b', 'li', 'dt', 'td', 'nav', 'a href=/', 'div class=comment');
    const block = fc.tuple(tag, text).map(([name, words]) => `<div><${name}>${words}</div>`);
    fc.assert(
      fc.property(fc.array(block, { maxLength: 30, size: 'max' }), (blocks) => {
        const page = read(blocks.join(''));
        const structure = method(page);
        const { lines, clutter } = toOutline(page, structure);
        expect(lines.every(({ parent }, i) => parent === -1 || (parent < i && lines[parent].kind === 'heading'))).toBe(
          true,
        );
        const placed = new Set([...lines, ...clutter].map((line) => line.unit));
        expect(page.units.length - placed.size).toBe(
          Number(structure.roles.includes('headline')) + Number(structure.secondHeadline !== undefined),
        );
      }),
    );
  },
);

test.each([
  ['2.3 Gates', { depth: 2, value: 3 }],
  ['IV. Wheels', { pattern: 'I.', value: 4 }],
  ['(c) Silt', { pattern: '(a)', value: 3 }],
  ['Chapter 7: Decline', { pattern: 'chapter 1', value: 7 }],
  ['1793 was wet', undefined],
  ['A wheel', undefined],
])('the numbering of %s', (text, expected) => {
  expect(numberingOf(text)).toEqual(expected && expect.objectContaining(expected));
});

test.each([
  [{ title: 'Tide mills - a short history | Millwrights' }, 'Tide mills - a short history'],
  [{ title: 'Millwrights – Tide mills', siteName: 'Millwrights' }, 'Tide mills'],
  [{ title: 'Home', socialTitle: 'Tide mills' }, 'Tide mills'],
])('the title of %o', (meta, expected) => {
  expect(titleOf(meta)).toBe(expected);
});

test.each([
  ['<b>The last tide mill<br>On the river</b>', 'The last tide mill On the river'],
  ['<h1>Tide mills</h1><h2>A short history</h2>', 'Tide mills – A short history'],
  ['<h1>Tide mills:</h1><h2>A short history</h2>', 'Tide mills: A short history'],
])('the headline in the two lines of %s', (html, expected) => {
  const outline = toOutline(read(html), { roles: ['headline', 'text'], parents: [-1, -1], secondHeadline: 1 });
  expect(outline).toMatchObject({ title: expected, lines: [], clutter: [] });
});

test('labelled text is matched in its place, and not in a menu or a teaser', () => {
  const texts = [
    'Ponds',
    'Contact',
    prose(1),
    'Ponds',
    prose(2),
    'Advert',
    'Gates',
    'A quite different story about windmills',
    'Ponds',
  ];
  expect([...alignContent(texts, `${prose(1)}\nPonds\n${prose(2)}\nGates`)]).toEqual([0, 0, 1, 1, 1, 0, 1, 0, 0]);
});

test("a user's labels teach a convention that the shipped model does not have", async () => {
  const folder = scratchFolder();
  // On these sites the headings are small and grey, and the bold lines are adverts.
  const page = (site) => {
    const sections = [1, 2, 3, 4].map((n) => [`wheel ${site}${n}`, prose(site * 10 + n), `Buy flour ${n}`]);
    const html = sections.map(
      ([name, text, advert]) => `<p><small style="color:grey">${name}</small><p>${text}<p><b>${advert}</b>`,
    );
    writeFileSync(join(folder, `${site}.html`), `<h1>Mill ${site}</h1>${html.join('')}`);
    const lines = sections.flatMap(([name, text]) => [
      { text: name, role: 'heading', level: 2 },
      { text, role: 'text' },
    ]);
    return JSON.stringify({
      source: `${site}.html`,
      url: `https://mill${site}.example/`,
      lines: [{ text: `Mill ${site}`, role: 'headline' }, ...lines],
    });
  };
  const labels = join(folder, 'labels.jsonl');
  const model = join(folder, 'model.json');
  writeFileSync(labels, Array.from({ length: 24 }, (_, site) => page(site)).join('\n'));
  page(99);

  expect((await skimtree(['train', 'structure', labels, '--out', model])).stderr).toContain('Wrote');
  expect(JSON.parse(readFileSync(model, 'utf8')).data).toEqual(['labels.jsonl']);
  const { stdout } = await skimtree(['outline', join(folder, '99.html'), '--model', model, '--json']);
  expect(JSON.parse(stdout).sections.map(({ text, children }) => [text, children.length])).toEqual(
    [1, 2, 3, 4].map((n) => [`wheel 99${n}`, 1]),
  );

  const [{ columns, rows }] = JSON.parse(
    (await skimtree(['evaluate', 'structure', labels, '--folds', '2', '--json'])).stdout,
  );
  const [rules, learned] = rows.map((row) => row[columns.indexOf('Heading F1')]);
  expect(learned).toBeGreaterThan(0.9);
  expect(rules).toBeLessThan(0.5);
});
