import { load } from 'cheerio';
import { getEncoding } from 'encoding-sniffer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSelector } from '../../analysis/read/css/selector.ts';
import { encodingOf } from '../../analysis/read/decode.ts';
import { readPage } from '../../analysis/read/read.ts';

// Each shortcut is held to the library whose work it shortens.

const joined = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((parts) => parts.join(''));

test('text after scripts, styles and drawings is read whole, whatever they hold', () => {
  const inside = joined([...'<>/"\' \né', '<b>', '<!--', '-->', '<![CDATA[', ']]>', '</p>'], 8);
  const skipped = fc.tuple(fc.constantFrom('script', 'style'), inside).map(([tag, code]) => `<${tag}>${code}</${tag}>`);
  const between = fc.oneof(skipped, fc.constantFrom('<svg><text>no</text></svg>', '<![CDATA[ no >'));
  fc.assert(
    fc.property(fc.array(between), (parts) => {
      const html = parts.map((part, i) => `${part}<p id="é${i}">潮 ${i}</p>`).join('');
      expect(readPage({ bytes: Buffer.from(html) }).units).toMatchObject(
        parts.map((_, i) => ({ anchor: `é${i}`, text: `潮 ${i}` })),
      );
    }),
    { seed: 1 },
  );
});

test('a page reads the same wherever the pieces that the tokenizer gets begin and end', () => {
  const html =
    '<title>a < b &amp; é</title><p id="x<y&amp;é" class="a<b">潮 &lt; tide</p><!-- <p>no --><![CDATA[ <no >' +
    `<script>${'if (a <b) no();'.repeat(300)}</SCRIPT ><style>.h { display: none }</style><p class=h>no</p>` +
    `<svg>${'M0 0 '.repeat(900)}</svg><p>${'ebb é '.repeat(800)}end</p><p>cut <a href="`;
  for (let padding = 0; padding < 2200; padding += padding < 1850 ? 97 : 1) {
    const { meta, units } = readPage({ bytes: Buffer.from(`<!--${'x'.repeat(padding)}-->${html}`) });
    expect([meta.title, units[0].anchor, units[0].node.attributes.class, ...units.map(({ text }) => text)]).toEqual([
      'a < b & é',
      'x<y&é',
      'a<b',
      '潮 < tide',
      `${'ebb é '.repeat(800)}end`,
      'cut',
    ]);
  }
});

test('a script of any length ends at its end tag', () => {
  for (let length = 0; length < 9000; length += 7) {
    const { units } = readPage({ bytes: Buffer.from(`<script>${'<'.repeat(length)}</script>Tide`) });
    expect(units.map(({ text }) => text)).toEqual(['Tide']);
  }
});

test('class lists with one hash stay apart', () => {
  const { units } = readPage({ bytes: Buffer.from('<p class=Aa>1<p class=BB>2<p class=Aa>3<p class=Aa>4') });
  expect(units.map(({ node }) => node.attributes.class)).toEqual(['Aa', 'BB', 'Aa', 'Aa']);
});

test('the encoding is the one that the sniffer finds when it reads on', () => {
  const marks = ['<meta charset=koi8-r>', '<meta charset="shift_jis">', '<meta charset=none>', '<!--', '-->'];
  const start = fc.constantFrom('', '\ufeff', '<?xml version="1.0" encoding="iso-8859-2"?>');
  const page = fc.tuple(start, joined([...marks, ' '.repeat(83), ' '.repeat(241)], 12));
  fc.assert(
    fc.property(page, fc.constantFrom(undefined, 'gbk', 'none'), (parts, label) => {
      const bytes = Buffer.from(parts.join(''));
      const options = { transportLayerEncodingLabel: label, defaultEncoding: 'utf-8', maxBytes: label ? 1024 : 1e5 };
      expect(encodingOf({ bytes, contentType: label && `text/html; charset=${label}` })).toBe(
        getEncoding(bytes, options),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('selectors match the elements that cheerio finds', () => {
  const tags = [
    '<div>',
    '<div class="a">',
    '<div class="ab b">',
    '<span class="b a">',
    '<span id=a>',
    '<span lang=EN-gb>',
    '</div>',
  ];
  const step = fc.constantFrom(
    'div',
    'span',
    '.a',
    '.b',
    '.a.b',
    'div.a',
    '#a',
    'SPAN#a',
    '*',
    '[id]',
    '[lang|=en]',
    '[class="a"]',
    '[class^=a]',
    '[class$=b]',
    '[class*="b "]',
    '[class~=A i]',
    '[id^=""]',
    ':not(.a, span)',
    ':is(.a > div, #a)',
    ':where(div .b)',
  );
  const outerSteps = fc.array(fc.tuple(step, fc.constantFrom(' ', '>', ' > ')), { maxLength: 4 });
  fc.assert(
    fc.property(joined(tags, 25), outerSteps, step, (html, outer, last) => {
      const selector = outer.flat().join('') + last;
      const $ = load(html, null, false);
      const elements = readPage({ bytes: Buffer.from(html) }).elements.slice(1);
      expect(elements.map(compileSelector(selector))).toEqual([...$('*')].map((element) => $(element).is(selector)));
    }),
    { numRuns: 500 },
  );
});

test('a selector of many steps fails without trying every combination of ancestors', () => {
  const { elements } = readPage({ bytes: Buffer.from('<div>'.repeat(300)) });
  expect(compileSelector(`p ${'div>div '.repeat(40)}div`)(elements.at(-1))).toBe(false);
  expect(compileSelector(`${':is('.repeat(20)}p${' div)'.repeat(20)}`)(elements.at(-1))).toBe(false);
});

test('text and values read as if the whole page had been decoded first, broken bytes too', () => {
  const piece = fc.constantFrom(...['a', 'é', '潮', '🌊'].map((text) => [...Buffer.from(text)]), [0xe6], [0x80]);
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const bytes = Buffer.from(pieces.flat());
      const page = Buffer.concat([Buffer.from('<p id="'), bytes, Buffer.from('">'), bytes, Buffer.from('&amp;</p>')]);
      const text = new TextDecoder().decode(bytes);
      expect(readPage({ bytes: page }).units).toMatchObject([{ anchor: text, text: `${text}&` }]);
    }),
  );
});
