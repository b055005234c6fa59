import { expect, test } from 'vitest';
import { MAX_NAME_LENGTH } from '../../analysis/page/limits.ts';
import { readPage } from '../../analysis/page/read.ts';

const unitsOf = (html) => readPage({ bytes: Buffer.from(html) }).units;

test.each([
  ['3×10<sup>8</sup> and 10<sup>-3</sup>, on the 4<sup>th</sup>', '3×10⁸ and 10⁻³, on the 4th'],
  ['<math><msup><mn>2</mn><mn>10</mn></msup></math>', '2¹⁰'],
  ['<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '1/2'],
  ['<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>', '(a+b)/√2'],
  ['<div role=row><span role=cell>rye</span><span role=cell>9%</span></div>', 'rye 9%'],
  ['In 1905<sup><a href="#n">2</a></sup> it was shown.<sup>[4][5]</sup>', 'In 1905 it was shown.'],
  ['<ruby>首<rt>しゅ<rb>都<rp>(<rt>と<rp>)</ruby>です', '首都です'],
  ['<h2>Cooling<span aria-hidden="true">+</span></h2>', 'Cooling'],
  ['<h2>Cooling<a href="#c"><span class="sr-only">Link to here</span>🔗</a></h2>', 'Cooling'],
])('%s reads as %s', (html, text) => {
  expect(unitsOf(html).map((unit) => unit.text)).toEqual([text]);
});

const LONG = 'a'.repeat(20 * MAX_NAME_LENGTH);

test.each([
  ['id', `<div id=${LONG}><p>one<p>two`, (unit) => unit.anchor ?? ''],
  ['class', `<p><b class=${LONG}>one<p>two`, (unit) => unit.node.attributes.class],
  ['colour', `<div style="color:${LONG}"><p>one<p>two`, (unit) => unit.look.color],
  ['font', `<p><font face=${LONG}>one<p>two`, (unit) => unit.look.fontFamily],
  ['background', `<body bgcolor=${LONG}><p>one<p>two`, (unit) => unit.look.background],
  ['column head', `<table><tr><th>${LONG}<th>b<tr><td>one<td>two`, (unit) => unit.labels[0]],
])('an endless %s is not handed on to every line under it', (_, html, valueOf) => {
  expect(valueOf(unitsOf(html).at(-1)).length).toBeLessThanOrEqual(MAX_NAME_LENGTH);
});
