import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_DEPTH, MAX_LINES, MAX_NODES, MAX_PAGE_BYTES } from '../../analysis/read/limits.ts';
import { readPage } from '../../analysis/read/read.ts';

const read = (html, contentType) => readPage({ bytes: Buffer.from(html), contentType });
const texts = (html, contentType) => read(html, contentType).units.map((unit) => unit.text);
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const lookOf = (css, html = '<div id=outer class=box><p class="a b">text</p></div>') =>
  read(`<style>${css}</style>${html}`).units[0]?.look;

describe('decoding', () => {
  test.each([
    ['Shift_JIS', [0x92, 0xaa], '潮'],
    ['gb2312', [0xb3, 0xb1, 0x81, 0x40], '潮丂'],
    ['windows-1251', [0xcc, 0xee, 0xf0, 0xe5], 'Море'],
    ['iso-8859-1', [0x93, 0x80, 0x94], '“€”'],
    ['ISO-2022-JP', [0x1b, 0x24, 0x42, 0x44, 0x2c, 0x1b, 0x28, 0x42], '潮'],
  ])('%s, named in the header or late in the head', (label, encoded, text) => {
    expect(texts(bytes('<p>', encoded), `text/html; charset="${label}"`)).toEqual([text]);
    const late = `<script>${'x;'.repeat(5000)}</script><meta charset=${label}><p>`;
    expect(texts(bytes(late, encoded), 'text/html')).toEqual([text]);
  });

  test.each(['utf8', 'utf16le'])('a byte order mark of %s outranks the header, and is no text', (encoding) => {
    expect(texts(Buffer.from('\ufeffMühle<p>潮', encoding), 'text/html; charset=koi8-r')).toEqual(['Mühle', '潮']);
  });

  test('an encoding that browsers have dropped gets a clear refusal', () => {
    expect(() => read('<p>text', 'text/html; charset=iso-2022-kr')).toThrow('an encoding that browsers refuse');
  });

  test.each([undefined, 'text/html; charset=nonsense'])('UTF-8 reads right with the type %s', (type) => {
    expect(texts('<p>Gezeitenmühle 潮', type)).toEqual(['Gezeitenmühle 潮']);
  });
});

describe('a page of very many tiny parts is cut, and says so', () => {
  test.each([
    ['paragraphs', '', '<p>a'],
    ['preformatted lines', '<div style="white-space: pre">', 'a\n'],
    ['plain text', '', 'a\n\n', 'text/plain'],
  ])('%s', (_, start, line, type = undefined) => {
    const { units, truncated } = read(`${start}${line.repeat(MAX_LINES + 10)}`, type);
    expect(Math.abs(units.length - MAX_LINES)).toBeLessThan(2);
    expect(truncated).toBe(true);
  });

  test.each(['<i></i>', '</p>', ' <!---->'])('%s', (node) => {
    const { units, truncated } = read(`first${node.repeat(MAX_NODES)}last`);
    expect([units.map(({ text }) => text), truncated]).toEqual([['first'], true]);
  });
});

