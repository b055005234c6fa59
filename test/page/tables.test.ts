import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellSpans } from '../../analysis/read/blocks.ts';
import { textsOf, unitsOf } from './read-helpers.ts';

const HEADS = '<tr><th>Route<th>Adult<th>Child';

test.each([
  ['an empty cell', `${HEADS}<tr><td>Isle<td>&nbsp;<td>4`, ['Route | Adult | Child', 'Isle | | 4']],
  [
    'a tiny table in a cell',
    `${HEADS}<tr><td>Isle<td><table><tr><td>£<td>9</table><td>4`,
    ['Route | Adult | Child', 'Isle | £ 9 | 4'],
  ],
  ['an empty corner', '<tr><td><th>Adult<th>Child<tr><th>Isle<td>9<td>4', ['| Adult | Child', 'Isle | 9 | 4']],
  [
    'a span of rows',
    `${HEADS}<tr><td>Isle<td rowspan=2>9<td>4<tr><td>Cape<td>5`,
    ['Route | Adult | Child', 'Isle | 9 | 4', 'Cape | 9 | 5'],
  ],
  [
    'a span of rows at the end',
    `${HEADS}<tr><td>Isle<td>9<td rowspan=0>4<tr><td>Cape<td>8`,
    ['Route | Adult | Child', 'Isle | 9 | 4', 'Cape | 8 | 4'],
  ],
  ['a span of columns', `${HEADS}<tr><td>Quay<td colspan=2>Free`, ['Route | Adult | Child', 'Quay | Free | Free']],
  [
    'the name of a group',
    `${HEADS}<tr><th colspan=3>Winter<tr><td>Isle<td>9<td>4`,
    ['Route | Adult | Child', 'Winter', 'Isle | 9 | 4'],
  ],
  ['columns that only make room', '<tr><td>Isle<td><td>9<tr><td>Cape<td><td>8', ['Isle | 9', 'Cape | 8']],
  ['a hidden cell', `${HEADS}<tr><td>Isle<td hidden>Isle, 9<td>9<td>4`, ['Route | Adult | Child', 'Isle | 9 | 4']],
  [
    'a span that ends with its group',
    `<tbody>${HEADS}<tr><td rowspan=9>Isle<td>9<td>4<tbody><tr><td>Cape<td>8<td>5`,
    ['Route | Adult | Child', 'Isle | 9 | 4', 'Cape | 8 | 5'],
  ],
])('values stay in their columns past %s', (_, rows, texts) => {
  expect(textsOf(`<table>${rows}</table>`)).toEqual(texts);
});

test.each([
  '<thead><tr><th rowspan=2>Route<th colspan=2>May<th colspan=2>June<tr><th>Out<th>Back<th>Out<th>Back</thead>',
  '<tr><td><th colspan=2>May<th colspan=2>June<tr><th>Route<th>Out<th>Back<th>Out<th>Back',
])('two rows of heads are one line: %s', (heads) => {
  const labels = ['Route', 'May Out', 'May Back', 'June Out', 'June Back'];
  expect(unitsOf(`<table>${heads}<tr><td>Isle<td>1<td>2<td>3<td>4</table>`)).toMatchObject([
    { cells: labels, labels: undefined },
    { cells: ['Isle', '1', '2', '3', '4'], labels },
  ]);
});

test.each([
  [
    'in bold',
    '<table><tr><td><b>Route</b><td><b>Adult</b><td><b>Child</b><tr><td>Isle<td>9<td>4<tr><td>Cape<td>8<td>5</table>',
  ],
  [
    'as words over numbers',
    '<table><tr><td>Route<td>Adult<td>Child<tr><td>Isle<td>9<td>4<tr><td>Cape<td>8<td>5</table>',
  ],
  ['above a total in head cells', `<table>${HEADS}<tr><td>Isle<td>9<td>4<tr><th>All<th>9<th>4</table>`],
  [
    'by roles',
    `<div role=table><div role=row>${['Route', 'Adult', 'Child'].map((head) => `<div role=columnheader>${head}</div>`).join('')}</div>
     <div role=row><span role=rowheader>Isle</span><span role=cell></span><span role=cell>4</span></div></div>`,
  ],
])('heads are known %s', (_, html) => {
  expect(unitsOf(html).at(-1).labels).toEqual(['Route', 'Adult', 'Child']);
});

