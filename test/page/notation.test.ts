import { expect, test } from 'vitest';
import { MAX_NAME_LENGTH } from '../../analysis/read/limits.ts';
import { readPage } from '../../analysis/read/read.ts';
import { textsOf } from './read-helpers.ts';

const unitsOf = (html) => readPage({ bytes: Buffer.from(html) }).units;

test.each([
  ['3×10<sup>8</sup> and 10<sup>-3</sup>, on the 4<sup>th</sup>', '3×10⁸ and 10⁻³, on the 4th'],
  ['<math><msup><mn>2</mn><mn>10</mn></msup></math>', '2¹⁰'],
  ['<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '1/2'],
  ['<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>', '(a+b)/√2'],
  ['<div role=row><span role=cell>rye</span><span role=cell>9%</span></div>', 'rye | 9%'],
  ['In 1905<sup><a href="#n">2</a></sup> it was shown.<sup>[4][5]</sup>', 'In 1905 it was shown.'],
  ['<ruby>首<rt>しゅ<rb>都<rp>(<rt>と<rp>)</ruby>です', '首都です'],
  ['<h2>Cooling<span aria-hidden="true">+</span></h2>', 'Cooling'],
  ['<h2>Cooling<a href="#c"><span class="sr-only">Link to here</span>🔗</a></h2>', 'Cooling'],
])('%s reads as %s', (html, text) => {
  expect(unitsOf(html).map((unit) => unit.text)).toEqual([text]);
});

test.each([
  ['<p>涨潮时\n海水流进池塘，\r\n    退潮时放水。', '涨潮时海水流进池塘，退潮时放水。'],
  ['<p>水車が \n\n まわる。\nポンド𠮷\n𠮷', '水車がまわる。ポンド𠮷𠮷'],
  ['<p>见\n  <a href=x>水轮</a>\n  和<b>池塘</b>\r\n<i>水闸</i>', '见水轮和池塘水闸'],
  ['<p>池塘 水闸 <b>水轮</b>', '池塘 水闸 水轮'],
  ['<p>池塘\npond\n水闸', '池塘 pond 水闸'],
  ['<p>물레\n방아', '물레 방아'],
  ['<a href=a>首页</a>\n<a href=b>新闻</a>\n<button>登录</button>', '首页 新闻 登录'],
  ['<pre><code>池塘\n水闸</code></pre>', '池塘\n水闸'],
  ['<table><tr><td>池塘\n<td>\n水闸\n水轮</table>', '池塘 | 水闸水轮'],
])('a newline shows as nothing only within Chinese or Japanese: %j', (html, text) => {
  expect(unitsOf(html).map((unit) => unit.text)).toEqual([text]);
});

test.each([
  ['<img class="math" alt="h">', 'h'],
  ['<img class="wide latex" alt="h^2">', 'h^2'],
  ['<img class="x-math-fallback-image-inline" alt="{\\displaystyle \\rho g}">', '\\rho g'],
  ['<img alt="$ h &lt; 2 $">', 'h < 2'],
  ['<img alt="\\(\\frac{h}{2}\\)">', '\\frac{h}{2}'],
  ['<img src="/latex.php?q=h" alt="h">', 'h'],
  ['<span class="math"><img alt="h"></span>', 'h'],
  ['<span><span hidden><math><mi>h</mi></math></span><img class="tex" alt="{h}"></span>', 'h'],
  ['<img class="latex" alt="h"><noscript><img class="latex" alt="h"></noscript>', 'h'],
  ['<style>.print{display:none}</style><span class="print"><img class="tex" alt="h"></span>', ''],
  ['<img class="math-teacher text" alt="A teacher">', ''],
  ['<img alt="D:\\mills\\wheel.jpg">', ''],
])('the image in %s reads as %j', (image, text) => {
  const sentence = `The head ${text} is small.`.replace('  ', ' ');
  expect(unitsOf(`<p>The head ${image} is small.`).map((unit) => unit.text)).toEqual([sentence]);
});

test('an image of a formula on a line of its own is a unit, and no picture', () => {
  const units = unitsOf('<p>Then<div class="math"><p><img alt="E = mgh"></p></div>');
  expect(units[1]).toMatchObject({ text: 'E = mgh', images: 0 });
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

test('a matrix without brackets stays apart from the number before it', () => {
  const row = (...cells) => `<mtr>${cells.map((cell) => `<mtd><mn>${cell}</mn></mtd>`).join('')}</mtr>`;
  expect(textsOf(`<p><math><mn>5</mn><mtable>${row(1, 2)}${row(3, 4)}</mtable><mn>6</mn></math>`)).toEqual([
    '5 1 2; 3 4 6',
  ]);
});