describe('units', () => {
  test.each([
    ['<p>one<p>two<li>three<li>four', ['one', 'two', 'three', 'four']],
    ['<b><p>one</b> two</p>', ['one two']],
    ['one<br>two</br>three</p>four', ['one', 'two', 'three', 'four']],
    ['<![CDATA[ <i>one', ['one']],
    ['<svg><title>icon</title><text>x</text></svg>one<svg><p>two', ['one', 'two']],
    ['&lt;script&gt; &amp;c soft&shy;ly&nbsp;so', ['<script> &c softly so']],
    ['<span>Price</span><span>Free</span> <b>T</b>ide', ['Price Free Tide']],
    ['Likes<span class=count>12</span> <b>3</b>Steps 7<span class=unit>berths</span>', ['Likes 12 3 Steps 7 berths']],
    ['<span>4.9</span><span class=bar></span><span>358</span> in 2024<img>if dry', ['4.9 358 in 2024 if dry']],
    [
      '<span class=k><span class=t>Draught</span></span><span class=v><span class=t>0.9 m</span></span>',
      ['Draught 0.9 m'],
    ],
    ['<i><span class=n>ISBN-10</span></i><i><span class=n>0544</span></i>', ['ISBN-10 0544']],
    ['<a href=/a>ferries</a><a href=/b>buses</a> <a href=/c>time</a><a href=/c>table</a>', ['ferries buses timetable']],
    [
      '19<span class="_ _1"></span>84 AB12<wbr class=soft>34 <span class=c0>ABC</span><span class=c0>123</span>',
      ['1984 AB1234 ABC123'],
    ],
    ['sha<span class=highlighted>256</span>sum NaHCO<span class=sub>3</span>', ['sha256sum NaHCO3']],
    ['<b><span class=d>1</span></b><b><span class=d>2</span></b>', ['12']],
    ['<a href=/a>北京</a><a href=/b>大学</a> am <a href=/c>Wasser</a><a href=/d>rad</a>', ['北京大学 am Wasserrad']],
    ['21<span class=small>st</span> <b>base</b>64 <code>4<span class=k>usize</span></code>', ['21st base64 4usize']],
    [
      'A line that someone wrapped by hand in the middle of<br>its sentence.',
      ['A line that someone wrapped by hand in the middle of its sentence.'],
    ],
    ['<table><tr><td>•<td>An item set as a row</table>', ['• An item set as a row']],
  ])('%s', (html, expected) => {
    expect(texts(html)).toEqual(expected);
  });

  test('keep their block type, element, anchor and number', () => {
    const { units } = read(
      '<a name=top></a><h2>Ponds<span id=ponds></span></h2><ol start=3><li>Dam<li id=g><i>Gate</i></ol>',
    );
    expect(units.map(({ block, node, anchor, ordinal }) => [block, node.tag, anchor, ordinal])).toEqual([
      ['heading', 'h2', 'ponds', undefined],
      ['list-item', 'li', 'ponds', 3],
      ['list-item', 'i', 'g', 4],
    ]);
  });

  test('a row has the heads of its own columns, past cells that span', () => {
    const { units } = read(
      '<table><tr><th>Mill<th>Wheel<th>Built<tr><td rowspan=2>Creekfoot<td>east<td>1801<tr><td>west<td>1820',
    );
    expect(units[2]).toMatchObject({ cells: ['Creekfoot', 'west', '1820'], labels: ['Mill', 'Wheel', 'Built'] });
  });

  test('formatting left open goes on into the next paragraph, but not the next cell', () => {
    const bold = (html) => read(html).units.map((unit) => unit.look.bold);
    expect(bold('<p><b>one<p>two</b><p>three')).toEqual([true, true, false]);
    expect(bold('<table><tr><td><b>one<tr><td>two</table>')).toEqual([true, false]);
  });

  test('data-nosnippet marks the units that it touches', () => {
    expect(read('<p>one<p>two <span data-nosnippet>three</span>').units.map((unit) => unit.noSnippet)).toEqual([
      undefined,
      true,
    ]);
  });

  test('plain text is paragraphs, and its markup stays text', () => {
    expect(texts('Ponds\n=====\nA <b>dam</b>\nand a gate.\r\n\r\nA wheel.', 'text/plain')).toEqual([
      'Ponds',
      'A <b>dam</b> and a gate.',
      'A wheel.',
    ]);
  });
});