test.each([
  ['<img src=a.png alt="Included">', 'Included'],
  ['<span><svg aria-label="Yes"><path/></svg></span>', 'Yes'],
  ['<svg><title>Sí</title><path/></svg>', 'Sí'],
  ['<svg aria-hidden=true></svg><span class="sr-only">Not offered</span>', 'Not offered'],
  ['<i class="dot" title="Some sailings"></i>', 'Some sailings'],
  ['<span role=img aria-label="No"></span>', 'No'],
  ['<i class="fa fa-check"></i>', '✓'],
  ['<svg class="lucide lucide-x"><path/></svg>', '✗'],
  ['<svg><use href="#icon-check"/></svg>', '✓'],
  ['<img src=bike.png alt="A bicycle"> 12', '12'],
  ['<img src=spacer.gif alt="spacer.gif">', ''],
])('the cell %s says "%s"', (cell, text) => {
  expect(unitsOf(`<table>${HEADS}<tr><td>Bikes<td>${cell}<td>2</table>`)[1].cells).toEqual(['Bikes', text, '2']);
});

test('in any grid of spans, each value is in exactly the columns that it covers', () => {
  const cell = fc.record({
    across: fc.integer({ min: 1, max: 3 }),
    down: fc.integer({ min: 1, max: 3 }),
    isEmpty: fc.boolean(),
  });
  const check = fc.property(fc.infiniteStream(cell), (cells) => {
    const grid = Array.from({ length: 5 }, (_, row) => [`r${row}`, ...Array.from({ length: 4 })]);
    const rows = grid.map((columns, y) => {
      let html = `<tr><td>r${y}`;
      for (let x = 1; x < 5; x++) {
        if (columns[x] !== undefined) continue;
        const { across, down, isEmpty } = cells.next().value;
        const text = isEmpty ? '' : `<a href="/${y}${x}">v${y}${x}</a>`;
        let width = 1;
        while (width < across && x + width < 5 && columns[x + width] === undefined) width++;
        for (const covered of grid.slice(y, y + down)) covered.fill(isEmpty ? '' : `v${y}${x}`, x, x + width);
        html += `<td colspan=${width} rowspan=${down}>${text}`;
      }
      return html;
    });
    const units = unitsOf(`<table><tr><th>a<th>b<th>c<th>d<th>e${rows.join('')}</table>`).slice(1);
    expect(units.map((unit) => unit.cells)).toEqual(grid);
    for (const unit of units) {
      expect(cellSpans(unit).map(({ start, end }) => unit.text.slice(start, end))).toEqual(unit.cells);
      for (const { start, end, href } of unit.links ?? [])
        expect(unit.text.slice(start, end)).toBe(`v${href.slice(1)}`);
    }
  });
  fc.assert(check, { seed: 1 });
});

test('spans cannot make a small page huge', () => {
  const first = `<td rowspan=60000>${'wide '.repeat(39)}`.repeat(190);
  const units = unitsOf(`<table><tr>${first}${'<tr><td>a<td>b'.repeat(50_000)}</table>`);
  expect(units.at(-1).text).toBe('a | b');
  expect(units.reduce((length, { text }) => length + text.length, 0)).toBeLessThan(50e6);
});