describe('the cascade', () => {
  test.each([
    ['p{font-size:20px} .a{font-size:30px} p{font-size:10px}', 30],
    ['.box .a{font-size:30px} .b{font-size:10px}', 30],
    ['#outer>p{font-size:15pt} .box .a.b{font-size:10px}', 20],
    ['.box{font-size:200%} p{font-size:.75em}', 24],
    ['p:is(.a, .z):not(.c){font-size:30px} p[class^=b], p:link, p[=]{font-size:9px}', 30],
    ['.other .a, .a:hover, .a::before, p:not(.b){font-size:30px}', 16],
    [
      '@media print{p{font-size:9px}} @media (min-width:48em){p{font-size:2rem}} @media (max-width:600px){p{font-size:8px}}',
      32,
    ],
    ['@import "x.css"; /* p{font-size:9px} */ @font-face{font-size:3px} p{font:italic 700 18px/2 serif}', 18],
  ])('%s', (css, size) => {
    expect(lookOf(css).fontSize).toBe(size);
  });

  test('style attributes win, and <font> counts', () => {
    expect(lookOf('#x{font-weight:bold}', '<p id=x style="FONT-WEIGHT: 400">text').bold).toBe(false);
    expect(lookOf('', '<font size="+2" color=RED face="Arial, sans">text')).toMatchObject({
      fontSize: 24,
      color: 'red',
      fontFamily: 'arial',
    });
  });
});

describe('any markup', () => {
  test('100,000 levels are flattened, and no text is lost', () => {
    const page = read('<div><b>x'.repeat(100_000));
    expect(page.units).toHaveLength(100_000);
    expect(page.elements.every((element) => element.depth <= MAX_DEPTH + 1)).toBe(true);
  });

  test('a page past the limit is refused', () => {
    expect(() => readPage({ bytes: new Uint8Array(MAX_PAGE_BYTES + 1) })).toThrow('larger than 64 MB');
  });

  const tag = fc.constantFrom(
    ...'a b i font p div span li ul ol table tr td th h1 h2 pre br hr dl dt dd form body'.split(' '),
  );
  const soup = fc.array(
    fc.oneof(
      tag.map((name) => `<${name}>`),
      tag.map((name) => `</${name}>`),
      fc.constant(null),
    ),
    { maxLength: 80, size: 'max' },
  );

  test('tag soup keeps every word, in order, in a sound tree', () => {
    fc.assert(
      fc.property(soup, (parts) => {
        const html = parts.map((part, i) => part ?? ` w${i} `).join('');
        const { units, elements } = read(html);
        expect(units.flatMap((unit) => unit.text.match(/w\d+/g))).toEqual(html.match(/w\d+/g) ?? []);
        expect(elements.slice(1).every((element) => element.parent.children.includes(element))).toBe(true);
      }),
      { numRuns: 1000 },
    );
  });

  test('a page cut short at any byte shows none of its markup', () => {
    const page = Buffer.from(
      '<p id="é">mühle</p ><br /><!-- x --><script>x</script ><svg><g/></svg><a href=x>wheel</a>',
    );
    for (let end = 0; end <= page.length; end++) {
      const text = texts(page.subarray(0, end)).join('');
      expect('mühlewheel', `cut at ${end}`).toContain(text.replace(/\ufffd$/, ''));
    }
  });

  test('no style sheet makes it throw', () => {
    const css = fc.string({
      unit: fc.constantFrom(
        ...'p .a #outer > , { } ( ) [ ] : ; \\ " * @media :not( :is( font-size: display: 2em /* */'.split(' '),
        ' ',
      ),
      size: 'medium',
    });
    fc.assert(
      fc.property(css, (sheet) => {
        expect(lookOf(sheet)?.fontSize).toBeGreaterThan(0);
      }),
      { numRuns: 1000 },
    );
  });
});

test("a heading keeps its own id and loses its link's sign, whatever its buttons are called", () => {
  const html =
    '<h2 id=grind><span id=button-7><a href=#grind>◆&nbsp;</a></span>grind()</h2><h2>Sift<a id=sift></a></h2>';
  expect(readPage({ bytes: Buffer.from(html) }).units).toMatchObject([
    { text: 'grind()', anchor: 'grind' },
    { text: 'Sift', anchor: 'sift' },
  ]);
});