test.each([
  [
    'in a table of their own',
    `<table><thead><tr><th>Plan<th>A<th>B</thead></table><table><tbody><tr><td>x<td><td>2</table>`,
    ['x', '', '2'],
  ],
  [
    'that only screen readers get',
    `<table><thead><tr><th class="sr-only">Plan<th>A<th>B</thead><tr><td>x<td>1<td>2</table>`,
    ['x', '1', '2'],
  ],
  [
    'in a group that only screen readers get',
    `<table><thead class="sr-only"><tr><th>Plan<th>A<th>B</thead><tr><td>x<td>1<td>2</table>`,
    ['x', '1', '2'],
  ],
  [
    'above an invisible cell',
    `<table><tr><th>Plan<th>A<th>B<tr><td>x<td style="visibility:hidden">1<td>2</table>`,
    ['x', '', '2'],
  ],
  [
    'above a hidden, empty cell',
    `<table><tr><th>Plan<th>A<th>B<tr><td>x<td hidden></td><td>1<td>2</table>`,
    ['x', '1', '2'],
  ],
  ['above a line of code', `<table><tr><th>Plan<th>A<th>B<tr><td>x<td><pre>a=1</pre><td>2</table>`, ['x', 'a=1', '2']],
  [
    'above values in head cells',
    `<table><tr><th>Plan<th>A<th>B<tr><th>x<th>y<th>z<tr><td>a<td>1<td>2</table>`,
    ['a', '1', '2'],
  ],
  [
    'in bold, above a cell of two lines',
    `<table><tr><td><b>Plan</b><td><b>A</b><td><b>B</b><tr><td>x<td>1<br>a month<td>2<tr><td>y<td><td>3</table>`,
    ['y', '', '3'],
  ],
])('values stand under heads %s', (_, html, cells) => {
  expect(unitsOf(html).at(-1)).toMatchObject({ labels: ['Plan', 'A', 'B'], cells });
});

test.each([
  [
    'two bold rows',
    `<table><tr><td rowspan=2><p><b>Plan</b></p><td colspan=2><p><b>May</b></p><tr><td><p><b>Out</b><td><p><b>Back</b><tr><td><p>x<td><p>&nbsp;<td><p>2</table>`,
    ['Plan', 'May Out', 'May Back'],
  ],
  [
    'headings',
    `<table><tr><th><th><h3>Free</h3><p>$0<th><h3>Pro</h3><p>$9<tr><td>Seats<td><td>5</table>`,
    ['', 'Free $0', 'Pro $9'],
  ],
  ['cells without a row', `<table><thead><th>P<th>A<th>B</thead><tbody><tr><td>x<td><td>2</table>`, ['P', 'A', 'B']],
  ['cells with a scope', `<table><tr><td scope=col>Plan<td scope=col>A<tr><td>x<td>b</table>`, ['Plan', 'A']],
])('heads may be %s', (_, html, labels) => {
  expect(unitsOf(html).at(-1).labels).toEqual(labels);
});

test('ticks are known by their classes, fonts and files', () => {
  expect(
    textsOf(
      `<table><tr><th>Plan<th>A<th>B<tr><td>x<td class="yes"></td><td class="no"></td><tr><td>y<td><input type=checkbox checked disabled><td><input type=checkbox disabled><tr><td>z<td><span class="material-icons" aria-hidden=true>check</span><td><i class="material-icons">close</i><tr><td>q<td aria-label="Yes"><td><svg data-icon="xmark"></svg><tr><td>r<td><i class="bi bi-check2"></i><td><i class="fa fa-minus"></i><tr><td>s<td><img src="/i/checkmark-green.svg" alt=""><td><svg data-testid="CloseIcon"></svg><tr><td>t<td><span aria-label="Included">&#xf00c;</span><td><ion-icon name="close"></ion-icon><tr><td>u<td><img alt="Yes"> <sup>1</sup><td><img alt="No"> (soon)<tr><td>v<td><div><div><div><div><span><svg aria-label="Yes"></svg></span></div></div></div></div><td><span class="icon-checkCircle"></span></table>`,
    ).slice(1),
  ).toEqual([
    'x | ✓ | ✗',
    'y | ✓',
    'z | ✓ | ✗',
    'q | Yes | ✗',
    'r | ✓ | –',
    's | ✓ | ✗',
    't | Included | ✗',
    'u | Yes | No (soon)',
    'v | Yes | ✓',
  ]);
});

const boxes = (row, cell, rows) =>
  rows
    .map((cells) => `<div class="${row}">${cells.map((text) => `<div class="${cell}">${text}</div>`).join('')}</div>`)
    .join('');
const [TOP, ...FARES] = [
  ['Route', 'Adult', 'Child'],
  ['Isle', '', '4'],
  ['Point', '9', '5'],
];

const flat = (head, first) =>
  [TOP, ...FARES]
    .flatMap((cells, row) => cells.map((text, at) => `<div class=${row ? (at ? 'x' : first) : head}>${text}</div>`))
    .join('');

test.each([
  ['without heads', flat('x', 'x')],
  ['whose last row is not whole', `${flat('font-bold', 'x')}<div>Ask aboard.</div>`],
  ['with cells that span it', flat('font-bold', 'x') + '<div class=col-span-3>Ask aboard.</div>'.repeat(3)],
  ['with hidden cells', flat('font-bold', 'x').replaceAll('<div class=x>', '<div class=hidden>')],
  ['of names and values', '<div class=font-bold>Route</div><div>Isle</div>'.repeat(4)],
])('a grid %s is no table', (_, cells) => {
  expect(unitsOf(`<div class=grid-cols-3>${cells}</div>`).filter((unit) => unit.cells)).toEqual([]);
});

test.each(
  Object.entries({
    'a style sheet': `<style>.a{display:table} .b{display:table-row} .c{display:table-cell} .d{font-weight:bold}</style>
      <div class=a>${boxes('b d', 'c', [TOP])}${boxes('b', 'c', FARES)}</div>`,
    'names, in groups': `<div class=fareTable><div class=fareHeading>${boxes('fareRow', 'x', [TOP])}</div>
      <div>${boxes('fareRow', 'x', FARES)}</div></div>`,
    'a name, without rows': `<div class=summary-table>${flat('table-header', 'x')}</div>`,
    'a grid': `<style>.a{display:grid} .d{font-weight:bold}</style><div class=a>${flat('d', 'x')}</div>`,
    'a grid whose rows have heads too': `<div class="grid grid-cols-3">${flat('font-bold', 'font-bold')}</div>`,
    'roles, with a box around each cell': `<div role=table>${[TOP, ...FARES]
      .map((cells) =>
        cells.map((text) => `<div><span role=${cells === TOP ? 'columnheader' : 'cell'}>${text}</span></div>`),
      )
      .map((cells) => `<div role=row>${cells.join('')}</div>`)
      .join('')}</div>`,
  }),
)('boxes that are a table by %s keep each value under its head', (_, html) => {
  expect(unitsOf(html).slice(1)).toMatchObject(FARES.map((cells) => ({ cells, labels: TOP })));
});

test('boxes that are named a table but make no equal rows are read one by one', () => {
  const html = `<div class=table>${boxes('row', 'x', [['Fares'], ['Isle', 'Point']])}</div>`;
  expect(textsOf(html)).toEqual(['Fares', 'Isle', 'Point']);
});

test.each([
  ['2<br>500', '2; 500'],
  ['£2<br>£5 for vans', '£2; £5 for vans'],
  ['<ul><li>Cars<li>Light vans</ul>', 'Cars; Light vans'],
  ['<div>10</div><div>20 on request</div>', '10; 20 on request'],
  ['12<br>miles', '12 miles'],
  ['<p>Ask first.<p>Dogs go free.', 'Ask first. Dogs go free.'],
  ['<div>£</div><div>9</div>', '£ 9'],
])('the lines of the cell %s read as %s', (cell, text) => {
  const [heads, row] = unitsOf(`<table><tr><th>Route<th>Summer<br>Fare<tr><td>Isle<td>${cell}</table>`);
  expect([heads.cells, row.cells]).toEqual([
    ['Route', 'Summer Fare'],
    ['Isle', text],
  ]);
});

test('a row with a sample of code keeps its heads, and the sample follows it with its lines', () => {
  const units = unitsOf(
    '<table><tr><th>Key<th>Use<th>Default<tr><td>quays<td>As in:<pre>quays:\n  - east</pre><td>none<tr><td>tide<td>Its height.<td>3</table>',
  );
  expect(units.slice(1).map(({ text, block, labels }) => [text, block, labels?.length])).toEqual([
    ['quays | As in: | none', 'table-row', 3],
    ['quays:\n  - east', 'code', undefined],
    ['tide | Its height. | 3', 'table-row', 3],
  ]);
});
